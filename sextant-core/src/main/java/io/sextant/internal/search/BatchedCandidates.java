package io.sextant.internal.search;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** Candidates that prepare several queries of a batch together, so that those share reads. */
public interface BatchedCandidates<T> extends Candidates<T> {
  /** Returns the most queries that may be {@linkplain #announce announced} at once. */
  int block();

  /**
   * Prepares the queries that will be started next, in this order. A query may also be started
   * without this call. If it throws {@link io.sextant.metric.InvalidObjectException}, the caller
   * finds the query at fault.
   *
   * @param wanted as for {@link #start}
   */
  void announce(List<? extends T> queries, int wanted, double radius);

  /** As {@link #announce}, where each query has its own radius. */
  default void announceEach(List<? extends T> queries, int wanted, ToDoubleFunction<T> radius) {
    announce(queries, wanted, Double.POSITIVE_INFINITY);
  }
}
