package io.sextant.internal.metric.vector;

import io.sextant.internal.metric.Points;
import io.sextant.metric.InvalidObjectException;

/** Checks and scales the numbers of vectors and series. */
public final class VectorChecks {
  private VectorChecks() {}

  public static void check(double[] values) {
    for (double value : values) {
      if (!(Math.abs(value) <= Points.MAX_COORDINATE)) {
        throw new InvalidObjectException(
            "holds " + value + ", but numbers must be finite and at most 1e150 in size");
      }
    }
  }

  /** Returns whether {@link #check} would pass. It compares bits, which the JIT vectorises. */
  static boolean areFinite(float[] values) {
    int greatest = 0;
    for (float value : values) {
      greatest = Math.max(greatest, Float.floatToRawIntBits(value) & Integer.MAX_VALUE);
    }
    return Float.isFinite(Float.intBitsToFloat(greatest));
  }

  /** Returns the sum, from the first on, of counts that can be scaled to a sum of 1. */
  static double totalOfHistogram(double[] counts) {
    double total = 0;
    for (double count : counts) {
      if (count < 0) {
        throw new InvalidObjectException("holds " + count + ", but a histogram has none below 0");
      }
      total += count;
    }
    if (total == 0) {
      throw new InvalidObjectException("is all zeros, and so cannot be scaled to a sum of 1");
    }
    return total;
  }

  static void divide(double[] values, double divisor) {
    for (int i = 0; i < values.length; i++) {
      values[i] /= divisor;
    }
  }
}
