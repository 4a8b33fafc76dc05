package io.sextant.internal.kernel.text;

import io.sextant.internal.kernel.KernelChoice;
import io.sextant.internal.storage.Column;

/** The method of {@link EditKernels} for texts of any length, a {@link Strip} at a time. */
public interface StripKernels {
  /** Returns the quickest implementation for so many texts at a time. */
  static StripKernels select(int texts) {
    return KernelChoice.useSimd(texts, 2) ? SimdStripKernels.INSTANCE : PlainStripKernels.INSTANCE;
  }

  /** Returns how many texts a strip has. */
  int lanes();

  /**
   * Computes the columns {@code from} to {@code to}, inclusive. The column before them is taken to
   * rise at every row, and the row above them at every column after {@code known}.
   */
  void advance(EditRule rule, Strip strip, int from, int known, int to);

  /** As {@link #advance} under Levenshtein's rule, but goes on from the last computed column. */
  void resume(Strip strip, int from, int known, int to);

  /** Returns up to how many symbols {@link #find} is quicker than a pass over the 64 bytes. */
  int fewSymbols();

  /** Sets a lane's masks of the first {@code count} symbols, from the 64 bytes at {@code at}. */
  void find(Column text, long at, int[] symbols, int count, Strip strip, int lane);
}
