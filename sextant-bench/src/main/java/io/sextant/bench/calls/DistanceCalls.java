package io.sextant.bench.calls;

import static io.sextant.metric.DataType.SEQUENCE;
import static io.sextant.metric.DataType.TEXT;
import static io.sextant.metric.VectorType.DOUBLES;

import io.sextant.Search;
import io.sextant.bench.data.DataFolder;
import io.sextant.bench.data.Synthetic;
import io.sextant.bench.data.Tasks;
import io.sextant.bench.harness.Experiment;
import io.sextant.bench.harness.SearchLimit;
import io.sextant.bench.harness.SearchLimit.Nearest;
import io.sextant.bench.harness.SearchLimit.Within;
import io.sextant.bench.harness.Task;
import io.sextant.cluster.ClusterStatistics;
import io.sextant.cluster.Clustering;
import io.sextant.io.DataReader;
import io.sextant.join.JoinStatistics;
import io.sextant.join.Joins;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.SubstitutionMatrix;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The table of docs/distance-calls.md. */
@Command(
    name = "calls",
    description = "Counts the distance calls of Sextant and its peers, with a black-box metric.",
    showDefaultValues = true,
    sortOptions = false)
public final class DistanceCalls extends Experiment {
  private static final int OBJECTS = 100_000;
  private static final int QUERIES = 2000;
  private static final int JOINED_OBJECTS = 10_000;

  /** A tenth as many, since a call takes microseconds and the file is small. */
  private static final int HELD_OUT_HEARTBEATS = QUERIES / 10;

  enum Row {
    DNA,
    PROTEIN,
    UNIFORM,
    HILBERT,
    WORDS,
    WORDS_K1,
    WORDS_K10,
    ECG,
    JOINS;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Parameters(paramLabel = "ROW", description = "Any of ${COMPLETION-CANDIDATES}.")
  List<Row> rows = List.of(Row.values());

  @Option(names = "--whole", description = "Declare WHOLE_NUMBERS where that is true.")
  boolean whole;

  @Option(names = "--no-trees", description = "Leave out every peer but LAESA.")
  boolean noTrees;

  @Override
  public Integer call() throws Exception {
    if (bench.forked == null) {
      return bench.forkEach(CallContest.HEADER, rows.stream().map(Row::toString).toList());
    }
    DataFolder data = new DataFolder(bench.data);
    switch (Row.valueOf(bench.forked.toUpperCase(Locale.ROOT))) {
      case DNA -> texts(dna(data), Functions::hamming, new Within(4), 145, 85);
      case PROTEIN ->
          texts(
              fragments(data, "yeast-workload.fasta", 6),
              Functions.substitution(SubstitutionMatrix.mpam()),
              new Within(4));
      case UNIFORM -> uniform(data, Functions::euclidean);
      case HILBERT ->
          uniform(data, Metric.of(Functions::euclidean).declaring(Fact.EMBEDS_IN_HILBERT_SPACE));
      case WORDS -> texts(words(data), Functions::levenshtein, new Within(2), 290, 210);
      // These musts are the calls of release 0.1.0 on the same queries, and a quarter fewer.
      case WORDS_K1 -> texts(words(data), Functions::levenshtein, new Nearest(1), 2484, 1863);
      case WORDS_K10 -> texts(words(data), Functions::levenshtein, new Nearest(10), 17_668, 13_251);
      case ECG -> {
        @SuppressWarnings("UnnecessaryMethodReference") // It hides the built-in metric's facts.
        Metric<double[]> erp = Metrics.erp()::distance;
        run(Task.holdingOut(DOUBLES, erp, data.heartbeats(), HELD_OUT_HEARTBEATS, new Nearest(10)));
      }
      case JOINS -> {
        joins("dna", dna(data), Functions::hamming, 4);
        joins("words", words(data), Functions::levenshtein, 2);
      }
    }
    return 0;
  }

  private static List<String> dna(DataFolder data) throws IOException {
    return fragments(data, "arabidopsis.fasta.gz", 18);
  }

  private static List<String> words(DataFolder data) throws IOException {
    return Synthetic.shuffled(data.words(), 1);
  }

  private static List<String> fragments(DataFolder data, String file, int letters)
      throws IOException {
    return data.read(file, SEQUENCE, new DataReader().fragments(letters).limit(2 * OBJECTS));
  }

  private void texts(List<String> all, Metric<String> function, SearchLimit goal, int... musts)
      throws Exception {
    // The middles of equal stretches, since neighbouring fragments are alike.
    int stretch = (all.size() - OBJECTS) / QUERIES;
    List<String> heldOut =
        IntStream.range(0, QUERIES)
            .mapToObj(i -> all.get(OBJECTS + i * stretch + stretch / 2))
            .toList();
    Metric<String> metric = whole ? function.declaring(Fact.WHOLE_NUMBERS) : function;
    run(new Task<>(TEXT, metric, List.copyOf(all.subList(0, OBJECTS)), heldOut, goal), musts);
  }

  private void uniform(DataFolder data, Metric<double[]> metric) throws Exception {
    Random random = new Random(1);
    List<double[]> queries =
        Stream.generate(() -> random.doubles(8).toArray()).limit(QUERIES).toList();
    run(new Task<>(DOUBLES, metric, data.read(Tasks.UNIFORM, DOUBLES), queries, new Within(0.3)));
  }

  private <T> void run(Task<T> task, int... musts) throws Exception {
    System.out.print(
        CallContest.rows(
            "`" + bench.forked + "`", task, !bench.noPeers, !bench.noPeers && !noTrees, musts));
  }

  /** Prints the calls a row of whole jobs under a costly metric. */
  private static void joins(String name, List<String> all, Metric<String> function, int radius) {
    List<String> items = all.subList(0, JOINED_OBJECTS);
    Metric<String> metric = function.declaring(Fact.COSTLY);
    Search within = Search.within(radius);
    for (Search search : List.of(within, Search.nearest(1))) {
      JoinStatistics join = Joins.self(items, metric, search).forEach(_ -> {});
      String job = search.equals(within) ? "self-join" : "nearest join";
      print(name, job, join.searchDistanceCalls(), join.buildDistanceCalls());
    }
    ClusterStatistics groups = Clustering.of(items, metric, within).components().statistics();
    print(name, "components", groups.searchDistanceCalls(), groups.buildDistanceCalls());
  }

  private static void print(String name, String job, long search, long build) {
    System.out.printf(
        Locale.ROOT,
        "| `%s` | %s | %.1f | %.0f | | | | |%n",
        name,
        job,
        (double) search / JOINED_OBJECTS,
        (double) build / JOINED_OBJECTS);
  }
}
