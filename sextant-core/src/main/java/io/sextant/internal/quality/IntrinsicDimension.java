package io.sextant.internal.quality;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;

/** Estimates of intrinsic dimension. {@link io.sextant.quality.Profile} names their sources. */
final class IntrinsicDimension {
  private IntrinsicDimension() {}

  /** Returns mean² / (2 × variance) of the finite distances, unless they are all alike. */
  static OptionalDouble ofPairs(double[] distances) {
    double[] finite = Arrays.stream(distances).filter(Double::isFinite).toArray();
    double mean = Arrays.stream(finite).average().orElse(0);
    double relativeVariance =
        Arrays.stream(finite).map(d -> (d / mean - 1) * (d / mean - 1)).average().orElse(0);
    return relativeVariance > 1e-18
        ? OptionalDouble.of(1 / (2 * relativeVariance))
        : OptionalDouble.empty();
  }

  /**
   * In d dimensions, the log of the last neighbour's distance over a nearer one's has mean 1 / d.
   *
   * @param neighbourhoods for each object, the rising distances to its nearest others
   */
  static OptionalDouble ofNeighbours(List<double[]> neighbourhoods) {
    double logs = 0;
    long count = 0;
    for (double[] distances : neighbourhoods) {
      double last = distances[distances.length - 1];
      if (distances[0] > 0 && Double.isFinite(last)) {
        for (int rank = 0; rank < distances.length - 1; rank++) {
          logs += StrictMath.log(last) - StrictMath.log(distances[rank]);
          count++;
        }
      }
    }
    return logs > 1e-9 * count ? OptionalDouble.of(count / logs) : OptionalDouble.empty();
  }
}
