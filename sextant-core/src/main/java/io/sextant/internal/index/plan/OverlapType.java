package io.sextant.internal.index.plan;

import io.sextant.Plan;
import io.sextant.internal.cost.FilterCosts;
import io.sextant.internal.filter.BuiltFilter;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.filter.overlap.OverlapFilter;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.storage.Loader;
import org.jspecify.annotations.Nullable;

/** The filter that counts shared features. */
final class OverlapType implements FilterType {
  @Override
  public Plan plan() {
    return Plan.OVERLAP;
  }

  @Override
  public @Nullable String lacks(PlanContext<?> build) {
    return build.store.features().isPresent() ? null : "a built-in metric on text, sets or bits";
  }

  @Override
  public double cost(PlanContext<?> build) {
    if (build.store.size() < FilterCosts.FEW_ROWS) {
      return NEVER;
    } else if (build.settings.expectedQueries().isEmpty()) {
      return FilterCosts.FILTERED_SHARE;
    }
    Estimates estimates = build.estimates();
    double scans = build.queries * estimates.scan;
    if (scans < estimates.overlapBuild()) {
      return NEVER;
    }
    double searches =
        build.queries * estimates.query(Plan.OVERLAP, build.settings.expectedRadius());
    return (estimates.overlapBuild() + searches) / scans;
  }

  @Override
  public <T> BuiltFilter<T> build(PlanContext<T> build) {
    return OverlapFilter.arrange(build.store, build.workers);
  }

  @Override
  public <T> @Nullable Filter<T> open(
      String tag, Loader in, Store<T> store, StoreFormat<T> stores) {
    return tag.equals(OverlapFilter.TAG) ? OverlapFilter.open(in, store) : null;
  }
}
