package io.sextant.internal.index.plan;

import io.sextant.embed.ContractiveEmbedding;
import io.sextant.embed.Embedding;
import io.sextant.internal.metric.saved.SavedMetrics;
import io.sextant.metric.Metric;
import io.sextant.metric.Similarity;
import io.sextant.run.Execution;
import java.util.OptionalLong;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * All that it takes to build an index, but the objects.
 *
 * @param background runs merges and builds key tables; null if the calls that need them do
 */
public record IndexConfig<T>(
    Metric<T> metric,
    @Nullable ContractiveEmbedding<T> embedding,
    BuildSettings settings,
    Execution execution,
    @Nullable Executor background) {

  /** Makes the configuration of an index that does no work in the background. */
  public IndexConfig(
      Metric<T> metric,
      @Nullable ContractiveEmbedding<T> embedding,
      BuildSettings settings,
      Execution execution) {
    this(metric, embedding, settings, execution, null);
  }

  /** Returns the configuration with what an existing index was built with. */
  public IndexConfig<T> like(@Nullable ContractiveEmbedding<T> model, BuildSettings saved) {
    return new IndexConfig<>(metric, model, saved, execution, background);
  }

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
    return new IndexConfig<>(other, embedding, settings, execution, background);
  }

  public IndexConfig<T> using(Execution other) {
    return new IndexConfig<>(metric, embedding, settings, other, background);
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
