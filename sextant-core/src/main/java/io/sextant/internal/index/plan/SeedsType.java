package io.sextant.internal.index.plan;

import io.sextant.Plan;
import io.sextant.internal.cost.FilterCosts;
import io.sextant.internal.filter.BuiltFilter;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.filter.infix.SeedTable;
import io.sextant.internal.metric.Infixes;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.storage.Loader;
import org.jspecify.annotations.Nullable;

/** The table of seeds, which finds where in a long text a query may lie. */
final class SeedsType implements FilterType {
  @Override
  public Plan plan() {
    return Plan.SEEDS;
  }

  @Override
  public @Nullable String lacks(PlanContext<?> build) {
    return build.store.infixes().filter(SeedTable::serves).isPresent()
        ? null
        : "a built-in metric on any run of a text, no ambiguity codes, and under 2^31 letters";
  }

  @Override
  public double cost(PlanContext<?> build) {
    Infixes<?> infixes = build.store.infixes().orElseThrow();
    // Among many shorter rows, the overlap filter rules out as much in less memory.
    boolean suits =
        SeedTable.letters(infixes) >= FilterCosts.SEED_FEWEST_LETTERS
            && (build.store.size() < FilterCosts.FEW_ROWS
                || infixes.symbols().meanLength() >= FilterCosts.SEED_SHORTEST_ROW);
    return suits ? FilterCosts.SEED_BUILD_SCANS / build.queries + FilterCosts.LOOKUP_SHARE : NEVER;
  }

  @Override
  public <T> BuiltFilter<T> build(PlanContext<T> build) {
    return SeedTable.arrange(build.store, build.workers);
  }

  @Override
  public <T> @Nullable Filter<T> open(
      String tag, Loader in, Store<T> store, StoreFormat<T> stores) {
    return tag.equals(SeedTable.TAG) ? SeedTable.open(in, store) : null;
  }
}
