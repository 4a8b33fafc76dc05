package io.sextant.internal.kernel.code;

import static io.sextant.internal.kernel.Lanes.FLOATS;
import static io.sextant.internal.kernel.Lanes.INTS;
import static io.sextant.internal.kernel.Lanes.SHORTS;
import static io.sextant.internal.kernel.Lanes.multiplyAdd;
import static io.sextant.internal.storage.Column.ORDER;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LE;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;

import io.sextant.internal.storage.Column;
import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;

/**
 * The multiplying loops call no helpers: C2 stops inlining them in a method with this many vector
 * operations, and the vectors would then be boxed.
 */
final class SimdBlockKernels implements BlockKernels {
  static final BlockKernels INSTANCE = new SimdBlockKernels();

  private static final int WIDTH = SHORTS.length();
  private static final long VECTOR_BYTES = SHORTS.vectorByteSize();

  /** Bytes are taken apart in int lanes, whose shifts are cheaper in C2's code. */
  private static final int LOW_BYTES = 0x00FF00FF;

  private SimdBlockKernels() {}

  @Override
  public void multiplyOne(
      int[] factors, int from, Column blocks, long at, int pairs, short[] sums, int to) {
    for (int place = 0; place < ROWS; place += 4 * WIDTH) {
      oneQuery(factors, from, blocks, at + 2L * place, pairs, sums, to + place);
    }
  }

  /** Takes four vectors of rows where a block has them, so as to read memory in order. */
  private static void oneQuery(
      int[] factors, int from, Column blocks, long at, int pairs, short[] sums, int to) {
    MemorySegment words =
        blocks.slice(at, (pairs - 1L) * PAIR_BYTES + Math.min(PAIR_BYTES, 4 * VECTOR_BYTES));
    ShortVector a = ShortVector.zero(SHORTS);
    ShortVector b = a;
    ShortVector c = a;
    ShortVector d = a;
    int total = 0;
    for (int pair = 0; pair < pairs; pair++) {
      int first = factors[from + 2 * QUERIES * pair];
      int second = factors[from + 2 * QUERIES * pair + QUERIES];
      total += first + second;
      ShortVector low = IntVector.broadcast(INTS, first).reinterpretAsShorts();
      ShortVector high = IntVector.broadcast(INTS, second).reinterpretAsShorts();
      long line = (long) pair * PAIR_BYTES;
      IntVector x = IntVector.fromMemorySegment(INTS, words, line, ORDER);
      a = a.add(x.and(LOW_BYTES).reinterpretAsShorts().mul(low));
      a = a.add(x.lanewise(LSHR, 8).and(LOW_BYTES).reinterpretAsShorts().mul(high));
      x = IntVector.fromMemorySegment(INTS, words, line + VECTOR_BYTES, ORDER);
      b = b.add(x.and(LOW_BYTES).reinterpretAsShorts().mul(low));
      b = b.add(x.lanewise(LSHR, 8).and(LOW_BYTES).reinterpretAsShorts().mul(high));
      if (4 * WIDTH <= ROWS) {
        x = IntVector.fromMemorySegment(INTS, words, line + 2 * VECTOR_BYTES, ORDER);
        c = c.add(x.and(LOW_BYTES).reinterpretAsShorts().mul(low));
        c = c.add(x.lanewise(LSHR, 8).and(LOW_BYTES).reinterpretAsShorts().mul(high));
        x = IntVector.fromMemorySegment(INTS, words, line + 3 * VECTOR_BYTES, ORDER);
        d = d.add(x.and(LOW_BYTES).reinterpretAsShorts().mul(low));
        d = d.add(x.lanewise(LSHR, 8).and(LOW_BYTES).reinterpretAsShorts().mul(high));
      }
    }
    short offsets = (short) (OFFSET * total);
    a.sub(offsets).intoArray(sums, to);
    b.sub(offsets).intoArray(sums, to + WIDTH);
    if (4 * WIDTH <= ROWS) {
      c.sub(offsets).intoArray(sums, to + 2 * WIDTH);
      d.sub(offsets).intoArray(sums, to + 3 * WIDTH);
    }
  }

  @Override
  public void unpack(Column blocks, long at, int pairs, short[] codes) {
    MemorySegment words = blocks.slice(at, (long) pairs * PAIR_BYTES);
    for (int i = 0; i < pairs * ROWS; i += WIDTH) {
      IntVector both = IntVector.fromMemorySegment(INTS, words, 2L * i, ORDER);
      ShortVector first = both.and(LOW_BYTES).reinterpretAsShorts();
      ShortVector second = both.lanewise(LSHR, 8).and(LOW_BYTES).reinterpretAsShorts();
      int to = i + (i & -ROWS);
      first.sub((short) OFFSET).intoArray(codes, to);
      second.sub((short) OFFSET).intoArray(codes, to + ROWS);
    }
  }

  @Override
  public void multiplyGroup(
      int[] factors, int from, short[] codes, int axes, short[] sums, int to) {
    for (int place = 0; place < ROWS; place += 2 * WIDTH) {
      fourQueries(factors, from, codes, place, axes, sums, to + place);
    }
  }

  /** Eight sums, two vectors of rows and the factors fit the sixteen registers of AVX2. */
  private static void fourQueries(
      int[] factors, int from, short[] codes, int place, int axes, short[] sums, int to) {
    ShortVector a0 = ShortVector.zero(SHORTS);
    ShortVector a1 = a0;
    ShortVector b0 = a0;
    ShortVector b1 = a0;
    ShortVector c0 = a0;
    ShortVector c1 = a0;
    ShortVector d0 = a0;
    ShortVector d1 = a0;
    for (int axis = 0; axis < axes; axis++) {
      ShortVector x = ShortVector.fromArray(SHORTS, codes, place + axis * ROWS);
      ShortVector y = ShortVector.fromArray(SHORTS, codes, place + axis * ROWS + WIDTH);
      int i = from + axis * QUERIES;
      ShortVector a = IntVector.broadcast(INTS, factors[i]).reinterpretAsShorts();
      a0 = a0.add(x.mul(a));
      a1 = a1.add(y.mul(a));
      ShortVector b = IntVector.broadcast(INTS, factors[i + 1]).reinterpretAsShorts();
      b0 = b0.add(x.mul(b));
      b1 = b1.add(y.mul(b));
      ShortVector c = IntVector.broadcast(INTS, factors[i + 2]).reinterpretAsShorts();
      c0 = c0.add(x.mul(c));
      c1 = c1.add(y.mul(c));
      ShortVector d = IntVector.broadcast(INTS, factors[i + 3]).reinterpretAsShorts();
      d0 = d0.add(x.mul(d));
      d1 = d1.add(y.mul(d));
    }
    a0.intoArray(sums, to);
    a1.intoArray(sums, to + WIDTH);
    b0.intoArray(sums, to + ROWS);
    b1.intoArray(sums, to + ROWS + WIDTH);
    c0.intoArray(sums, to + 2 * ROWS);
    c1.intoArray(sums, to + 2 * ROWS + WIDTH);
    d0.intoArray(sums, to + 3 * ROWS);
    d1.intoArray(sums, to + 3 * ROWS + WIDTH);
  }

  @Override
  public long within(
      short[] sums, int from, float[] measures, float step, float square, float reach) {
    FloatVector steps = FloatVector.broadcast(FLOATS, -2 * step);
    FloatVector reaches = FloatVector.broadcast(FLOATS, -2 * reach);
    FloatVector limit = FloatVector.broadcast(FLOATS, reach * reach - square);
    long near = 0;
    for (int row = 0; row < ROWS / 2; row += WIDTH / 2) {
      IntVector both = ShortVector.fromArray(SHORTS, sums, from + 2 * row).reinterpretAsInts();
      IntVector low = both.lanewise(LSHL, Short.SIZE).lanewise(ASHR, Short.SIZE);
      IntVector high = both.lanewise(ASHR, Short.SIZE);
      for (int run = from + QUERIES * ROWS; run < sums.length; run += QUERIES * ROWS) {
        both = ShortVector.fromArray(SHORTS, sums, run + 2 * row).reinterpretAsInts();
        low = low.add(both.lanewise(LSHL, Short.SIZE).lanewise(ASHR, Short.SIZE));
        high = high.add(both.lanewise(ASHR, Short.SIZE));
      }
      int other = row + ROWS / 2;
      near |= test(low, measures, row, steps, reaches).compare(LE, limit).toLong() << row;
      near |= test(high, measures, other, steps, reaches).compare(LE, limit).toLong() << other;
    }
    return near;
  }

  private static FloatVector test(
      IntVector products, float[] measures, int row, FloatVector steps, FloatVector reaches) {
    FloatVector own =
        multiplyAdd(
            FloatVector.fromArray(FLOATS, measures, 2 * ROWS + row),
            reaches,
            FloatVector.fromArray(FLOATS, measures, ROWS + row));
    FloatVector scaled = FloatVector.fromArray(FLOATS, measures, row).mul(steps);
    return multiplyAdd((FloatVector) products.convert(I2F, 0), scaled, own);
  }
}
