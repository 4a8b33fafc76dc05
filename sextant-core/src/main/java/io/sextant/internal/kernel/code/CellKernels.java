package io.sextant.internal.kernel.code;

import io.sextant.internal.kernel.KernelChoice;
import io.sextant.internal.storage.Column;

/**
 * Gaps between a query and stored cells, which are distances to pivots cut to a byte. A cell or gap
 * of {@code n} is kept as the signed byte {@code n - 128}, so that signed comparisons order them.
 */
public interface CellKernels {
  /** The rows of a block. */
  int BLOCK = 64;

  /** A fine unit is a cell shifted right by this many bits. */
  int FINE_BITS = 6;

  /** Arrays with a value for each pivot are padded to a multiple of this. */
  int PIVOT_PADDING = 64;

  /** Returns the quickest implementation. */
  static CellKernels select() {
    return KernelChoice.useSimd() ? SimdCellKernels.INSTANCE : PlainCellKernels.INSTANCE;
  }

  /** Returns how a cell or gap from 0 to 255 is kept. */
  static byte stored(int cell) {
    return (byte) (cell + Byte.MIN_VALUE);
  }

  /** Returns the cell or gap that a byte keeps. */
  static int value(byte stored) {
    return stored - Byte.MIN_VALUE;
  }

  /**
   * One pivot's side of a sweep: each row's cells from the byte at {@code lowsAt + row} to the one
   * at {@code highsAt + row}, against the query's cells from {@code low} to {@code high}.
   */
  record Sweep(Column cells, long lowsAt, long highsAt, int low, int high) {}

  /**
   * Raises the gap of each row, in the listed blocks from {@code from} up to {@code to}, to the
   * number of cells between its range and the query's.
   */
  void raise(Sweep sweep, int[] blocks, int from, int to, byte[] gaps);

  /** Returns a bit for each row of the block whose gap is at most {@code limit}. */
  long atMost(byte[] gaps, int block, int limit);

  /**
   * Returns the most by which a row's cell, in fine units, lies below {@code lows} or above {@code
   * highs}, over the first {@code pivots} pivots and maybe the padding after them; at least 0.
   */
  int fineGap(Column cells, long at, int pivots, short[] lows, short[] highs);

  /**
   * Sums over some rows, for each of the first {@code pivots} pivots, the cells, and the squares of
   * how much farther than {@code free} they lie from that pivot's centre. What it writes to the
   * padding means nothing.
   */
  void moments(
      Column cells,
      long[] starts,
      int rows,
      int pivots,
      int[] centres,
      int free,
      int[] sums,
      int[] squares);
}
