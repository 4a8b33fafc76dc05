package io.sextant.internal.embed;

import io.sextant.metric.Fact;
import java.util.Set;

/** A fitted embedding's arithmetic, from distances to references to coordinates. Immutable. */
public interface Mapping {
  int dimensions();

  /** Writes an object's coordinates, asking only for the distances that it needs. */
  void map(ReferenceDistances<?> object, double[] out);

  /** Returns the embedded distance. */
  double distance(double[] a, double[] b);

  /** Returns whether the embedded distance is the plain Euclidean one. */
  default boolean isEuclidean() {
    return false;
  }

  /** Returns whether the embedded distance never exceeds that of a metric with these facts. */
  boolean isContractive(Set<Fact> facts);

  /** Returns all that was fitted, for a model file. A static {@code restore} reads it. */
  double[][] state();
}
