package io.sextant;

import io.sextant.metric.Similarity;

/**
 * An object that a search found.
 *
 * @param id the object's number: from 0, in the order in which the index was given its objects
 * @param item the object, or an equal copy if the index keeps it packed
 * @param distance what {@code metric.distance(query, item)} returns
 */
public record Hit<T>(long id, T item, double distance) {
  /**
   * Returns 1 minus the distance, as {@link Similarity#of} works it out, for a measure that
   * {@linkplain io.sextant.metric.Fact#HAS_SIMILARITY has a similarity}. A search {@linkplain
   * Search#similarAtLeast for at least this value} finds the hit again.
   */
  public double similarity() {
    return Similarity.of(distance);
  }
}
