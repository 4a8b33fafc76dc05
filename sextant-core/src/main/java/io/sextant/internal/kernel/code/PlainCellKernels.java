package io.sextant.internal.kernel.code;

import static io.sextant.internal.kernel.code.CellKernels.stored;
import static io.sextant.internal.kernel.code.CellKernels.value;

import io.sextant.internal.storage.Column;
import java.util.Arrays;

public final class PlainCellKernels implements CellKernels {
  public static final CellKernels INSTANCE = new PlainCellKernels();

  private PlainCellKernels() {}

  @Override
  public void raise(Sweep sweep, int[] blocks, int from, int to, byte[] gaps) {
    for (int i = from; i < to; i++) {
      for (int row = blocks[i] * BLOCK; row < (blocks[i] + 1) * BLOCK; row++) {
        int above = value(sweep.cells().getByte(sweep.lowsAt() + row)) - sweep.high();
        int below = sweep.low() - value(sweep.cells().getByte(sweep.highsAt() + row));
        gaps[row] = stored(Math.max(value(gaps[row]), Math.max(above, below)));
      }
    }
  }

  @Override
  public long atMost(byte[] gaps, int block, int limit) {
    long near = 0;
    for (int i = 0; i < BLOCK; i++) {
      near |= value(gaps[block * BLOCK + i]) <= limit ? 1L << i : 0;
    }
    return near;
  }

  @Override
  public int fineGap(Column cells, long at, int pivots, short[] lows, short[] highs) {
    int gap = 0;
    for (int pivot = 0; pivot < pivots; pivot++) {
      int fine = value(cells.getByte(at + pivot)) << FINE_BITS;
      gap = Math.max(gap, Math.max(lows[pivot] - fine, fine - highs[pivot]));
    }
    return gap;
  }

  @Override
  public void moments(
      Column cells,
      long[] starts,
      int rows,
      int pivots,
      int[] centres,
      int free,
      int[] sums,
      int[] squares) {
    Arrays.fill(sums, 0);
    Arrays.fill(squares, 0);
    for (int row = 0; row < rows; row++) {
      for (int pivot = 0; pivot < pivots; pivot++) {
        int cell = value(cells.getByte(starts[row] + pivot));
        sums[pivot] += cell;
        int excess = Math.max(0, Math.abs(cell - centres[pivot]) - free);
        squares[pivot] += excess * excess;
      }
    }
  }
}
