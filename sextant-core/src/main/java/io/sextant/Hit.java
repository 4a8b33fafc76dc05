package io.sextant;

import io.sextant.metric.Similarity;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An object that a search found. Hits are equal if their ids, items and distances are.
 *
 * @param id the object's number: from 0, in the order in which the index was given its objects
 * @param item the object, or an equal copy if the index keeps it packed
 * @param distance what {@code metric.distance(query, item)} returns
 * @param scale how the metric's similarity follows from the distance
 * @param key as in {@link Entry}, and like the cells from the moment of the search; null stands for
 *     the id in decimal
 */
public record Hit<T>(
    long id,
    T item,
    double distance,
    Similarity.Scale scale,
    @Nullable String key,
    List<String> cells) {
  /** Makes a hit that belongs to no metric, and so allows {@link #similarity}. */
  public Hit(long id, T item, double distance) {
    this(id, item, distance, Similarity.Scale.COMPLEMENT, null, List.of());
  }

  /** Returns the object's key, which is its id in decimal unless it was given another. */
  @Override
  public String key() {
    return key == null ? Long.toString(id) : key;
  }

  /** Returns whether the metric has a {@link #similarity}. */
  public boolean hasSimilarity() {
    return scale != Similarity.Scale.NONE;
  }

  /**
   * Returns 1 minus the distance, as {@link Similarity#of} works it out, or else the inner product.
   * A search {@linkplain Search#similarAtLeast for at least this value} finds the hit again.
   *
   * @throws IllegalStateException if the metric has no similarity
   */
  public double similarity() {
    return scale.similarity(distance);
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
