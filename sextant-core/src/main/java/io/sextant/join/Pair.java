package io.sextant.join;

import io.sextant.metric.Similarity;

/**
 * Two objects that a join found. Ids are those of the index, or positions in a plain input, from 0.
 * An object that came from an index may be an equal copy.
 *
 * @param distance what {@code metric.distance(left, right)} returns
 */
public record Pair<T>(long leftId, long rightId, T left, T right, double distance) {
  /** Returns 1 minus the distance, as {@link io.sextant.Hit#similarity} does. */
  public double similarity() {
    return Similarity.of(distance);
  }
}
