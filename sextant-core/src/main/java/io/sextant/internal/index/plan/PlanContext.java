package io.sextant.internal.index.plan;

import io.sextant.embed.Embedding;
import io.sextant.internal.filter.embedding.PointIndex;
import io.sextant.internal.filter.keys.KeyPlan;
import io.sextant.internal.filter.sum.SumFilter;
import io.sextant.internal.metric.Store;
import io.sextant.internal.pivot.Distances;
import io.sextant.internal.pivot.GreedySelection;
import io.sextant.internal.run.Workers;
import io.sextant.metric.Fact;
import io.sextant.pivot.PivotSelector;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a {@link FilterType} knows of the segment that is being built. */
public final class PlanContext<T> {
  final IndexConfig<T> config;
  final BuildSettings settings;
  final Store<T> store;
  final Workers workers;

  /** Measures the rows, and counts the calls against the budget. */
  final Distances<T> distances;

  /** The expected queries, or {@link Long#MAX_VALUE}. */
  final long queries;

  final TableSizing sizing;

  /** Makes the builder of the inner index over an embedding's coordinates. */
  final Function<Embedding<?>, PointIndex.PointIndexer> pointIndexes;

  /** The key table for the expected radius, if comparing the costs has planned one. */
  @Nullable KeyPlan<T> keys;

  /** The filter for a sum, which does no work until it is asked; null for any other distance. */
  final @Nullable SumFilter<T> sum;

  private @Nullable Estimates estimates;

  public PlanContext(
      IndexConfig<T> config,
      Store<T> store,
      Workers workers,
      Function<Embedding<?>, PointIndex.PointIndexer> pointIndexes,
      @Nullable SumFilter<T> sum) {
    this.sum = sum;
    this.config = config;
    this.store = store;
    this.workers = workers;
    this.pointIndexes = pointIndexes;
    settings = config.settings();
    queries = settings.expectedQueries().orElse(Long.MAX_VALUE);
    distances = new Distances<>(store, workers, settings.buildCallBudget().orElse(Long.MAX_VALUE));
    sizing = new TableSizing(distances, settings, config.metric().facts());
  }

  boolean declares(Fact fact) {
    return config.metric().facts().contains(fact);
  }

  PivotSelector selector() {
    return settings.selector().orElseGet(GreedySelection::new);
  }

  /** Returns the estimates, which most builds never need. */
  public Estimates estimates() {
    if (estimates == null) {
      estimates = new Estimates(store, workers);
    }
    return estimates;
  }

  /** Returns the key table that has been planned, if any, for the rows in their final order. */
  public @Nullable KeyPlan<T> plannedKeys(Store<T> ordered) {
    return keys == null ? null : keys.over(ordered);
  }
}
