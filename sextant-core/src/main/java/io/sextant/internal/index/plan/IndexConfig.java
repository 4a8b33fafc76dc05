package io.sextant.internal.index.plan;

import io.sextant.embed.ContractiveEmbedding;
import io.sextant.embed.Embedding;
import io.sextant.internal.metric.saved.SavedMetrics;
import io.sextant.metric.Metric;
import io.sextant.metric.Similarity;
import io.sextant.run.Execution;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** All that it takes to build an index, but the objects. */
public record IndexConfig<T>(
    Metric<T> metric,
    @Nullable ContractiveEmbedding<T> embedding,
    BuildSettings settings,
    Execution execution) {
  /** Returns the configuration of an index over an embedding's coordinates. */
  public static IndexConfig<double[]> forPoints(
      Embedding<?> embedding, BuildSettings settings, Execution execution) {
    // The stages of this inner build could repeat the names of the outer one's.
    Execution silent = execution.withProgress((stage, done, total) -> {});
    return new IndexConfig<>(
        SavedMetrics.unpacked(embedding.pointMetric()), null, settings, silent);
  }

  public Similarity.Scale similarityScale() {
    return Similarity.Scale.of(metric.facts());
  }

  public IndexConfig<T> withMetric(Metric<T> other) {
    return new IndexConfig<>(other, embedding, settings, execution);
  }

  public IndexConfig<T> using(Execution other) {
    return new IndexConfig<>(metric, embedding, settings, other);
  }

  /**
   * Returns the configuration for a known job, on a {@code share} of the objects and of the
   * budgets.
   */
  public IndexConfig<T> sizedFor(long queries, double radius, double share, Execution other) {
    BuildSettings sized =
        new BuildSettings(
            settings.plan(),
            OptionalLong.of(queries),
            radius,
            settings.pivots(),
            settings.selector(),
            settings.treeShape(),
            scale(settings.memoryBudget(), share),
            scale(settings.buildCallBudget(), share),
            settings.mergeEqual(),
            settings.seed());
    return new IndexConfig<>(metric, embedding, sized, other);
  }

  private static OptionalLong scale(OptionalLong budget, double share) {
    return budget.isEmpty() ? budget : OptionalLong.of((long) (budget.getAsLong() * share));
  }
}
