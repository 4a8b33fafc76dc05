package io.sextant.internal.metric;

import java.util.Optional;

/**
 * A view of each object as a point. The objects' distance is the Euclidean one between their
 * points, or else bounds it through a {@link #transform}.
 */
public interface Points<T> {
  /** The greatest size of a coordinate. Sums of squares stay finite below it. */
  double MAX_COORDINATE = 1e150;

  int dimensions();

  /** Returns the bytes that measuring a row reads. */
  long rowBytes();

  /** Returns how the two distances are related, or nothing if they are the same. */
  default Optional<DistanceTransform> transform() {
    return Optional.empty();
  }

  /** Returns whether points are near only where objects are, so that filtering saves time. */
  default boolean isTight() {
    return true;
  }

  /** Returns a reader for one thread. */
  Reader<T> newReader();

  /** Gives one point at a time, in an array that the next call overwrites. */
  interface Reader<T> {
    double[] readRow(int row);

    double[] readQuery(T query);
  }
}
