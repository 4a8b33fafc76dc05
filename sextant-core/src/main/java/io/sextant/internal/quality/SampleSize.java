package io.sextant.internal.quality;

import java.util.Arrays;
import java.util.OptionalDouble;

/** How many objects a profile searches for, unless it is told: fewer where a search is costly. */
final class SampleSize {
  static final int USUAL = 2000;
  private static final int LEAST = 125;

  /** What the sample's searches for their nearest may take, on one thread. */
  private static final double PATIENCE_NANOS = 10e9;

  private SampleSize() {}

  /**
   * Halves the usual size until it is affordable, going by the median of a few searches.
   *
   * @param nanosPerCall of a built-in metric, whose calls are counted so that the size repeats.
   *     Without it the searches are timed
   */
  static int affordable(
      NearestPartners<?> partners, int[] probes, int objects, OptionalDouble nanosPerCall) {
    double[] nanos = new double[probes.length];
    for (int i = 0; i < nanos.length; i++) {
      long earlierCalls = partners.work().searchDistanceCalls();
      long start = System.nanoTime();
      var _ = partners.of(probes[i]);
      double timed = (double) (System.nanoTime() - start);
      long calls = partners.work().searchDistanceCalls() - earlierCalls;
      nanos[i] = nanosPerCall.isPresent() ? calls * nanosPerCall.getAsDouble() : timed;
    }
    Arrays.sort(nanos);
    int size = USUAL;
    while (size > LEAST && Math.min(size, objects) * nanos[nanos.length / 2] > PATIENCE_NANOS) {
      size /= 2;
    }
    return size;
  }
}
