package io.sextant.internal.kernel.bits;

import io.sextant.internal.kernel.KernelChoice;
import io.sextant.internal.storage.Column;

/** Compares one 64-bit sketch with many. */
public interface SketchKernels {
  /** Returns the quickest implementation for runs of about {@code count} sketches. */
  static SketchKernels select(double count) {
    // On short runs, SIMD saves less time than compiling it costs.
    return KernelChoice.useSimd(count, 12)
        ? SimdSketchKernels.INSTANCE
        : PlainSketchKernels.INSTANCE;
  }

  /**
   * Returns a bit for each long from a byte onward, set if it differs from {@code sketch} in at
   * most {@code slack} bits. It may read up to 56 bytes past the last.
   *
   * @param count from 1 to 64
   */
  long near(Column sketches, long at, int count, long sketch, int slack);
}
