package io.sextant.internal.search;

/** Takes the rows that a search finds. */
public interface Collector {
  /** Returns the greatest distance that is still of interest. It never rises. */
  double cutoff();

  /** Returns the greatest bound at which a row is still worth measuring. It never rises. */
  default double reach() {
    return cutoff();
  }

  /** Returns whether no row can change the answer whose ids are {@code leastId} or more. */
  default boolean isSettledBelow(long leastId) {
    return false;
  }

  /** Returns whether the cut-off is likely to fall far, so that the order of the rows matters. */
  default boolean wantsNearFirst() {
    return true;
  }

  /** Returns whether no further row can change the answer. */
  default boolean isDone() {
    return false;
  }

  /** Takes a row within the cut-off that has at least one accepted id. */
  void collect(int row, double distance);
}
