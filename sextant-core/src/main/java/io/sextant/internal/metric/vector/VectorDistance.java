package io.sextant.internal.metric.vector;

import io.sextant.internal.cost.DistanceCosts;
import io.sextant.internal.metric.DistanceTransform;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.Points;
import io.sextant.internal.metric.Sieve;
import io.sextant.metric.Fact;
import io.sextant.metric.VectorType;
import java.util.Optional;
import java.util.Set;

/**
 * A distance between vectors of doubles. What is worth working out once for a vector, such as its
 * squared length or its whitened numbers, is that vector's <i>image</i>, and is stored beside it.
 */
public interface VectorDistance {
  /** Measures rows against one query at a time, on one thread. */
  interface Evaluator {
    /** Takes a query, whose arrays are the evaluator's to keep or change until the next. */
    void bind(double[] vector, double[] image);

    /** As {@link io.sextant.internal.metric.Scorer#distance}. */
    double distance(int row, double limit);
  }

  default Set<Fact> facts() {
    return Set.of(Fact.TRIANGLE_INEQUALITY, Fact.THREAD_SAFE);
  }

  Identity identity(VectorType<?> type);

  int imageLength(int dimensions);

  /**
   * Writes a vector's image.
   *
   * @throws io.sextant.metric.InvalidObjectException if the vector cannot be measured
   */
  void map(double[] vector, double[] image);

  /** Returns whether images alone are measured, and are the points. */
  default boolean measuresImages() {
    return false;
  }

  /** Turns a vector into its point, in place, unless {@link #measuresImages}. */
  default void toPoint(double[] vector, double[] image) {}

  /** Returns the distance, the same double from either side. It may overwrite the arrays. */
  double distance(double[] a, double[] imageA, double[] b, double[] imageB);

  Evaluator newEvaluator(Vectors<?> vectors, Vectors<?> images);

  /** As {@link io.sextant.internal.metric.Store#sieve}. */
  default <T> Optional<Sieve<T>> sieve(Vectors<T> vectors) {
    return Optional.empty();
  }

  /** Returns the points of a store's vectors. */
  default <T> Points<T> points(VectorStore<T> store) {
    return new VectorPoints<>(store);
  }

  /** As {@link io.sextant.internal.metric.Points#transform}. */
  Optional<DistanceTransform> transform(int dimensions);

  /** As {@link io.sextant.internal.metric.Points#isTight}. */
  default boolean isTight(int dimensions) {
    return true;
  }

  /** Returns the time of a distance, by dimensions. */
  default DistanceCosts.LinearCost cost(Encoding encoding) {
    return encoding.size == Byte.BYTES ? DistanceCosts.BYTE_VECTOR : DistanceCosts.VECTOR;
  }
}
