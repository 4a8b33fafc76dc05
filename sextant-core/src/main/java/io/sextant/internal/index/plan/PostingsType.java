package io.sextant.internal.index.plan;

import io.sextant.Plan;
import io.sextant.internal.cost.FilterCosts;
import io.sextant.internal.filter.BuiltFilter;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.filter.postings.PostingFilter;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.storage.Loader;
import org.jspecify.annotations.Nullable;

/** The inverted index over sparse vectors. */
final class PostingsType implements FilterType {
  @Override
  public Plan plan() {
    return Plan.POSTINGS;
  }

  @Override
  public @Nullable String lacks(PlanContext<?> build) {
    return build.store.termVectors().isPresent()
        ? null
        : "tfidf, sparse vectors, or jaccard on runs of words";
  }

  @Override
  public double cost(PlanContext<?> build) {
    return build.store.size() < FilterCosts.FEW_ROWS
        ? NEVER
        : FilterCosts.FILTERED_SHARE / 2
            + (double) FilterCosts.POSTINGS_BUILD_SCANS / build.queries;
  }

  @Override
  public <T> BuiltFilter<T> build(PlanContext<T> build) {
    return PostingFilter.arrange(build.store, build.workers);
  }

  @Override
  public <T> @Nullable Filter<T> open(
      String tag, Loader in, Store<T> store, StoreFormat<T> stores) {
    return tag.equals(PostingFilter.TAG) ? PostingFilter.open(in, store) : null;
  }
}
