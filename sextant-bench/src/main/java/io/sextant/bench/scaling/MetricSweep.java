package io.sextant.bench.scaling;

import static io.sextant.bench.harness.MarkdownTable.figure;

import io.sextant.bench.harness.Experiment;
import io.sextant.bench.harness.MarkdownTable;
import io.sextant.bench.scaling.TableRun.Measured;
import io.sextant.io.ColumnBatch;
import io.sextant.table.Sextant;
import io.sextant.table.Table;
import io.sextant.table.spec.Spec;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongSupplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * Looks for the next cliff: runs every metric, by every operation, on every skew, at two sizes. It
 * looks only for large factors, so it takes the CPU time of one thread, and needs no idle machine.
 */
@Command(name = "sweep", description = "Flags what grows faster than its output, in any metric.")
public final class MetricSweep extends Experiment {
  /** A metric as the settings spell it, and what it is tried on. */
  record SweptMetric(String metric, SweptData data) {}

  enum SweptOperation {
    /** A tenth of the rows ask for their 2 nearest: themselves and another. */
    SEARCH,
    RADIUS,
    NEAREST,
    CLUSTER
  }

  /** Caches alone make ten times the rows cost up to twice as much each. */
  private static final double GROWTH_ALLOWED = 2.5;

  private static final double TIMES_PLAIN_ALLOWED = 10;
  private static final int RADIUS_SAMPLE = 100;

  @Parameters(paramLabel = "METRIC", description = "Names, or the starts of names.")
  List<String> wanted = new ArrayList<>();

  @Option(names = "--skew", split = ",", description = "Any of ${COMPLETION-CANDIDATES}.")
  Set<Skew> skews = EnumSet.allOf(Skew.class);

  @Option(names = "--operation", split = ",", description = "Any of ${COMPLETION-CANDIDATES}.")
  Set<SweptOperation> operations = EnumSet.allOf(SweptOperation.class);

  @Option(names = "--rows", paramLabel = "N", description = "The smaller size.")
  int rows = 2000;

  @Option(names = "--stretch", paramLabel = "X", description = "Multiplies lengths and dimensions.")
  double stretch = 1;

  @Option(names = "--cap", paramLabel = "SECONDS", description = "The longest that a run may take.")
  double cap = 0.5;

  static Map<String, SweptMetric> metrics() {
    Map<String, SweptMetric> all = new LinkedHashMap<>();
    add(all, SweptData.TEXTS, "levenshtein damerau osa indel normalized-levenshtein jaro-winkler");
    add(all, SweptData.TEXTS, "infix-levenshtein prefix-levenshtein");
    add(all, SweptData.TEXTS, "weighted-edit jaccard:q=3 tfidf");
    add(all, SweptData.TEXTS_OF_ONE_LENGTH, "hamming substitution");
    add(all, SweptData.WORDS, "jaccard:words=2 tfidf:q=0 jaccard");
    all.put("bit-hamming", new SweptMetric("hamming", SweptData.BITS));
    add(all, SweptData.BITS, "tanimoto tversky:alpha=0.9,beta=0.1");
    add(
        all,
        SweptData.VECTORS,
        "euclidean manhattan chebyshev minkowski:p=3 angular cosine inner-product");
    add(all, SweptData.VECTORS, "correlation mahalanobis jensen-shannon emd");
    add(all, SweptData.PLACES, "haversine");
    add(all, SweptData.SERIES, "erp msm twed dtw hausdorff frechet");
    add(all, SweptData.LABELS, "exact");
    add(all, SweptData.TIMES, "days");
    add(all, SweptData.TREES, "tree-edit");
    add(all, SweptData.MATRIX, "precomputed");
    return all;
  }

  private static void add(Map<String, SweptMetric> all, SweptData data, String metrics) {
    for (String metric : metrics.split(" ", -1)) {
      all.put(metric, new SweptMetric(metric, data));
    }
  }

  @Override
  public Integer call() throws Exception {
    List<String> names = bench.select(metrics().keySet(), wanted);
    if (bench.list) {
      names.forEach(System.out::println);
    } else if (bench.forked == null) {
      return bench.forkWhole();
    } else {
      System.out.print(
          """
          | Metric | Data | Operation | Plan | N rows | 10 N rows | Time growth | Output growth | Flag |
          | --- | --- | --- | --- | ---: | ---: | ---: | ---: | --- |
          """);
      for (String name : names) {
        sweep(name).forEach(row -> System.out.print(MarkdownTable.line(row)));
      }
    }
    return 0;
  }

  /** Returns the cells of a row for each skew and operation. */
  List<List<String>> sweep(String name) throws IOException {
    SweptMetric swept = Objects.requireNonNull(metrics().get(name));
    boolean matrix = swept.data == SweptData.MATRIX;
    int few = matrix ? Math.min(rows, 100) : rows;
    Map<SweptOperation, Double> plainCosts = new EnumMap<>(SweptOperation.class);
    List<List<String>> table = new ArrayList<>();
    for (Skew skew : EnumSet.copyOf(skews)) {
      Spec spec = Spec.empty().column(SweptData.COLUMN).metric(swept.metric);
      double radius = radius(spec, swept.data.generate(skew, RADIUS_SAMPLE, stretch));
      ColumnBatch smallData = swept.data.generate(skew, few, stretch);
      ColumnBatch largeData = swept.data.generate(skew, 10 * few, stretch);
      for (SweptOperation operation : operations) {
        if (operation == SweptOperation.CLUSTER && name.equals("inner-product")) {
          // It is refused, since a vector need not be nearest to itself.
          continue;
        }
        // The large run on plain data goes first, and warms a metric's code for all the others.
        Measured large =
            measure(run(operation, spec, radius, largeData), skew == Skew.PLAIN ? 3 : 1);
        Measured small = measure(run(operation, spec, radius, smallData), 2);
        // No run can grow more slowly than its input, which for a matrix is a square.
        double outputGrowth = (double) large.rows() / Math.max(1, small.rows());
        double allowed = GROWTH_ALLOWED * Math.max(matrix ? 100 : 10, outputGrowth);
        double growth = large.seconds() / small.seconds();
        double cost = large.seconds() / (largeData.size() + large.rows());
        if (skew == Skew.PLAIN) {
          plainCosts.put(operation, cost);
        }
        double timesPlain = cost / plainCosts.getOrDefault(operation, cost);
        String flag = "";
        if (!large.finished()) {
          flag = "**capped**";
        } else if (growth > allowed) {
          flag = "**outgrows its output**";
        } else if (timesPlain > TIMES_PLAIN_ALLOWED) {
          flag = "**" + figure(timesPlain, "x plain**");
        }
        table.add(
            List.of(
                "`" + name + "`",
                skew.name().toLowerCase(Locale.ROOT),
                operation.name().toLowerCase(Locale.ROOT),
                Objects.requireNonNullElse(large.plan(), ""),
                Cliffs.shown(small),
                Cliffs.shown(large),
                large.finished() ? figure(growth, "x") : "",
                large.finished() ? figure(outputGrowth, "x") : "",
                flag));
      }
    }
    return table;
  }

  /** Returns the median distance to a row's nearest, which is one of its family. */
  private static double radius(Spec spec, ColumnBatch sample) throws IOException {
    ColumnBatch pairs = new Sextant(spec.nearest(1)).selfJoin(Table.of("sample", sample)).collect();
    List<Double> distances =
        pairs.column("distance", Double.class).stream()
            .map(Objects::requireNonNull)
            .sorted()
            .toList();
    return distances.get(distances.size() / 2);
  }

  private static TableRun run(
      SweptOperation operation, Spec spec, double radius, ColumnBatch data) {
    ColumnBatch queries =
        new ColumnBatch(data.size() / 10)
            .values(SweptData.COLUMN, data.type(0), row -> data.get(0, row));
    return switch (operation) {
      case SEARCH ->
          new TableRun(
              spec.nearest(2),
              data,
              (sextant, all) -> sextant.search(all, Table.of("queries", queries)));
      case RADIUS -> new TableRun(spec.within(radius), data, Sextant::selfJoin);
      case NEAREST -> new TableRun(spec.nearest(1), data, Sextant::selfJoin);
      case CLUSTER ->
          new TableRun(spec.within(radius), data, (sextant, all) -> sextant.cluster(all).rows());
    };
  }

  /** Returns the quickest of some runs, since the first may wait for the compiler. */
  private Measured measure(TableRun run, int runs) throws IOException {
    LongSupplier clock = ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime;
    Measured best = run.measure(1, clock, cap);
    for (int done = 1; done < runs; done++) {
      best = best.orQuicker(run.measure(1, clock, cap));
    }
    return best;
  }
}
