package io.sextant.internal.kernel.bits;

import io.sextant.internal.kernel.KernelChoice;
import io.sextant.internal.storage.Column;

/** Counts bits in strings that lie in a column as whole words, from the byte {@code at} on. */
public interface BitKernels {
  /** Returns the quickest implementation. */
  static BitKernels select() {
    return KernelChoice.useSimd() ? SimdBitKernels.INSTANCE : PlainBitKernels.INSTANCE;
  }

  /**
   * Returns the bits set in just one of a string and {@code query} in the low half, and those set
   * in either in the high half.
   */
  long differingAndEither(Column column, long at, long[] query);

  /**
   * Writes to the start of {@code out} a bitmap of those among {@code count} words that differ from
   * {@code query} in at most {@code most} bits.
   */
  void near(Column column, long at, int count, long query, int most, long[] out);
}
