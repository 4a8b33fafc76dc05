package io.sextant.internal.kernel;

import io.sextant.internal.storage.Column;

/** Compares one 64-bit sketch with many. */
public interface SketchKernels {
  /** Returns the quickest implementation. */
  static SketchKernels best() {
    return VectorSupport.AVAILABLE ? SimdSketchKernels.INSTANCE : PlainSketchKernels.INSTANCE;
  }

  /**
   * Returns a bit for each long from a byte onward, set if it differs from {@code sketch} in at
   * most {@code slack} bits. It may read up to 56 bytes past the last.
   *
   * @param count from 1 to 64
   */
  long near(Column sketches, long at, int count, long sketch, int slack);
}
