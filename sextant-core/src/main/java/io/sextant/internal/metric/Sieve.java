package io.sextant.internal.metric;

/** Picks a run's near rows in less time than it would take to hand each row to a scorer. */
public interface Sieve<T> {
  /** Returns a rough estimate of the time for one row. */
  double nanosPerRow();

  /**
   * Sets bit {@code i} of {@code out} if row {@code firstRow + i} may be within {@code limit} of a
   * query that the scorer has accepted. It writes each word that the {@code count} rows reach.
   */
  void sift(T query, int firstRow, int count, double limit, long[] out);
}
