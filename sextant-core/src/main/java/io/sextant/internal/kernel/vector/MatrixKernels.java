package io.sextant.internal.kernel.vector;

import io.sextant.internal.kernel.KernelChoice;

/** Matrix products in float, with a known bound on their rounding. */
public interface MatrixKernels {
  /** Terms are summed in runs of this many, which keeps the worst rounding error small. */
  int RUN = 64;

  /** Returns the quickest implementation. */
  static MatrixKernels select() {
    return KernelChoice.useSimd() ? SimdMatrixKernels.INSTANCE : PlainMatrixKernels.INSTANCE;
  }

  /** Returns the most roundings that any term of a product of this depth goes through. */
  static int roundings(int depth) {
    return Math.min(depth, RUN) + Math.ceilDiv(depth, RUN) + 2;
  }

  /**
   * Multiplies some rows by {@code right}.
   *
   * @param left rows as long as {@code right} is deep, end to end
   * @param out takes rows of {@code right.width()}, end to end
   */
  void multiply(float[] left, int rows, Panels right, float[] out);
}
