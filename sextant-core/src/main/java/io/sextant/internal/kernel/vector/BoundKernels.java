package io.sextant.internal.kernel.vector;

import io.sextant.internal.kernel.KernelChoice;

/**
 * Lower bounds, within a few percent, on sums whose true terms need a logarithm or a power. They
 * spare nearly all rows those. Implementations may round differently, and may stop once the sum is
 * above {@code most}.
 */
public interface BoundKernels {
  /** The most by which a term of {@link #powers} is too large: 2 / (e ln 2), and a margin. */
  double POWER_EXCESS = 1.07;

  /** Returns the quickest implementation for loops over {@code numbers} numbers in all. */
  static BoundKernels select(long numbers) {
    return KernelChoice.useSimd((double) numbers, DistanceKernels.SIMD_NUMBERS)
        ? SimdBoundKernels.INSTANCE
        : PlainBoundKernels.INSTANCE;
  }

  /**
   * Estimates the sum of {@code |(query - row) * scale|^p}, for a {@code p} from 0.05 to 1e6. A
   * term is at most {@link #POWER_EXCESS} times the true one, plus 2^-50.
   *
   * <p>The bits of a double, read as a number, are nearly its logarithm and never above it. So they
   * are multiplied by {@code p} and read back as a double.
   */
  double powers(double p, double[] query, Reals rows, long at, double scale, double most);

  /**
   * Bounds four times the Jensen-Shannon divergence, in nats, of {@code query} and {@code row *
   * scale}. The result may be NaN if {@code scale} is infinite.
   *
   * <p>For shares p and q, and s = ((p - q) / (p + q))², the term is p + q times the sum over k of
   * s^k / (k (2k - 1)). Four of those are kept. Later runs are each replaced by one power that is
   * above the run's mean, which by convexity only lowers them.
   */
  double divergence(double[] query, Reals rows, long at, double scale, double most);
}
