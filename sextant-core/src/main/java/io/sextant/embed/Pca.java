package io.sextant.embed;

import io.sextant.internal.embed.PcaMapping;
import io.sextant.internal.metric.Points;
import io.sextant.internal.pivot.Samples;
import io.sextant.metric.Metric;
import java.util.Collection;
import java.util.List;

/**
 * Principal component analysis, or the Karhunen-Loève transform, for vectors under the built-in
 * Euclidean metric. It makes no distance call. Its {@link #references} are a few of the vectors,
 * which only serve to check a new vector's length and a saved model's metric.
 *
 * <p>For vectors of up to 1,024 numbers the axes are the eigenvectors of the covariance of all
 * items, whose products are taken in float. For longer ones they are found by subspace iteration on
 * up to 2²⁵ numbers, and axes of nearly equal variance may mix. Either way they are orthonormal in
 * double, and the variances are measured on all items.
 */
public final class Pca<T> extends FittedEmbedding<T> implements ContractiveEmbedding<T> {
  private static final int REFERENCES = 4;

  private final PcaMapping axes;

  private Pca(Metric<T> metric, List<T> references, PcaMapping axes) {
    super(Requirement.POINTS.check(metric), references, axes, 0, null);
    this.axes = axes;
  }

  /** Fits on all cores. */
  public static <T> Pca<T> fit(Collection<? extends T> items, Metric<T> metric, int dimensions) {
    return fit(items, metric, Fit.to(dimensions));
  }

  /**
   * Fits the axes, which do not depend on the seed. There are no more than a vector has numbers, or
   * than the items can span.
   *
   * @throws IllegalArgumentException unless the metric is the built-in Euclidean one, or
   *     Mahalanobis distance, under which the axes are those of the whitened vectors
   */
  public static <T> Pca<T> fit(Collection<? extends T> items, Metric<T> metric, Fit fit) {
    Training<T> data = Training.of(items, Requirement.POINTS.check(metric), fit);
    Points<T> points = data.distances().store().points().orElseThrow();
    PcaMapping axes =
        PcaMapping.fit(points, data.size(), fit.dimensions(), data.distances().workers());
    return new Pca<>(metric, data.at(Samples.draw(data.size(), REFERENCES, data.random())), axes);
  }

  static <T> Pca<T> restore(Metric<T> metric, List<T> references, double[][] state) {
    return new Pca<>(metric, references, PcaMapping.restore(state));
  }

  /** Returns the mean of the fitted vectors, which maps to the origin. */
  public double[] mean() {
    return axes.mean();
  }

  /** Returns an axis, counted from 0, as a unit vector whose largest entry is positive. */
  public double[] axis(int number) {
    return axes.axis(number);
  }

  /** Returns the fitted vectors' variance along each axis, with n − 1 as the divisor. */
  public double[] explainedVariance() {
    return axes.variances();
  }

  /** Returns each axis's share of the fitted vectors' whole variance, or zeros if there is none. */
  public double[] explainedVarianceRatio() {
    return axes.shares();
  }
}
