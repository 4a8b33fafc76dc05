package io.sextant.internal.metric;

/** A view of each object as a set of numbered features, whose overlap bounds the distance. */
public interface Features<T> {
  /** Returns the number of different features in the store. */
  int count();

  /** Returns the number of features of a row. */
  int size(int row);

  /**
   * Returns the least distance between objects of these sizes that share {@code shared} features.
   * It never rises with {@code shared}, which is at most the smaller size.
   */
  double bound(int querySize, int rowSize, int shared);

  /**
   * Returns whether the bound is the distance itself. The filter then spends more memory on keeping
   * its counts exact, and less time on offering rows in order.
   */
  default boolean exact() {
    return false;
  }

  /** Returns a reader for one thread. */
  Reader<T> newReader();

  /** Lists one object's features at a time. */
  interface Reader<T> {
    /** Stands for a feature of a query that no row has. */
    int UNSEEN = -1;

    /** Lists a row's features, and returns their number. */
    int readRow(int row);

    /** Lists a query's features, and returns their number. */
    int readQuery(T query);

    /** Returns the list last made. */
    int[] features();
  }
}
