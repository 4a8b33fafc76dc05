package io.sextant.internal.filter.projection;

import static io.sextant.internal.kernel.code.BlockKernels.PAIR_BYTES;
import static io.sextant.internal.kernel.code.BlockKernels.ROWS;

/**
 * Where things lie in a block of narrow codes: its pairs of axes, in even runs, then its measures.
 *
 * @param pairsPerRun is less in the last run, if the runs do not come out even
 */
record BlockLayout(int axes, int pairs, int pairsPerRun) {
  /** The floats that follow a block's codes. */
  static final int MEASURES = 3 * ROWS;

  /** Longer runs need coarser codes, and shorter ones spend more time on widening their sums. */
  private static final int LONGEST_RUN = 64;

  static BlockLayout of(int axes) {
    int pairs = Math.ceilDiv(axes, 2);
    return new BlockLayout(axes, pairs, Math.ceilDiv(pairs, Math.ceilDiv(pairs, LONGEST_RUN)));
  }

  int runs() {
    return Math.ceilDiv(pairs, pairsPerRun);
  }

  /** Returns the pairs of the run that starts at {@code pair}. */
  int pairsFrom(int pair) {
    return Math.min(pairsPerRun, pairs - pair);
  }

  long wordsAt(int block, int pair) {
    return block * ((long) pairs * PAIR_BYTES + MEASURES * Float.BYTES) + (long) pair * PAIR_BYTES;
  }

  long measuresAt(int block) {
    return wordsAt(block, pairs);
  }
}
