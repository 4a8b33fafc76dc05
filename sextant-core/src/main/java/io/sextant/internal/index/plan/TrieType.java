package io.sextant.internal.index.plan;

import io.sextant.Plan;
import io.sextant.internal.cost.FilterCosts;
import io.sextant.internal.filter.BuiltFilter;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.filter.infix.Trie;
import io.sextant.internal.metric.Infixes;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.storage.Loader;
import org.jspecify.annotations.Nullable;

/** The trie over prefixes. */
final class TrieType implements FilterType {
  @Override
  public Plan plan() {
    return Plan.TRIE;
  }

  @Override
  public @Nullable String lacks(PlanContext<?> build) {
    return build.store.infixes().filter(Infixes::fromStart).isPresent()
        ? null
        : "a built-in metric on prefixes";
  }

  @Override
  public double cost(PlanContext<?> build) {
    return build.store.size() < FilterCosts.FEW_ROWS
        ? NEVER
        : FilterCosts.TRIE_BUILD_SCANS / build.queries + FilterCosts.LOOKUP_SHARE;
  }

  @Override
  public <T> BuiltFilter<T> build(PlanContext<T> build) {
    return Trie.arrange(build.store, build.workers);
  }

  @Override
  public <T> @Nullable Filter<T> open(
      String tag, Loader in, Store<T> store, StoreFormat<T> stores) {
    return tag.equals(Trie.TAG) ? Trie.open(in, store) : null;
  }
}
