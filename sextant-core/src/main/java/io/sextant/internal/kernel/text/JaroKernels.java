package io.sextant.internal.kernel.text;

import io.sextant.internal.kernel.KernelChoice;

/**
 * Jaro's matches between a query and a few texts, a lane for each. A call covers one <em>word</em>
 * of the query, which is 64 of its places. A letter takes the first free place, so the lower words
 * never depend on the higher ones, and the words can be done in turn.
 *
 * <p>Both methods take {@code places}, which holds for each position and lane the places of the
 * word that have that text's letter, and {@code idle}, which holds 1 for each position and lane
 * whose letter has no match and 0 for the others.
 */
public interface JaroKernels {
  /** Returns whether {@link #simd} may be called. Plain loops over lanes would save no time. */
  static boolean available() {
    return KernelChoice.useSimd();
  }

  static JaroKernels simd() {
    return SimdJaroKernels.INSTANCE;
  }

  int lanes();

  /**
   * Lets each idle letter take the first free place that is at most its lane's window away. For
   * word 0, all letters are idle.
   *
   * @param taken holds each lane's places within the window of position 0, and receives those taken
   */
  void match(int word, long[] places, int positions, long[] windows, long[] idle, long[] taken);

  /**
   * Pairs the taken places with the letters that are not idle, both in order, and makes those idle.
   *
   * @param taken keeps only the places that are paired with a different letter
   */
  void keepOutOfOrder(long[] places, int positions, long[] idle, long[] taken);
}
