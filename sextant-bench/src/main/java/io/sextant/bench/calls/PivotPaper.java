package io.sextant.bench.calls;

import io.sextant.Index;
import io.sextant.Plan;
import io.sextant.Search;
import io.sextant.bench.data.DataFolder;
import io.sextant.bench.harness.Experiment;
import io.sextant.io.DataReader;
import io.sextant.metric.DataType;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.SubstitutionMatrix;
import io.sextant.metric.VectorType;
import io.sextant.pivot.PivotSelector;
import io.sextant.pivot.PivotSelectors;
import io.sextant.quality.PivotComparison;
import io.sextant.quality.PivotComparison.Trial;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Table II of Ma, Liu, Mao et al., "Pivot Selection Methods Based on Covariance and Correlation for
 * Metric-space Indexing". Queries count their hits, so that an object which is sure to be one needs
 * no call, as in the authors' software.
 */
@Command(
    name = "pivot-paper",
    description = "Regenerates the pivot selection paper's table of distance calls.")
public final class PivotPaper extends Experiment {
  private static final int OBJECTS = 100_000;
  private static final int QUERIES = 5_000;
  private static final double ALLOWED_EXCESS = 0.05;

  /** The paper's four in its order, and then two that it does not have. */
  private static final List<PivotSelector> SELECTORS =
      List.of(
          PivotSelectors.fft(),
          PivotSelectors.pca(),
          PivotSelectors.correlation(),
          PivotSelectors.covariance(),
          PivotSelectors.random(),
          PivotSelectors.greedy(),
          PivotSelectors.information());

  @Option(names = "--seed", paramLabel = "N", description = "Seeds the builds. Default: 0.")
  long seed;

  private boolean failed;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (bench.forked == null) {
      return bench.forkWhole();
    }
    DataFolder data = new DataFolder(bench.data);
    List<String> dna = data.read("arabidopsis.fasta.gz", DataType.TEXT, fragments(18));
    List<String> protein = data.read("yeast-workload.fasta", DataType.TEXT, fragments(6));
    List<double[]> uniform = data.read("uniform-8d.txt.gz", VectorType.DOUBLES);
    List<double[]> landsat = data.read("landsat-36d.txt.gz", VectorType.DOUBLES);
    Metric<double[]> euclidean = Metrics.euclidean(VectorType.DOUBLES);
    Metric<String> mpam = Metrics.substitution(SubstitutionMatrix.mpam());

    System.out.println(
        "| Workload | Selector | Calls a query | Paper | Difference | Build calls | Hits |");
    System.out.println("| --- | --- | ---: | ---: | ---: | ---: | ---: |");
    run("DNA 18-mers", dna, Metrics.hamming(), 4, 18_468, 53_179, 49_711, 48_729, 48_763);
    run("Uniform 8-d", uniform, euclidean, 0.3, 74_201, 7_942, 5_841, 6_849, 7_461);
    run("Protein 6-mers", protein, mpam, 4, 50_935, 35_689, 30_689, 29_775, 30_571);
    run("Landsat 36-d", landsat, euclidean, 19.6, 38_359);
    System.out.println();
    System.out.println(
        "The paper's images were not available. Landsat is other data, with no figures to match.");
    return failed ? 1 : 0;
  }

  private static DataReader fragments(int letters) {
    return new DataReader().fragments(letters).limit(OBJECTS);
  }

  /**
   * Prints a row for each selector.
   *
   * @param hits what an exhaustive scan finds for all queries together
   * @param published the paper's calls a query, for as many selectors as it has
   */
  private <T> void run(
      String name, List<T> items, Metric<T> metric, double radius, long hits, int... published) {
    PivotComparison<T> comparison =
        PivotComparison.counting(items, items.subList(0, QUERIES), Search.within(radius));
    for (int i = 0; i < SELECTORS.size(); i++) {
      Trial trial =
          comparison.run(Index.builder(metric).plan(Plan.MVP).seed(seed), SELECTORS.get(i));
      String paper = " | ";
      if (i < published.length) {
        double excess = trial.callsPerQuery() / published[i] - 1;
        paper =
            String.format(
                Locale.ROOT,
                "%,d | %+.1f%%%s",
                published[i],
                100 * excess,
                mark(excess <= ALLOWED_EXCESS));
      }
      System.out.printf(
          Locale.ROOT,
          "| %s | %s | %,.0f | %s | %,d | %,d%s |%n",
          i == 0 ? name + ", r = " + radius : "",
          SELECTORS.get(i),
          trial.callsPerQuery(),
          paper,
          trial.statistics().buildDistanceCalls(),
          trial.hits(),
          mark(trial.hits() == hits));
    }
  }

  private String mark(boolean passed) {
    failed |= !passed;
    return passed ? "" : " **failed**";
  }
}
