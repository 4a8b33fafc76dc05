package io.sextant.internal.search;

/**
 * Candidates whose bounds hold only if a promise about the distance does. They see the true
 * distances, to check the promise and to tighten their bounds, and may call the distance
 * themselves.
 */
public interface CheckedCandidates<T> extends Candidates<T> {
  /**
   * Receives each measured row that is within the cut-off. That includes every offered row that is
   * nearer than its bound, for which this throws {@link io.sextant.metric.MetricViolationException}
   * unless rounding explains it.
   */
  void refined(int row, double bound, double distance);

  /**
   * Returns whether the promise is a user's. The searcher then measures a few {@link #rejected}
   * rows for each query, since a query that breaks the promise may have no candidates to show it.
   */
  boolean reliesOnUser();

  /**
   * Returns rows whose bounds are above the cut-off, with no distance call. It is called at most
   * once for a query: after its last batch, or before the first hit of a lazy search.
   */
  RejectedRows rejected(double cutoff);

  /** Throws as {@link #refined} does, for a rejected row. It must not change what is offered. */
  default void verify(int row, double bound, double distance) {
    refined(row, bound, distance);
  }

  /**
   * Returns whether {@link #refined} also needs the rows beyond this query's cut-off, measured in
   * full.
   */
  default boolean learnsFromMisses() {
    return false;
  }

  /**
   * Says, right after {@link #start}, that the query is this row's object.
   *
   * @param measured has what the same join's earlier queries have measured, and may be added to
   */
  default void locate(int row, MeasuredPairs measured) {}

  /** Gives the next query, and only that one, a slot that all segments with this model share. */
  default void share(QueryCache.Slot slot) {}

  /** Returns the distance calls that the filter has made itself since this was last asked. */
  default long takeCalls() {
    return 0;
  }
}
