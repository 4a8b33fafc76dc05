package io.sextant.bench.embed;

import io.sextant.bench.data.DataFolder;
import io.sextant.bench.data.Synthetic;
import io.sextant.bench.harness.Experiment;
import io.sextant.embed.ContractiveSparseMap;
import io.sextant.embed.Embedding;
import io.sextant.embed.Fit;
import io.sextant.embed.Lipschitz;
import io.sextant.embed.SparseMap;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.VectorType;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;

/** Contractive SparseMap beside plain Lipschitz, with the same sets and so the same coordinates. */
@Command(
    name = "sparsemap-saving",
    description = "Counts the calls that contractive SparseMap saves over plain Lipschitz.")
public final class SparseMapSaving extends Experiment {
  private static final int DIMENSIONS = 16;
  private static final int HELD_OUT = 200;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (bench.forked == null) {
      return bench.forkWhole();
    }
    DataFolder data = new DataFolder(bench.data);
    System.out.println("| Data | Largest set | Lipschitz | SparseMap | Saved | SparseMap's fit |");
    System.out.println("| --- | ---: | ---: | ---: | ---: | ---: |");
    run("Words", data.words(), Metrics.levenshtein());
    run("16S genes", data.genes(), Metrics.levenshtein());

    run("Heartbeats", data.heartbeats(), Metrics.erp());
    run("Landsat", data.read("landsat-36d.txt.gz", VectorType.DOUBLES), Metrics.euclidean());
    return 0;
  }

  private static <T> void run(String name, List<T> all, Metric<T> metric) {
    List<T> shuffled = Synthetic.shuffled(all, 0);
    List<T> queries = shuffled.subList(0, HELD_OUT);
    List<T> items = shuffled.subList(HELD_OUT, shuffled.size());
    Fit fit = Fit.to(DIMENSIONS);
    for (int cap : new int[] {32, 128}) {
      Embedding<T> plain =
          Lipschitz.fit(items, metric, fit, Lipschitz.Options.defaults().withLargestSet(cap));
      ContractiveSparseMap.Options asDrawn =
          ContractiveSparseMap.Options.defaults().withSets(new SparseMap.Sets(cap, 1, 1));
      Embedding<T> sparse = ContractiveSparseMap.fit(items, metric, fit, asDrawn);
      if (!Arrays.deepEquals(plain.transformAll(queries), sparse.transformAll(queries))) {
        throw new IllegalStateException("the coordinates differ on " + name);
      }
      System.out.printf(
          Locale.ROOT,
          "| %s | %d | %.0f | %.0f | %.0f%% | %,d |%n",
          name,
          cap,
          (double) plain.transformCalls() / HELD_OUT,
          (double) sparse.transformCalls() / HELD_OUT,
          100 - 100.0 * sparse.transformCalls() / plain.transformCalls(),
          sparse.fitCalls());
    }
  }
}
