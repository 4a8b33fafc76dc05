package io.sextant.internal.search;

import java.util.List;

/**
 * A filter at work on one query at a time. It may offer too many rows but never too few, and each
 * at most once. It holds scratch space for one thread.
 */
public interface Candidates<T> {
  /** In place of a number of rows wanted: order does not matter, since the cut-off is fixed. */
  int ANY_ORDER = 0;

  /**
   * As {@link #ANY_ORDER}, and distances do not matter either: {@link CandidateBatch#addWithin} is
   * open.
   */
  int ONLY_COUNT = -1;

  /** Returns how many queries this filter likes to be {@linkplain #announce told of} at once. */
  default int block() {
    return 1;
  }

  /**
   * Hears of the queries that a batch will start next, in this order, so that they can share reads.
   * Lone queries are not announced. It may throw {@link io.sextant.metric.InvalidObjectException},
   * and the batch then finds the query at fault.
   */
  default void announce(List<? extends T> queries, int wanted, double radius) {}

  /**
   * Hears, right before {@link #start} and for that query alone, what the filters with the same
   * model have measured.
   */
  default void share(Placement placement) {}

  /**
   * Starts on a query that the scorer has accepted.
   *
   * @param wanted how many of the nearest rows are needed first, or {@link #ANY_ORDER} or {@link
   *     #ONLY_COUNT}
   */
  void start(T query, int wanted);

  /**
   * Hears, right after {@link #start}, that only the rows from {@code from} up to {@code to} are
   * needed. It may still offer others.
   */
  default void narrow(int from, int to) {}

  /**
   * Adds some rows, or none, to an empty batch.
   *
   * @param cutoff rows farther than this are not needed; it never rises during a query
   * @return false if the batch is empty and no row within the cut-off remains
   */
  boolean next(double cutoff, CandidateBatch batch);

  /** Returns a lower bound on the distances of the needed rows that are still to come. */
  double floor();

  /** Returns whether the filter must hear every true distance, also beyond the cut-off. */
  default boolean learnsFromMisses() {
    return false;
  }

  /** Hears of a refined row that is within the cut-off, as any that belies its bound is. */
  default void refined(int row, double bound, double distance) {
    if (distance < bound) {
      throw new IllegalStateException("the bound " + bound + " exceeds the distance " + distance);
    }
  }

  /** Returns the distance calls that the filter has made itself since this was last asked. */
  default long takeCalls() {
    return 0;
  }
}
