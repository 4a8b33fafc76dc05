package io.sextant.join;

import io.sextant.Hit;
import io.sextant.metric.Similarity;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Two objects that a join found. Ids are those of the index, or positions in a plain input, from 0.
 * An object that came from an index may be an equal copy. Pairs are equal if their ids, objects and
 * distances are.
 *
 * @param distance what {@code metric.distance(left, right)} returns
 * @param scale as in {@link Hit}
 */
public record Pair<T>(
    long leftId, long rightId, T left, T right, double distance, Similarity.Scale scale) {
  /** Makes a pair that belongs to no metric, and so allows {@link #similarity}. */
  public Pair(long leftId, long rightId, T left, T right, double distance) {
    this(leftId, rightId, left, right, distance, Similarity.Scale.COMPLEMENT);
  }

  /** Returns whether the metric has a {@link #similarity}. */
  public boolean hasSimilarity() {
    return asHit().hasSimilarity();
  }

  /** Returns the similarity, or throws, as {@link Hit#similarity} does. */
  public double similarity() {
    return asHit().similarity();
  }

  private Hit<T> asHit() {
    return new Hit<>(rightId, right, distance, scale, null, List.of());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Pair<?> pair
        && leftId == pair.leftId
        && left.equals(pair.left)
        && asHit().equals(pair.asHit());
  }

  @Override
  public int hashCode() {
    return Objects.hash(leftId, rightId, left, right, distance);
  }
}
