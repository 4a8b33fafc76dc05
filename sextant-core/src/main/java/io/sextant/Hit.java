package io.sextant;

import io.sextant.metric.Similarity;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An object that a search found. Hits are equal if their ids, items and distances are.
 *
 * @param id the object's number: from 0, in the order in which the index was given its objects
 * @param item the object, or an equal copy if the index keeps it packed
 * @param distance what {@code metric.distance(query, item)} returns
 * @param hasSimilarity whether the metric {@linkplain io.sextant.metric.Fact#HAS_SIMILARITY has a
 *     similarity}
 */
public record Hit<T>(long id, T item, double distance, boolean hasSimilarity) {
  /** Makes a hit that belongs to no metric, and so allows {@link #similarity}. */
  public Hit(long id, T item, double distance) {
    this(id, item, distance, true);
  }

  /**
   * Returns 1 minus the distance, as {@link Similarity#of} works it out. A search {@linkplain
   * Search#similarAtLeast for at least this value} finds the hit again.
   *
   * @throws IllegalStateException if the metric has no similarity
   */
  public double similarity() {
    if (!hasSimilarity) {
      throw new IllegalStateException("this metric has no similarity; use the distance");
    }
    return Similarity.of(distance);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Hit<?> hit
        && id == hit.id
        && item.equals(hit.item)
        && Double.compare(distance, hit.distance) == 0;
  }

  @Override
  public int hashCode() {
    return Objects.hash(id, item, distance);
  }
}
