package io.sextant.internal.filter.sum;

import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.RowIds;
import io.sextant.internal.search.RowSearcher;
import io.sextant.metric.Metric;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;

/** An index of one field's distinct values. */
public interface FieldIndex<P> {
  /** Returns the number of values. */
  int size();

  /** Returns the rows of the sum that have each value. */
  RowIds ids();

  /** Returns the quickest searcher for each radius, for one thread. Ask once for each query. */
  DoubleFunction<RowSearcher<P>> newSearchers();

  long bytes();

  /** What the filter needs of the planner, which lies in a higher layer. */
  interface FieldIndexer {
    /** Returns the estimated time of a query by its radius, if no two values were equal. */
    DoubleUnaryOperator queryNanos(Store<?> values, Workers workers);

    /** Builds the index for the expected queries, with an infinite radius if that is not known. */
    <P> FieldIndex<P> index(Metric<P> metric, Store<P> values, double radius, Workers workers);
  }
}
