package io.sextant.internal.metric;

/** Lower bounds on the distances from a query to a store's rows, far cheaper than the distances. */
public interface Bounds<T> {
  /** The most rows that are bounded in one call. */
  int RUN = 256;

  /** Returns a reader for one thread. */
  Reader<T> newReader();

  /** Returns the bytes that are kept beside the store. */
  default long bytes() {
    return 0;
  }

  /** Returns whether the bounds are a user's own, and so may be false. */
  default boolean areFromUser() {
    return false;
  }

  /** Bounds rows against one query at a time. */
  interface Reader<T> {
    /** Starts on a query that the store's scorer has accepted. */
    void bind(T query);

    /**
     * Puts the bounds of {@code count} rows at the start of {@code out}, which has room for {@link
     * #RUN}. Each is from 0 up to the row's distance, with all rounding allowed for. Work on one
     * may stop once it is above {@code cutoff}.
     */
    void read(int firstRow, int count, double cutoff, double[] out);

    /** Returns what to throw for a row that is nearer than its bound. */
    default RuntimeException breach(int row, double distance) {
      return new IllegalStateException("the bound of row " + row + " exceeds " + distance);
    }
  }
}
