package io.sextant.internal.kernel.code;

import io.sextant.internal.kernel.KernelChoice;

/** Orders a few dozen numbers without the branches of a sort or a heap, which are mispredicted. */
public interface OrderKernels {
  /** Up to this many keys are ranked in one step. Twice as many take four. */
  int RUN = 16;

  /** How many places {@link #rank} may read or write past the last key. */
  int SPARE = 32;

  /** Returns the quickest implementation. */
  static OrderKernels select() {
    return KernelChoice.useSimd() ? SimdOrderKernels.INSTANCE : PlainOrderKernels.INSTANCE;
  }

  /**
   * Steps through a node's boxes from the nearest on. A box's key is the bits of its square, with
   * the box's number in place of the lowest four.
   *
   * @param after the key before, or -1
   * @return the least key above {@code after}, or one that is not above it if there is none
   */
  int nextBox(float[] squares, int after);

  /** Returns a bit for each point of a leaf whose square is at most {@code limit}. */
  int within(float[] squares, float limit);

  /** Writes for each of {@code count} keys, none of them negative, how many are less. */
  void rank(int[] keys, int count, int[] ranks);
}
