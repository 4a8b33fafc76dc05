package io.sextant.internal.index;

import io.sextant.embed.ContractiveEmbedding;
import io.sextant.metric.Metric;
import io.sextant.run.Execution;
import java.util.Collection;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** All that it takes to build an index, but the objects. */
public record Recipe<T>(
    Metric<T> metric,
    @Nullable ContractiveEmbedding<T> embedding,
    Settings settings,
    Execution execution) {
  public Engine<T> build(Collection<? extends T> items) {
    return Engine.build(items, metric, embedding, settings, execution);
  }

  Recipe<T> using(Execution other) {
    return new Recipe<>(metric, embedding, settings, other);
  }

  /** Returns the recipe for a known job, on a {@code share} of the objects and of the budgets. */
  public Recipe<T> sizedFor(long queries, double radius, double share, Execution other) {
    Settings sized =
        new Settings(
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
    return new Recipe<>(metric, embedding, sized, other);
  }

  private static OptionalLong scale(OptionalLong budget, double share) {
    return budget.isEmpty() ? budget : OptionalLong.of((long) (budget.getAsLong() * share));
  }
}
