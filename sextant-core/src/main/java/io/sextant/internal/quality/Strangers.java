package io.sextant.internal.quality;

import java.util.List;

/**
 * Tells objects with no duplicate from those whose nearest is one. Among unrelated objects in d
 * dimensions, the logarithm of the distance rises by 1 / (d j) from the j-th nearest to the next,
 * on average. So the rise from the 10th to the 20th predicts that from the first, whatever d is,
 * and duplicates make the latter far steeper.
 */
final class Strangers {
  static final int NEIGHBOURS = 20;

  /** The sum of 1 / j from 1 to 19, over that from 10 to 19. */
  private static final double EXPECTED_RATIO = 4.94;

  private static final double TOLERANCE = 1.5;

  /** Ties can hide the later rise, so a first one this small always passes. */
  private static final double SMALL_RISE = 0.3;

  private Strangers() {}

  /** Takes each object's distances to its nearest, which rise and are above 0. */
  static boolean areAll(List<double[]> nearest) {
    double whole = 0;
    double later = 0;
    int counted = 0;
    for (double[] own : nearest) {
      if (own.length == NEIGHBOURS && Double.isFinite(own[NEIGHBOURS - 1])) {
        whole += Math.log(own[NEIGHBOURS - 1] / own[0]);
        later += Math.log(own[NEIGHBOURS - 1] / own[NEIGHBOURS / 2 - 1]);
        counted++;
      }
    }
    return whole <= Math.max(SMALL_RISE * counted, TOLERANCE * EXPECTED_RATIO * later);
  }
}
