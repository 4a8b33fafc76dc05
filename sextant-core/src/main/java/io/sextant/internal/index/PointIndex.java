package io.sextant.internal.index;

import io.sextant.embed.Embedding;
import io.sextant.internal.index.plan.BuildSettings;
import io.sextant.internal.index.plan.IndexConfig;
import io.sextant.internal.metric.Store;
import io.sextant.run.Execution;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Indexes the coordinates of objects, so that searching them has the engine's own filters. */
public final class PointIndex {
  private PointIndex() {}

  /** Returns an engine whose ids are the store's rows, under the embedded distance. */
  public static <T> Engine<double[]> build(
      Store<T> store, Embedding<T> embedding, BuildSettings settings, Execution execution) {
    double[][] points =
        embedding.transformAll(
            IntStream.range(0, store.size()).mapToObj(store::get).toList(), execution);
    return recipe(embedding, settings, execution).build(Arrays.asList(points));
  }

  public static IndexConfig<double[]> recipe(
      Embedding<?> embedding, BuildSettings settings, Execution execution) {
    // The stages of this inner build could repeat the names of the outer one's.
    Execution silent = execution.withProgress((stage, done, total) -> {});
    return new IndexConfig<>(embedding.pointMetric(), null, settings, silent);
  }
}
