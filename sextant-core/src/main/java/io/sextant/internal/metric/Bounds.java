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

  /** Returns how many {@link #coordinates} a row has, which may be none. */
  default int dimensions() {
    return 0;
  }

  /**
   * Returns numbers, none of which differs between two objects by more than their distance, once
   * {@link #ofGap} has allowed for rounding.
   */
  default double[] coordinates(int row) {
    return new double[0];
  }

  /** Returns what {@link #ofGap} needs to know of a query's coordinates. */
  static double slack(double[] query) {
    // A coordinate rounds by a few 2^-53 of its size; a row's is at most the query's and the gap.
    double largest = 0;
    for (double coordinate : query) {
      largest = Math.max(largest, Math.abs(coordinate));
    }
    // Below 1e-150 a square may underflow, and the distance with it.
    return largest * 0x1p-48 + 1e-150;
  }

  /** Returns the bound that follows from the gap between a query's coordinate and a row's. */
  static double ofGap(double gap, double slack) {
    return Math.max(0, gap * (1 - 0x1p-48) - slack);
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

    /** Returns the query's {@link Bounds#coordinates}. */
    default double[] coordinates() {
      return new double[0];
    }

    /** Returns what to throw for a row that is nearer than its bound. */
    default RuntimeException breach(int row, double distance) {
      return new IllegalStateException("the bound of row " + row + " exceeds " + distance);
    }
  }
}
