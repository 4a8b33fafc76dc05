package io.sextant.internal.metric;

import java.util.BitSet;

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
}
