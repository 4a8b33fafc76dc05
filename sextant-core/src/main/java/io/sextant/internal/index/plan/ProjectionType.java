package io.sextant.internal.index.plan;

import io.sextant.Plan;
import io.sextant.internal.cost.FilterCosts;
import io.sextant.internal.filter.BuiltFilter;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.filter.projection.BlockFilter;
import io.sextant.internal.filter.projection.KdFilter;
import io.sextant.internal.filter.projection.PointFilters;
import io.sextant.internal.filter.projection.ProjectionFilter;
import io.sextant.internal.filter.projection.TransformedFilter;
import io.sextant.internal.metric.Points;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.storage.Loader;
import org.jspecify.annotations.Nullable;

/** The filters over points, between which {@link PointFilters} chooses. */
final class ProjectionType implements FilterType {
  @Override
  public Plan plan() {
    return Plan.PROJECTION;
  }

  @Override
  public @Nullable String lacks(PlanContext<?> build) {
    return build.store.points().isPresent() ? null : "a built-in metric on vectors";
  }

  @Override
  public double cost(PlanContext<?> build) {
    Points<?> points = build.store.points().orElseThrow();
    if (!points.isTight() || build.store.size() < FilterCosts.FEW_ROWS) {
      return NEVER;
    }
    return build.settings.expectedQueries().isEmpty()
        ? FilterCosts.FILTERED_SHARE
        : PointFilters.cost(
            points, build.store.size(), build.queries, build.settings.expectedRadius());
  }

  @Override
  public <T> BuiltFilter<T> build(PlanContext<T> build) {
    if (build.settings.plan() == Plan.AUTO
        && KdFilter.suits(build.store, build.settings.expectedQueries().orElse(0))
        && build.settings.memoryBudget().isEmpty()) {
      return KdFilter.arrange(build.store, build.workers);
    }

    boolean keepsOrder = PointFilters.keepsOrder(build.store.points().orElseThrow());
    return TransformedFilter.around(
        build.settings.plan() == Plan.AUTO && keepsOrder
            ? PointFilters.cheapest(
                build.store, build.queries, build.settings.expectedRadius(), build.workers)
            : ProjectionFilter.arrange(build.store, build.workers));
  }

  @Override
  public <T> @Nullable Filter<T> open(
      String tag, Loader in, Store<T> store, StoreFormat<T> stores) {
    return switch (tag) {
      case ProjectionFilter.TAG -> ProjectionFilter.open(in, store);
      case BlockFilter.TAG -> BlockFilter.open(in, store);
      default -> null;
    };
  }
}
