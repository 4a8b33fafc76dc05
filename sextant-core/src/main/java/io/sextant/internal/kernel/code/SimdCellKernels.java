package io.sextant.internal.kernel.code;

import static io.sextant.internal.kernel.Lanes.BYTES;
import static io.sextant.internal.kernel.code.CellKernels.stored;
import static io.sextant.internal.storage.Column.ORDER;
import static jdk.incubator.vector.VectorOperators.B2I;
import static jdk.incubator.vector.VectorOperators.B2S;
import static jdk.incubator.vector.VectorOperators.LE;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.MAX;

import io.sextant.internal.kernel.Lanes;
import io.sextant.internal.storage.Column;
import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

public final class SimdCellKernels implements CellKernels {
  public static final CellKernels INSTANCE = new SimdCellKernels();

  private static final VectorSpecies<Short> SHORTS = Lanes.SHORTS;
  private static final VectorSpecies<Integer> INTS = Lanes.INTS;
  private static final VectorSpecies<Byte> HALF = bytes(Lanes.BITS / 2);
  // No vector is narrower than 64 bits, so at 128 bits half of this one goes unused.
  private static final VectorSpecies<Byte> QUARTER = bytes(Math.max(64, Lanes.BITS / 4));

  private SimdCellKernels() {}

  private static VectorSpecies<Byte> bytes(int bits) {
    return BYTES.withShape(VectorShape.forBitSize(bits));
  }

  @Override
  public void raise(Sweep sweep, int[] blocks, int from, int to, byte[] gaps) {
    MemorySegment lowCells = sweep.cells().gather(sweep.lowsAt(), blocks, from, to);
    MemorySegment highCells = sweep.cells().gather(sweep.highsAt(), blocks, from, to);
    ByteVector low = ByteVector.broadcast(BYTES, stored(sweep.low()));
    ByteVector high = ByteVector.broadcast(BYTES, stored(sweep.high()));
    // With the stored form's offset folded in, a difference wraps to the stored form of the gap.
    ByteVector shiftedLow = low.add(Byte.MIN_VALUE);
    ByteVector shiftedHigh = high.add(Byte.MIN_VALUE);
    for (int i = from; i < to; i++) {
      for (int part = 0; part < BLOCK; part += BYTES.length()) {
        int row = blocks[i] * BLOCK + part;
        ByteVector lows =
            ByteVector.fromMemorySegment(BYTES, lowCells, sweep.lowsAt() + row, ORDER);
        ByteVector highs =
            ByteVector.fromMemorySegment(BYTES, highCells, sweep.highsAt() + row, ORDER);
        ByteVector above = lows.max(high).sub(shiftedHigh);
        ByteVector below = shiftedLow.sub(highs.min(low));
        above.max(below).max(ByteVector.fromArray(BYTES, gaps, row)).intoArray(gaps, row);
      }
    }
  }

  @Override
  public long atMost(byte[] gaps, int block, int limit) {
    long near = 0;
    for (int part = 0; part < BLOCK; part += BYTES.length()) {
      ByteVector some = ByteVector.fromArray(BYTES, gaps, block * BLOCK + part);
      near |= some.compare(LE, stored(limit)).toLong() << part;
    }
    return near;
  }

  @Override
  public int fineGap(Column cells, long at, int pivots, short[] lows, short[] highs) {
    MemorySegment row = cells.slice(at, pivots);
    ShortVector gaps = ShortVector.zero(SHORTS);
    for (int pivot = 0; pivot < pivots; pivot += SHORTS.length()) {
      ByteVector bytes = ByteVector.fromMemorySegment(HALF, row, pivot, ORDER);
      ShortVector wide = (ShortVector) bytes.convertShape(B2S, SHORTS, 0);
      ShortVector fine = wide.sub((short) Byte.MIN_VALUE).lanewise(LSHL, FINE_BITS);
      ShortVector below = ShortVector.fromArray(SHORTS, lows, pivot).sub(fine);
      gaps = gaps.max(below.max(fine.sub(ShortVector.fromArray(SHORTS, highs, pivot))));
    }
    return gaps.reduceLanes(MAX);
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
    MemorySegment segment = cells.gather(starts, rows, 0, pivots);
    for (int pivot = 0; pivot < pivots; pivot += INTS.length()) {
      IntVector sum = IntVector.zero(INTS);
      IntVector square = sum;
      IntVector centre = IntVector.fromArray(INTS, centres, pivot);
      for (int row = 0; row < rows; row++) {
        ByteVector bytes =
            ByteVector.fromMemorySegment(QUARTER, segment, starts[row] + pivot, ORDER);
        IntVector cell = ((IntVector) bytes.convertShape(B2I, INTS, 0)).sub(Byte.MIN_VALUE);
        sum = sum.add(cell);
        IntVector excess = cell.sub(centre).abs().sub(free).max(0);
        square = square.add(excess.mul(excess));
      }
      sum.intoArray(sums, pivot);
      square.intoArray(squares, pivot);
    }
  }
}
