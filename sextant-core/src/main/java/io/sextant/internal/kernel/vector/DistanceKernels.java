package io.sextant.internal.kernel.vector;

import io.sextant.internal.kernel.KernelChoice;
import io.sextant.internal.storage.Column;

/**
 * True distances between vectors. Every implementation returns the same doubles: the term at
 * position {@code i} is added to partial sum {@code i % 8}, and the eight are folded in halves.
 *
 * <p>A kernel that is given {@code most} may stop once its sum so far is above that, and return it.
 * That sum is added in any order, so the caller leaves a margin for rounding.
 */
public interface DistanceKernels {
  /** The number of partial sums. */
  int SUMS = 8;

  /** On fewer numbers in all, loading the Vector API would take longer than the whole job. */
  int SIMD_NUMBERS = 2048;

  /** What is summed: a whole power of the absolute differences, or one of two special cases. */
  record Norm(int power) {
    public static final Norm L1 = new Norm(1);
    public static final Norm L2 = new Norm(2);

    /** Takes the greatest absolute difference in place of a sum. */
    public static final Norm MAX = new Norm(Integer.MAX_VALUE);

    /** Sums the products. It cannot stop early. */
    public static final Norm DOT = new Norm(0);

    /** Returns whether {@link #sumToBytes} takes this. */
    public boolean suitsBytes() {
      return power == 1 || power == 2 || isMax();
    }

    public boolean isMax() {
      return power == Integer.MAX_VALUE;
    }

    /** Returns one term. A power is built from its highest bit down, by squares and products. */
    public double term(double a, double b) {
      double gap = Math.abs(a - b);
      return power == 2 ? gap * gap : power == 1 ? gap : power == 0 ? a * b : raised(gap);
    }

    private double raised(double gap) {
      double term = gap;
      for (int bit = isMax() ? 0 : Integer.highestOneBit(power) >> 1; bit > 0; bit >>= 1) {
        term = (power & bit) == 0 ? term * term : term * term * gap;
      }
      return term;
    }
  }

  /** Returns the quickest implementation for loops over {@code numbers} numbers in all. */
  static DistanceKernels select(long numbers) {
    return KernelChoice.useSimd((double) numbers, SIMD_NUMBERS)
        ? SimdDistanceKernels.INSTANCE
        : PlainDistanceKernels.INSTANCE;
  }

  /** Returns the quickest implementation for so many rows of a length. */
  static DistanceKernels select(int rows, int dimensions) {
    return dimensions <= ShortDistanceKernels.LONGEST
        ? ShortDistanceKernels.INSTANCE
        : select((long) rows * dimensions);
  }

  /** Sums the terms of two arrays. */
  static double sum(Norm norm, double[] a, double[] b) {
    return PlainDistanceKernels.sum(norm, a, b);
  }

  /** Sums the terms of {@code query} and the row at {@code at}. */
  double sumTo(Norm norm, double[] query, Reals rows, long at, double most);

  /** Sums the terms of {@code query} and the signed bytes at {@code at}. */
  long sumToBytes(Norm norm, byte[] query, Column rows, long at, long most);
}
