package io.sextant.internal.embed;

import io.sextant.metric.Fact;
import java.util.Arrays;
import java.util.Set;

/**
 * MetricMap's arithmetic. Reference 0 is the origin. The cosine law gives an object's dot products
 * with the other references (equation 15), and a matrix turns those into coordinates (16).
 */
public final class MetricMapAxes implements Mapping {
  private static final int HEAD = 3;

  private final boolean orthogonal;
  private final boolean truncates;
  private final Signature signature;

  /** The squared distances from the origin to the other references. */
  private final double[] lengths;

  /** A row for each axis, and a column for each of the other references. */
  private final double[][] weights;

  /** With {@code orthogonal}, the weights project orthogonally if the space is Euclidean. */
  MetricMapAxes(
      boolean orthogonal, boolean truncates, double[] signs, double[] lengths, double[][] weights) {
    this.orthogonal = orthogonal;
    this.truncates = truncates;
    this.lengths = lengths;
    this.weights = weights;
    signature = new Signature(signs);
  }

  /** Restores the mapping from its {@link #state}. */
  public static MetricMapAxes restore(double[][] state) {
    double[][] weights = Arrays.copyOfRange(state, HEAD, state.length);
    return new MetricMapAxes(state[0][0] != 0, state[0][1] != 0, state[1], state[2], weights);
  }

  @Override
  public double[][] state() {
    double[][] state = new double[HEAD + weights.length][];
    state[0] = new double[] {orthogonal ? 1 : 0, truncates ? 1 : 0};
    state[1] = signature.signs;
    state[2] = lengths;
    System.arraycopy(weights, 0, state, HEAD, weights.length);
    return state;
  }

  /** Returns the dot product of two objects, from three squared distances. */
  static double product(double originToA, double originToB, double between) {
    return (originToA - between + originToB) / 2;
  }

  @Override
  public int dimensions() {
    return weights.length;
  }

  @Override
  public void map(ReferenceDistances<?> object, double[] out) {
    double[] distances = object.toAll();
    double length = Rounding.squared(distances[0]);
    double[] products = new double[lengths.length];
    for (int i = 0; i < products.length; i++) {
      products[i] = product(length, lengths[i], Rounding.squared(distances[i + 1]));
    }
    for (int axis = 0; axis < weights.length; axis++) {
      double[] row = weights[axis];
      double sum = 0;
      for (int i = 0; i < products.length; i++) {
        sum += row[i] * products[i];
      }
      out[axis] = sum;
    }
  }

  @Override
  public double distance(double[] a, double[] b) {
    double signed = signature.distance(a, b);
    return truncates ? Math.max(0, signed) : signed;
  }

  @Override
  public boolean isContractive(Set<Fact> facts) {
    return orthogonal && facts.contains(Fact.EMBEDS_IN_HILBERT_SPACE);
  }

  @Override
  public boolean isEuclidean() {
    return signature.isEuclidean();
  }

  public int[] signature() {
    return signature.toInts();
  }
}
