package io.sextant.internal.index.plan;

import io.sextant.Plan;
import io.sextant.internal.cost.FilterCosts;
import io.sextant.internal.filter.BuiltFilter;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The filter that searches a weighted sum through its fields. */
final class FieldsType implements FilterType {
  @Override
  public Plan plan() {
    return Plan.FIELDS;
  }

  @Override
  public @Nullable String lacks(PlanContext<?> build) {
    return build.sum != null
        ? null
        : "a weighted sum with a built-in metric on text, sets, bits or vectors";
  }

  @Override
  public double cost(PlanContext<?> build) {
    double building = (double) FilterCosts.FIELD_BUILD_SCANS / build.queries;
    double radius = build.settings.expectedRadius();
    if (building >= 1) {
      return NEVER;
    }
    // With no radius to go by, pivots go first where they can save calls of a user's function.
    double share =
        radius < Double.POSITIVE_INFINITY
            ? Objects.requireNonNull(build.sum).share(radius, build.workers)
            : FilterCosts.FILTERED_SHARE * (build.store.callsUserCode() ? 2 : 0.5);
    // The cost of pivots leaves out their build, which is no quicker than this one.
    return share + building < 1 ? share : NEVER;
  }

  @Override
  public <T> BuiltFilter<T> build(PlanContext<T> build) {
    return Objects.requireNonNull(build.sum)
        .arrange(build.settings.expectedRadius(), build.workers);
  }
}
