package io.sextant.internal.filter.projection;

import io.sextant.internal.embed.Projection;

/**
 * One point as small whole multiples of a step of its own. Each run of the code has a squared
 * length that fits a short, and so by Cauchy and Schwarz has its dot product with any other code's.
 */
final class NarrowCode {
  private static final double LONGEST_RUN = Math.sqrt(Short.MAX_VALUE);
  private static final float GREATEST_CODE = 127;

  /** Keeps products of steps clear of underflow. */
  private static final float LEAST_STEP = 0x1p-60f;

  /** Adding this leaves a small whole number in a float's low bits, far quicker than a cast. */
  private static final float ROUNDER = 0x1.8p23f;

  /** Makes the kernel's squared distances err on the low side. */
  private static final double SHORTENING = 1 - 0x1p-19;

  private final BlockLayout layout;

  /** The coordinates to code, which the caller writes; padded with zero to whole pairs. */
  final float[] point;

  final int[] codes;
  float step;

  /** Just under the squared length of the point that the code stands for. */
  float square;

  /** Just over the distance to that point. */
  float error;

  NarrowCode(BlockLayout layout) {
    this.layout = layout;
    point = new float[2 * layout.pairs()];
    codes = new int[point.length];
  }

  /** Returns the usual error of a code, as a share of its point's length. */
  static double usualError(BlockLayout layout) {
    // Rounding to whole steps has a variance of a twelfth.
    return Math.sqrt(2.0 * layout.pairsPerRun() / 12) / LONGEST_RUN;
  }

  void encode(Projection.Tile tile, int slot) {
    tile.copy(slot, layout.axes(), point);
    step = chooseStep();
    float inverse = 1 / step;
    long squares = 0;
    for (int i = 0; i < point.length; i++) {
      codes[i] =
          Float.floatToRawIntBits(point[i] * inverse + ROUNDER) - Float.floatToRawIntBits(ROUNDER);
    }
    double even = 0;
    double odd = 0;
    for (int i = 0; i < point.length; i += 2) {
      double first = point[i] - codes[i] * (double) step;
      double second = point[i + 1] - codes[i + 1] * (double) step;
      even += first * first;
      odd += second * second;
      squares += codes[i] * codes[i] + codes[i + 1] * codes[i + 1];
    }
    square = (float) (SHORTENING * step * step * (double) squares);
    error = (float) (Math.sqrt(even + odd) * (1 + Slack.SUM_ERROR));
  }

  private float chooseStep() {
    float longest = 0;
    for (int pair = 0; pair < layout.pairs(); pair += layout.pairsPerRun()) {
      float even = 0;
      float odd = 0;
      for (int i = 2 * pair; i < 2 * (pair + layout.pairsFrom(pair)); i += 2) {
        even += point[i] * point[i];
        odd += point[i + 1] * point[i + 1];
      }
      longest = Math.max(longest, even + odd);
    }
    int greatest = 0;
    for (float coordinate : point) {
      greatest = Math.max(greatest, Float.floatToRawIntBits(coordinate) & Integer.MAX_VALUE);
    }
    // Rounding moves each code by half a step at most; the rest covers the floats above.
    double room = LONGEST_RUN - 0.51 * Math.sqrt(2.0 * layout.pairsPerRun()) - 0.1;
    float forRuns = (float) (Math.sqrt(longest) / room);
    return Math.max(LEAST_STEP, Math.max(forRuns, Float.intBitsToFloat(greatest) / GREATEST_CODE));
  }
}
