package io.sextant.internal.kernel.code;

import io.sextant.internal.kernel.KernelChoice;

/**
 * The two steps of a scan over leading coordinates: a test of a block of rows in 16-bit lanes, and
 * the product with the byte code of one row.
 *
 * <p>A block holds, for each axis, a short of each of {@link BlockKernels#ROWS} rows. Queries come
 * in groups of {@link BlockKernels#QUERIES}, as each axis's {@link BlockKernels#factor} of each
 * query in turn, and then each query's limit in the same form.
 *
 * <p>A byte code is a run of ints. With {@code n} of them, int {@code i} holds the coordinates
 * {@code i}, {@code i + n}, {@code i + 2n} and {@code i + 3n}, from its highest byte down.
 */
public interface LeadingKernels {
  /** The coordinates of a byte code are a multiple of this: a whole vector at the widest. */
  int CODE_MULTIPLE = 64;

  /** The ints of a 256-bit vector, which then sums each group of {@link #products} in one lane. */
  int GROUP_STRIDE = 8;

  /** Returns the quickest implementation. */
  static LeadingKernels select() {
    return KernelChoice.useSimd() ? SimdLeadingKernels.INSTANCE : PlainLeadingKernels.INSTANCE;
  }

  /**
   * For each query of a group, sets a bit for each row whose dot product with it, wrapped to a
   * short, is at most its limit.
   *
   * @param to where {@code near} takes the queries' bits
   */
  void test(int[] factors, short[] block, int axes, long[] near, int to);

  /**
   * Writes the dot products of some pairs of a query's code and a row's. The terms are summed in 16
   * bits, in groups whose sums must fit: a group is the same byte of every {@link #GROUP_STRIDE}th
   * int.
   *
   * @param queries for each query, the highest and the third byte of each int of its code as two
   *     shorts, and after all those the other two bytes likewise
   * @param words the ints of a row's code
   * @param pairs each a query times {@link BlockKernels#ROWS}, plus a row
   * @param count an even number
   */
  void products(int[] queries, int[] codes, int words, int[] pairs, int count, int[] out);
}
