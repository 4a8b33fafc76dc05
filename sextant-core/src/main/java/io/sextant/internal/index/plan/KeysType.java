package io.sextant.internal.index.plan;

import io.sextant.Plan;
import io.sextant.internal.cost.FilterCosts;
import io.sextant.internal.filter.BuiltFilter;
import io.sextant.internal.filter.Scan;
import io.sextant.internal.filter.keys.KeyPlan;
import org.jspecify.annotations.Nullable;

/** Key tables over a scan. The segment builds each table itself, once it knows the radius. */
final class KeysType implements FilterType {
  @Override
  public Plan plan() {
    return Plan.KEYS;
  }

  @Override
  public @Nullable String lacks(PlanContext<?> build) {
    return build.store.keys().isPresent()
        ? null
        : "a built-in count of edits or of differing places";
  }

  @Override
  public double cost(PlanContext<?> build) {
    double radius = build.settings.expectedRadius();
    if (build.store.size() < FilterCosts.FEW_ROWS
        || build.store.features().isEmpty()
        || build.settings.expectedQueries().isEmpty()
        || radius == Double.POSITIVE_INFINITY) {
      return NEVER;
    }
    Estimates estimates = build.estimates();
    double scans = build.queries * estimates.scan;
    // Planning a table takes time too, so it is skipped where scans or the overlap filter are
    // quick.
    boolean littleToGain =
        scans < estimates.overlapBuild()
            || build.queries * estimates.query(Plan.OVERLAP, radius)
                <= build.store.size() * FilterCosts.KEY_BUILD_ENTRY;
    return littleToGain ? NEVER : planTable(build, radius) / scans;
  }

  private static <T> double planTable(PlanContext<T> build, double radius) {
    KeyPlan<T> table = KeyPlan.of(build.store, radius, build.settings.keyBudget(0)).orElse(null);
    build.keys = table;
    return table == null ? NEVER : table.buildNanos() + build.queries * table.queryNanos();
  }

  @Override
  public <T> BuiltFilter<T> build(PlanContext<T> build) {
    return Scan.arrange(build.store, build.distances.calls());
  }
}
