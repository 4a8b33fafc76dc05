package io.sextant.bench.calls;

import static io.sextant.metric.DataType.SEQUENCE;
import static io.sextant.metric.DataType.TEXT;
import static io.sextant.metric.VectorType.DOUBLES;

import io.sextant.bench.data.DataFolder;
import io.sextant.bench.data.Synthetic;
import io.sextant.bench.data.Tasks;
import io.sextant.bench.harness.Contest;
import io.sextant.bench.harness.Experiment;
import io.sextant.bench.harness.SearchLimit;
import io.sextant.bench.harness.Task;
import io.sextant.bench.harness.Workload.Target;
import io.sextant.io.DataReader;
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
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** The table of docs/distance-calls.md. */
@Command(
    name = "calls",
    description = "Counts the distance calls of Sextant and its peers, with a black-box metric.",
    showDefaultValues = true,
    sortOptions = false)
public final class DistanceCalls extends Experiment {
  private static final int OBJECTS = 100_000;

  /** Members are drawn from this many first objects, which are the paper's queries. */
  private static final int PAPER_QUERIES = 5000;

  private static final int HELD_OUT_HEARTBEATS = 50;
  private static final Contest TIMING = new Contest(3, 2);

  enum Row {
    DNA(200, 120),
    PROTEIN(350, 200),
    UNIFORM(170, 100),
    HILBERT(30, 24),
    WORDS(250, 150),
    ECG(350, 200);

    final int must;
    final int aim;

    Row(int must, int aim) {
      this.must = must;
      this.aim = aim;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Parameters(paramLabel = "ROW", description = "Any of ${COMPLETION-CANDIDATES}.")
  List<Row> rows = List.of(Row.values());

  @Option(names = "--queries", paramLabel = "N", description = "For every row but ecg.")
  int queries = 50;

  @Option(names = "--whole", description = "Declare WHOLE_NUMBERS where that is true.")
  boolean whole;

  @Override
  public Integer call() throws Exception {
    if (queries < 1 || queries > PAPER_QUERIES) {
      throw new ParameterException(
          bench.spec.commandLine(), "--queries must be from 1 to " + PAPER_QUERIES);
    }
    if (bench.forked == null) {
      return bench.forkEach(CallContest.HEADER, rows.stream().map(Row::toString).toList());
    }
    Row row = Row.valueOf(bench.forked.toUpperCase(Locale.ROOT));
    DataFolder data = new DataFolder(bench.data);
    switch (row) {
      case DNA -> texts(row, fragments(data, "arabidopsis.fasta.gz", 18), Functions::hamming, 4);
      case PROTEIN ->
          texts(
              row,
              fragments(data, "yeast-workload.fasta", 6),
              Functions.substitution(SubstitutionMatrix.mpam()),
              4);
      case UNIFORM -> uniform(row, data, Functions::euclidean);
      case HILBERT ->
          uniform(
              row, data, Metric.of(Functions::euclidean).declaring(Fact.EMBEDS_IN_HILBERT_SPACE));
      case WORDS -> texts(row, Synthetic.shuffled(data.words(), 1), Functions::levenshtein, 2);
      case ECG -> heartbeats(row, data);
    }
    return 0;
  }

  private static List<String> fragments(DataFolder data, String file, int letters)
      throws IOException {
    return data.read(file, SEQUENCE, new DataReader().fragments(letters).limit(2 * OBJECTS));
  }

  private void texts(Row row, List<String> all, Metric<String> function, int radius)
      throws Exception {
    List<String> items = List.copyOf(all.subList(0, OBJECTS));
    // Copies, here and for vectors, since Smile leaves out the very object that is the query.
    List<String> members = spaced(items, 0, PAPER_QUERIES).map(String::new).toList();
    Metric<String> metric = whole ? function.declaring(Fact.WHOLE_NUMBERS) : function;
    run(
        row,
        new Task<>(TEXT, metric, items, members, new SearchLimit.Within(radius)),
        spaced(all, OBJECTS, all.size()).toList());
  }

  private void uniform(Row row, DataFolder data, Metric<double[]> metric) throws Exception {
    List<double[]> items = data.read(Tasks.UNIFORM, DOUBLES);
    List<double[]> members = spaced(items, 0, PAPER_QUERIES).map(double[]::clone).toList();
    Random random = new Random(1);
    run(
        row,
        new Task<>(DOUBLES, metric, items, members, new SearchLimit.Within(0.3)),
        Stream.generate(() -> random.doubles(8).toArray()).limit(queries).toList());
  }

  private void heartbeats(Row row, DataFolder data) throws Exception {
    Metric<double[]> builtIn = Metrics.erp();
    @SuppressWarnings("UnnecessaryMethodReference") // It hides the facts of the built-in metric.
    Metric<double[]> erp = builtIn::distance;
    SearchLimit goal = new SearchLimit.Nearest(10);
    run(
        row,
        Task.holdingOut(DOUBLES, erp, data.heartbeats(), HELD_OUT_HEARTBEATS, goal),
        List.of());
  }

  /** Returns the middles of equal stretches, since neighbouring fragments are alike. */
  private <T> Stream<T> spaced(List<T> all, int from, int to) {
    int stretch = (to - from) / queries;
    return IntStream.range(0, queries).mapToObj(i -> all.get(from + i * stretch + stretch / 2));
  }

  private <T> void run(Row row, Task<T> task, List<T> heldOut) throws Exception {
    CallContest<T> contest = new CallContest<>(task, !bench.noPeers);
    String name = "`" + row + "`";
    System.out.print(contest.rows(name, task.queries(), new Target(row.must, row.aim), TIMING));
    if (!heldOut.isEmpty()) {
      System.out.print(contest.rows(name + ", held out", heldOut, Target.NONE, TIMING));
    }
  }
}
