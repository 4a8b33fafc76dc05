package io.sextant.internal.kernel.code;

import io.sextant.internal.storage.Column;
import java.util.Arrays;

final class PlainBlockKernels implements BlockKernels {
  static final BlockKernels INSTANCE = new PlainBlockKernels();

  private PlainBlockKernels() {}

  @Override
  public void multiplyOne(
      int[] factors, int from, Column blocks, long at, int pairs, short[] sums, int to) {
    short[] codes = new short[2 * ROWS];
    Arrays.fill(sums, to, to + ROWS, (short) 0);
    for (int pair = 0; pair < pairs; pair++) {
      unpack(blocks, at + (long) pair * PAIR_BYTES, 1, codes);
      addProducts(factors, from + 2 * pair * QUERIES, codes, 2, sums, to);
    }
  }

  @Override
  public void unpack(Column blocks, long at, int pairs, short[] codes) {
    for (int pair = 0; pair < pairs; pair++) {
      for (int place = 0; place < ROWS; place++) {
        short word = blocks.getShort(at + (long) pair * PAIR_BYTES + (long) place * Short.BYTES);
        codes[2 * pair * ROWS + place] = (short) ((word & 0xFF) - OFFSET);
        codes[(2 * pair + 1) * ROWS + place] = (short) ((word >> Byte.SIZE & 0xFF) - OFFSET);
      }
    }
  }

  @Override
  public void multiplyGroup(
      int[] factors, int from, short[] codes, int axes, short[] sums, int to) {
    Arrays.fill(sums, to, to + QUERIES * ROWS, (short) 0);
    for (int query = 0; query < QUERIES; query++) {
      addProducts(factors, from + query, codes, axes, sums, to + query * ROWS);
    }
  }

  private static void addProducts(
      int[] factors, int from, short[] codes, int axes, short[] sums, int to) {
    for (int axis = 0; axis < axes; axis++) {
      short factor = (short) factors[from + axis * QUERIES];
      for (int place = 0; place < ROWS; place++) {
        sums[to + place] = (short) (sums[to + place] + factor * codes[axis * ROWS + place]);
      }
    }
  }

  @Override
  public long within(
      short[] sums, int from, float[] measures, float step, float square, float reach) {
    long near = 0;
    for (int row = 0; row < ROWS; row++) {
      float cross = BlockKernels.product(sums, from, row) * measures[row] * (-2 * step);
      float own = measures[ROWS + row] - 2 * reach * measures[2 * ROWS + row];
      near |= cross + own <= reach * reach - square ? 1L << row : 0;
    }
    return near;
  }
}
