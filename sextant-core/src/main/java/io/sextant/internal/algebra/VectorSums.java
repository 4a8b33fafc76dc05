package io.sextant.internal.algebra;

/** Adds a multiple of one vector to another. The JIT vectorises this, unlike a dot product. */
public final class VectorSums {
  private VectorSums() {}

  public static void addTo(float[] sums, float[] terms, float weight) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += weight * terms[i];
    }
  }
}
