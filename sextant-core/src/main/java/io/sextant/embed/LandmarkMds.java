package io.sextant.embed;

import io.sextant.internal.embed.ClassicalScaling;
import io.sextant.internal.embed.MetricMapAxes;
import io.sextant.internal.pivot.Samples;
import io.sextant.metric.Metric;
import java.util.Collection;
import java.util.List;

/**
 * Classical multidimensional scaling of some random landmarks, among which any other object is then
 * placed by its distances to them (de Silva and Tenenbaum, 2004). Only positive axes are taken, and
 * none that is a hundred times shorter than the first.
 *
 * <p>For n landmarks, fitting takes n² / 2 calls and time in proportion to n³, and mapping an
 * object takes n calls. It is contractive for metrics that embed in Hilbert space.
 */
public final class LandmarkMds<T> extends FittedEmbedding<T> {
  private static final int MOST_LANDMARKS = 8192;

  private LandmarkMds(
      Metric<T> metric, List<? extends T> landmarks, MetricMapAxes axes, long fitCalls) {
    super(metric, landmarks, axes, fitCalls, null);
  }

  /** Fits axes to four landmarks for each dimension, and to at least 64. */
  public static <T> LandmarkMds<T> fit(Collection<? extends T> items, Metric<T> metric, Fit fit) {
    return fit(items, metric, fit, Math.clamp(4L * fit.dimensions(), 64, MOST_LANDMARKS));
  }

  /**
   * Fits axes to a sample of {@code items}, of which there must be some.
   *
   * @param landmarks from 2 to 8,192; they give at most one axis fewer
   */
  public static <T> LandmarkMds<T> fit(
      Collection<? extends T> items, Metric<T> metric, Fit fit, int landmarks) {
    if (landmarks < 2 || landmarks > MOST_LANDMARKS) {
      throw new IllegalArgumentException("the landmarks must be 2 to 8192, not " + landmarks);
    }
    Training<T> training = Training.of(items, metric, fit);
    int[] sample = Samples.draw(training.size(), landmarks, training.random());
    int[] probes = Samples.draw(training.size(), MetricMap.PROBES, training.random());
    MetricMapAxes axes =
        ClassicalScaling.fit(training.distances(), sample, probes, fit.dimensions());
    return new LandmarkMds<>(metric, training.at(sample), axes, training.distances().calls());
  }

  static <T> LandmarkMds<T> restore(
      Metric<T> metric, List<? extends T> landmarks, double[][] state) {
    return new LandmarkMds<>(metric, landmarks, MetricMapAxes.restore(state), 0);
  }
}
