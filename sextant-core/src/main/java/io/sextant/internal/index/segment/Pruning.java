package io.sextant.internal.index.segment;

import io.sextant.internal.filter.FittedFilter;
import io.sextant.internal.pivot.Samples;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * How well a filter tells its rows apart. It is read off the codes of a sample, with no distance
 * call. Rows that have moved away from a model get codes that are much alike, so more pairs pass.
 *
 * @param reach a short distance between codes
 * @param passing the share of pairs that are within it
 */
public record Pruning(double reach, double passing) {
  private static final int SAMPLED_ROWS = 128;
  private static final double CLOSE_SHARE = 0.02;

  /** So many pairs are taken to pass as usual, since a few rows prove little. */
  private static final int USUAL_PAIRS = 500;

  /** Measures a filter on the rows that it was fitted to. */
  public static Pruning of(FittedFilter<?> filter, int rows) {
    double[] pairs = pairs(filter, rows);
    if (pairs.length == 0) {
      return new Pruning(Double.POSITIVE_INFINITY, 1);
    }
    Arrays.sort(pairs);
    double reach = pairs[(int) (pairs.length * CLOSE_SHARE)];
    return new Pruning(reach, (double) within(pairs, reach) / pairs.length);
  }

  /** Returns how many times more pairs pass in another filter with the same model; at least 1. */
  public double driftOf(FittedFilter<?> filter, int rows) {
    double[] pairs = pairs(filter, rows);
    return Math.max(
        1, (within(pairs, reach) / passing + USUAL_PAIRS) / (pairs.length + USUAL_PAIRS));
  }

  private static long within(double[] pairs, double reach) {
    return Arrays.stream(pairs).filter(apart -> apart <= reach).count();
  }

  private static double[] pairs(FittedFilter<?> filter, int rows) {
    int[] sample = Samples.draw(rows, SAMPLED_ROWS, new SplittableRandom(0));
    double[] pairs = new double[sample.length * (sample.length - 1) / 2];
    for (int a = 0, pair = 0; a < sample.length; a++) {
      for (int b = 0; b < a; b++) {
        pairs[pair++] = filter.apart(sample[a], sample[b]);
      }
    }
    return pairs;
  }
}
