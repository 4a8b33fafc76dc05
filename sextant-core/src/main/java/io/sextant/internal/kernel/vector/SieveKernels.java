package io.sextant.internal.kernel.vector;

import io.sextant.internal.kernel.KernelChoice;
import io.sextant.internal.kernel.vector.DistanceKernels.Norm;
import java.util.Optional;

/** Picks the near rows of a run of vectors, with sums in the rows' own number type. */
public interface SieveKernels {
  /** Returns the kernels, if SIMD is available and saves time on {@code numbers} numbers in all. */
  static Optional<SieveKernels> select(long numbers) {
    return KernelChoice.useSimd((double) numbers, DistanceKernels.SIMD_NUMBERS)
        ? Optional.of(SimdSieveKernels.INSTANCE)
        : Optional.empty();
  }

  /**
   * Sets bit {@code i} of {@code out} if row {@code i} from byte {@code at} on may be within {@code
   * limit} of the query, and writes each word that the {@code count} rows reach.
   *
   * @param norm {@link Norm#L1} or {@link Norm#MAX}
   */
  void sift(Norm norm, double[] query, Reals rows, long at, int count, double limit, long[] out);
}
