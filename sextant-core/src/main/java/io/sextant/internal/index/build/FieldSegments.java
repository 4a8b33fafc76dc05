package io.sextant.internal.index.build;

import io.sextant.Plan;
import io.sextant.internal.cost.FilterCosts;
import io.sextant.internal.filter.sum.FieldIndex;
import io.sextant.internal.filter.sum.SumFilter;
import io.sextant.internal.index.plan.BuildSettings;
import io.sextant.internal.index.plan.Estimates;
import io.sextant.internal.index.plan.IndexConfig;
import io.sextant.internal.index.segment.AccessPath;
import io.sextant.internal.index.segment.Segment;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.RowIds;
import io.sextant.internal.search.RowSearcher;
import io.sextant.metric.Metric;
import io.sextant.run.Execution;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Indexes each field of a sum as a segment of its own.
 *
 * @param fieldBudget the most bytes for one field's filter and key tables
 */
public record FieldSegments(BuildSettings settings, OptionalLong fieldBudget)
    implements FieldIndex.FieldIndexer {
  /** Returns the filter for a store, before any work, or null if the settings rule it out. */
  public static <T> @Nullable SumFilter<T> filterFor(Store<T> store, BuildSettings settings) {
    int fields = store.summands().size();
    boolean forced = settings.plan() == Plan.FIELDS;
    // The fields' indexes copy their values, and have an id and a start for each row.
    long copies = store.bytes() + 2L * Integer.BYTES * store.size() * fields;
    long spare = settings.memoryBudget().orElse(Long.MAX_VALUE) - copies;
    boolean mayPay =
        settings.plan() == Plan.AUTO && store.size() >= FilterCosts.FEW_ROWS && spare > 0;
    if (fields == 0 || !(forced || mayPay)) {
      return null;
    }
    OptionalLong each =
        settings.memoryBudget().isEmpty()
            ? OptionalLong.empty()
            : OptionalLong.of(Math.max(0, spare / fields));
    return new SumFilter<>(store, new FieldSegments(settings, each), forced);
  }

  @Override
  public DoubleUnaryOperator queryNanos(Store<?> values, Workers workers) {
    if (values
        .points()
        .filter(p -> p.dimensions() <= FilterCosts.FIELD_TREE_DIMENSIONS)
        .isPresent()) {
      return _ -> FilterCosts.FIELD_TREE_QUERY;
    }
    Estimates estimates = new Estimates(values, workers);
    Plan plan = values.features().isPresent() ? Plan.OVERLAP : Plan.PROJECTION;
    return radius -> estimates.query(plan, radius);
  }

  @Override
  public <P> FieldIndex<P> index(
      Metric<P> metric, Store<P> values, double radius, Workers workers) {
    BuildSettings own = settings.forField(radius, fieldBudget);
    IndexConfig<P> config = new IndexConfig<>(metric, null, own, workers.execution());
    return new FieldSegment<>(new SegmentBuilder<>(config).of(values));
  }

  private record FieldSegment<P>(Segment<P> segment) implements FieldIndex<P> {
    @Override
    public int size() {
      return segment.main().store().size();
    }

    @Override
    public RowIds ids() {
      return segment.main().ids();
    }

    @Override
    public DoubleFunction<RowSearcher<P>> newSearchers() {
      Map<AccessPath<P>, RowSearcher<P>> searchers = new HashMap<>();
      Execution alone = Execution.defaults().withThreads(1);
      return radius ->
          searchers.computeIfAbsent(
              segment.path(radius, 1, new Workers(alone)), AccessPath::borrow);
    }

    @Override
    public long bytes() {
      return segment.bytes();
    }
  }
}
