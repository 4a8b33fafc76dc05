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
  public float square(float[] point, int[] codes, int from, float step) {
    int words = point.length / Integer.BYTES;
    double sum = 0;
    for (int i = 0; i < words; i++) {
      int word = codes[from + i];
      for (int axis = i; axis < point.length; axis += words, word <<= Byte.SIZE) {
        double gap = (word >> 24) * step - point[axis];
        sum += gap * gap;
      }
    }
    return (float) sum;
  }
}
