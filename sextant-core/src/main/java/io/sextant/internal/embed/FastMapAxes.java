package io.sextant.internal.embed;

import io.sextant.metric.Fact;
import java.util.Arrays;
import java.util.Set;

/**
 * FastMap's arithmetic. Axis i runs from reference 2i to reference 2i + 1. Fitting uses the same
 * two steps, {@link #project} and {@link #coordinate}, in the same order, and so gets the same
 * bits.
 */
public final class FastMapAxes implements Mapping {
  private final boolean folds;

  /** The signed, projected squared distance between each axis's pivots. */
  private final double[] spans;

  /** Each reference's coordinates on the axes before its own. */
  private final double[][] pivots;

  private final Signature signature;

  FastMapAxes(boolean folds, double[] spans, double[][] pivots) {
    this.folds = folds;
    this.spans = spans;
    this.pivots = pivots;
    signature = new Signature(spans);
  }

  /** Restores the mapping from its {@link #state}. */
  public static FastMapAxes restore(double[][] state) {
    return new FastMapAxes(state[0][0] != 0, state[1], Arrays.copyOfRange(state, 2, state.length));
  }

  @Override
  public double[][] state() {
    double[][] state = new double[2 + pivots.length][];
    state[0] = new double[] {folds ? 1 : 0};
    state[1] = spans;
    System.arraycopy(pivots, 0, state, 2, pivots.length);
    return state;
  }

  /**
   * Takes an axis, along which two objects lie {@code gap} apart, out of their squared distance.
   *
   * @param folds whether a negative square counts by its size, as in equation 11
   */
  static double project(double squared, double gap, double sign, boolean folds) {
    return fold(squared, folds) - sign * (gap * gap);
  }

  /** Returns the factor that {@link #coordinate} needs. Pivots that coincide put all at 0. */
  static double scale(double span) {
    return span == 0 ? 0 : 0.5 / Math.sqrt(Math.abs(span));
  }

  /** The cosine law (equation 9), from the projected squared distances to the two pivots. */
  static double coordinate(double first, double second, double span, double scale, boolean folds) {
    return (fold(first, folds) - fold(second, folds) + span) * scale;
  }

  static double fold(double squared, boolean folds) {
    return folds ? Math.abs(squared) : squared;
  }

  @Override
  public int dimensions() {
    return spans.length;
  }

  @Override
  public void map(ReferenceDistances<?> object, double[] out) {
    double[] distances = object.toAll();
    for (int axis = 0; axis < spans.length; axis++) {
      double first = projected(distances, 2 * axis, out);
      double second = projected(distances, 2 * axis + 1, out);
      out[axis] = coordinate(first, second, spans[axis], scale(spans[axis]), folds);
    }
  }

  private double projected(double[] distances, int reference, double[] point) {
    double[] pivot = pivots[reference];
    double squared = Rounding.squared(distances[reference]);
    for (int axis = 0; axis < pivot.length; axis++) {
      squared = project(squared, point[axis] - pivot[axis], signature.signs[axis], folds);
    }
    return squared;
  }

  @Override
  public double distance(double[] a, double[] b) {
    return Math.max(0, signature.distance(a, b));
  }

  /** In a Hilbert space no square turns negative, so every variant is an orthogonal projection. */
  @Override
  public boolean isContractive(Set<Fact> facts) {
    double least = spans[0] / Simplex.square(Rounding.SAFE_AXIS_RATIO);
    return facts.contains(Fact.EMBEDS_IN_HILBERT_SPACE)
        && Arrays.stream(spans).allMatch(span -> span >= least);
  }

  @Override
  public boolean isEuclidean() {
    return signature.isEuclidean();
  }

  public int[] signature() {
    return signature.toInts();
  }
}
