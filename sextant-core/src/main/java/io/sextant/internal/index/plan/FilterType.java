package io.sextant.internal.index.plan;

import io.sextant.Plan;
import io.sextant.internal.filter.BuiltFilter;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.storage.Loader;
import org.jspecify.annotations.Nullable;

/**
 * A kind of filter, as the planner sees it. To add one, implement this and list it in {@link
 * FilterTypes}.
 */
public interface FilterType {
  /** The cost of a filter that is built only when its plan is forced. */
  double NEVER = Double.POSITIVE_INFINITY;

  /** Returns the plan that forces this filter, and that the statistics report. */
  Plan plan();

  /**
   * Returns null if the filter is exact for this build, and otherwise what it lacks, in words that
   * follow "the plan needs".
   */
  @Nullable String lacks(PlanContext<?> build);

  /**
   * Returns the time to build the filter and answer the expected queries, as a share of the time to
   * scan for them. It is asked only if the filter lacks nothing, and should take far less than
   * that.
   */
  default double cost(PlanContext<?> build) {
    return NEVER;
  }

  /** Builds the filter for a store that has rows. */
  <T> BuiltFilter<T> build(PlanContext<T> build);

  /** Reads the body of a saved filter, or returns null if the tag is another type's. */
  default <T> @Nullable Filter<T> open(
      String tag, Loader in, Store<T> store, StoreFormat<T> stores) {
    return null;
  }
}
