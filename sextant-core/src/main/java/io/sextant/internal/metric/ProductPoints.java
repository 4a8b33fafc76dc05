package io.sextant.internal.metric;

import java.util.BitSet;
import java.util.Optional;

/**
 * Points for a distance that is the negative of an inner product. A row is divided by a length that
 * all rows share, and gets one more coordinate that makes it a unit vector. A query is scaled to a
 * unit vector, and has 0 there. The nearest points then have the greatest products (Bachrach et
 * al., 2014).
 *
 * <p>So an object has one point as a row and another as a query, and each query has its own
 * transform. {@link #transform} is that of a typical query, and serves estimates alone.
 */
public interface ProductPoints<T> extends Points<T> {
  /** Returns the transform that holds for {@code query} and every row but the outliers. */
  DistanceTransform transformFor(T query);

  /** Returns the few rows that are too long to have a point. It may take a pass over the rows. */
  BitSet outliers();

  /** Turns a row's point into the point of the same object as a query. */
  void toQuery(double[] point);

  /** Returns the rows' directions, unless their lengths are much alike. It sorts the rows. */
  Optional<Directions<T>> directions();

  /**
   * The unit vectors of queries and rows, with the longest row in the first place. If a row has the
   * {@link #length} l, and its unit vector lies d from a query's, then the root of 2 - 2l + ld² may
   * stand for the distance of their points. A filter that codes the unit vectors keeps its
   * precision however the lengths vary, and can skip the short rows.
   */
  interface Directions<T> extends Points<T> {
    int row(int place);

    /** Returns a row's length, above 0 and at most 1. */
    double length(int place);

    /** Returns the points of the same rows, in their own order. */
    Points<T> unsorted();

    long bytes();
  }
}
