package io.sextant.internal.kernel.code;

import static io.sextant.internal.kernel.code.BlockKernels.QUERIES;
import static io.sextant.internal.kernel.code.BlockKernels.ROWS;

final class PlainLeadingKernels implements LeadingKernels {
  static final LeadingKernels INSTANCE = new PlainLeadingKernels();

  private PlainLeadingKernels() {}

  @Override
  public void test(int[] factors, short[] block, int axes, long[] near, int to) {
    short[][] sums = new short[QUERIES][ROWS];
    for (int axis = 0; axis < axes; axis++) {
      for (int query = 0; query < QUERIES; query++) {
        addProducts((short) factors[axis * QUERIES + query], block, axis * ROWS, sums[query]);
      }
    }
    for (int query = 0; query < QUERIES; query++) {
      short limit = (short) factors[axes * QUERIES + query];
      long bits = 0;
      for (int row = 0; row < ROWS; row++) {
        bits |= sums[query][row] <= limit ? 1L << row : 0;
      }
      near[to + query] = bits;
    }
  }

  private static void addProducts(short factor, short[] block, int from, short[] sums) {
    for (int row = 0; row < ROWS; row++) {
      sums[row] = (short) (sums[row] + factor * block[from + row]);
    }
  }

  @Override
  public void products(int[] queries, int[] codes, int words, int[] pairs, int count, int[] out) {
    for (int pair = 0; pair < count; pair++) {
      int query = pairs[pair] / ROWS * 2 * words;
      int row = pairs[pair] % ROWS * words;
      int sum = 0;
      for (int i = 0; i < words; i++) {
        int word = codes[row + i];
        int high = queries[query + i];
        int low = queries[query + words + i];
        sum += (word >> 24) * (high >> 16) + (byte) (word >> 8) * (short) high;
        sum += (byte) (word >> 16) * (low >> 16) + (byte) word * (short) low;
      }
      out[pair] = sum;
    }
  }
}
