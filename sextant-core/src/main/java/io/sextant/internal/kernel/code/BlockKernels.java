package io.sextant.internal.kernel.code;

import io.sextant.internal.kernel.KernelChoice;
import io.sextant.internal.storage.Column;

/**
 * Distances from queries to a block of rows, all coded as small whole numbers.
 *
 * <p>Products are summed in 16 bits, which takes half the instructions of float. Sums may wrap on
 * the way; the caller keeps the final sum of each run of axes within a short. Queries come in
 * groups, as each axis's {@link #factor} of each query in turn.
 *
 * <p>A block holds, for each pair of axes, a {@link #word} of each row at its {@link #place}. Its
 * measures are three floats a row: all the steps, all the squared lengths less the squared errors,
 * then all the errors.
 */
public interface BlockKernels {
  /** The rows of a block. */
  int ROWS = 64;

  /** The bytes that a pair of axes takes in a block. */
  int PAIR_BYTES = ROWS * Short.BYTES;

  /** The queries of a group, which share each read of a row. */
  int QUERIES = 4;

  /** What is added to a row's code to make it an unsigned byte. */
  int OFFSET = 128;

  /** Returns the quickest implementation. */
  static BlockKernels select() {
    return KernelChoice.useSimd() ? SimdBlockKernels.INSTANCE : PlainBlockKernels.INSTANCE;
  }

  /** Returns the place of a row's words and sums, such that widening them restores the order. */
  static int place(int row) {
    return 2 * (row % (ROWS / 2)) + row / (ROWS / 2);
  }

  /** Packs a row's codes for a pair of axes, each from -127 to 127. */
  static short word(int first, int second) {
    return (short) ((second + OFFSET) << Byte.SIZE | (first + OFFSET));
  }

  /** Repeats a query's code in both halves of an int, since only ints are broadcast by a load. */
  static int factor(int code) {
    return (code & 0xFFFF) * 0x10001;
  }

  /**
   * Writes the dot products of one query with each row, over a run of axes.
   *
   * @param from where the query's first factor of the run is
   * @param at where the run's words start
   * @param to where {@code sums} takes the products, by place
   */
  void multiplyOne(
      int[] factors, int from, Column blocks, long at, int pairs, short[] sums, int to);

  /** Unpacks a run of words into {@code codes}: for each axis, the rows' codes by place. */
  void unpack(Column blocks, long at, int pairs, short[] codes);

  /** Writes the dot products of each query of a group in turn with each unpacked row. */
  void multiplyGroup(int[] factors, int from, short[] codes, int axes, short[] sums, int to);

  /**
   * Returns a bit for each row whose code is within {@code reach} plus its own error of a query's.
   * It may err where the squares differ by under 2^-21 of all the squares that are summed.
   *
   * @param from where the first run's products are; each later run's are {@code QUERIES * ROWS} on
   * @param step what a unit of the query's code stands for
   * @param square the query's squared length
   */
  long within(short[] sums, int from, float[] measures, float step, float square, float reach);

  /** Returns a row's whole dot product, from sums that lie as {@link #within} takes them. */
  static int product(short[] sums, int from, int row) {
    int product = 0;
    for (int run = from; run < sums.length; run += QUERIES * ROWS) {
      product += sums[run + place(row)];
    }
    return product;
  }
}
