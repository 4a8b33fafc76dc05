package io.sextant.internal.index.plan;

import io.sextant.Plan;
import io.sextant.internal.cost.FilterCosts;
import io.sextant.internal.filter.BuiltFilter;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.filter.pivot.PivotTable;
import io.sextant.internal.filter.pivot.PivotTableBuilder;
import io.sextant.internal.filter.pivot.TableShape;
import io.sextant.internal.filter.simplex.SimplexFilter;
import io.sextant.internal.metric.Points;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.storage.Loader;
import io.sextant.metric.Fact;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** The pivot table, or the simplex for a metric that embeds in Hilbert space. */
final class PivotsType implements FilterType {
  @Override
  public Plan plan() {
    return Plan.PIVOTS;
  }

  @Override
  public @Nullable String lacks(PlanContext<?> build) {
    return build.declares(Fact.TRIANGLE_INEQUALITY)
        ? null
        : "the triangle inequality, which this distance does not promise";
  }

  @Override
  public double cost(PlanContext<?> build) {
    // A filter that knows the metric's structure needs no distance calls to build, and goes first.
    boolean structured =
        build.store.features().isPresent()
            || build.store.termVectors().isPresent()
            || build.store.points().filter(Points::isTight).isPresent();
    return !structured && savesTime(build) ? FilterCosts.FILTERED_SHARE : NEVER;
  }

  /**
   * Returns whether pivots beat a scan. {@link TableSizing} weighs their build against the queries.
   */
  boolean savesTime(PlanContext<?> build) {
    return lacks(build) == null && build.sizing.shape().slots() >= TableSizing.FEWEST_USEFUL;
  }

  @Override
  public <T> BuiltFilter<T> build(PlanContext<T> build) {
    BuildSettings settings = build.settings;
    TableShape shape = build.sizing.shape();
    settings.require(shape.slots() > 0, "has no room for a pivot within the budgets");
    SplittableRandom random = new SplittableRandom(settings.seed());
    if (build.declares(Fact.EMBEDS_IN_HILBERT_SPACE) && settings.selector().isEmpty()) {
      int fitting = Math.min(shape.slots(), SimplexFilter.pivotsIn(build.sizing.bytesPerRow()));
      // Choosing its pivots measures up to a square of candidates; a tight budget gets the table.
      long choosing = (long) Math.pow(Math.max(256, 2 * fitting), 2);
      if (build.sizing.affords(choosing + (long) fitting * build.store.size())) {
        return SimplexFilter.arrange(build.distances, settings.pivots().orElse(fitting), random);
      }
    }
    return PivotTableBuilder.arrange(
        build.distances, shape, build.selector(), build.declares(Fact.WHOLE_NUMBERS), random);
  }

  @Override
  public <T> @Nullable Filter<T> open(
      String tag, Loader in, Store<T> store, StoreFormat<T> stores) {
    return switch (tag) {
      case PivotTable.TAG -> PivotTable.open(in, store, stores);
      case SimplexFilter.TAG -> SimplexFilter.open(in, store, stores);
      default -> null;
    };
  }
}
