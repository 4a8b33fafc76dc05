package io.sextant.internal.kernel.code;

import static io.sextant.internal.kernel.Lanes.FLOATS;
import static io.sextant.internal.kernel.Lanes.INTS;
import static io.sextant.internal.kernel.Lanes.SHORTS;
import static io.sextant.internal.kernel.Lanes.multiplyAdd;
import static io.sextant.internal.kernel.code.BlockKernels.QUERIES;
import static io.sextant.internal.kernel.code.BlockKernels.ROWS;
import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LE;
import static jdk.incubator.vector.VectorOperators.LSHL;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;

/** These read arrays, since loops over a memory segment compile to three times the code. */
final class SimdLeadingKernels implements LeadingKernels {
  static final LeadingKernels INSTANCE = new SimdLeadingKernels();

  private static final int WIDTH = SHORTS.length();

  private SimdLeadingKernels() {}

  @Override
  public void test(int[] factors, short[] block, int axes, long[] near, int to) {
    near[to] = near[to + 1] = near[to + 2] = near[to + 3] = 0;
    for (int row = 0; row < ROWS; row += 2 * WIDTH) {
      twoVectors(factors, block, row, axes, near, to);
    }
  }

  /** Eight sums, two vectors of rows and the factors fit the sixteen registers of AVX2. */
  private static void twoVectors(
      int[] factors, short[] block, int row, int axes, long[] near, int to) {
    ShortVector a0 = ShortVector.zero(SHORTS);
    ShortVector a1 = a0;
    ShortVector b0 = a0;
    ShortVector b1 = a0;
    ShortVector c0 = a0;
    ShortVector c1 = a0;
    ShortVector d0 = a0;
    ShortVector d1 = a0;
    for (int axis = 0; axis < axes; axis++) {
      ShortVector x = ShortVector.fromArray(SHORTS, block, axis * ROWS + row);
      ShortVector y = ShortVector.fromArray(SHORTS, block, axis * ROWS + row + WIDTH);
      ShortVector a = repeated(factors[axis * QUERIES]);
      a0 = a0.add(x.mul(a));
      a1 = a1.add(y.mul(a));
      ShortVector b = repeated(factors[axis * QUERIES + 1]);
      b0 = b0.add(x.mul(b));
      b1 = b1.add(y.mul(b));
      ShortVector c = repeated(factors[axis * QUERIES + 2]);
      c0 = c0.add(x.mul(c));
      c1 = c1.add(y.mul(c));
      ShortVector d = repeated(factors[axis * QUERIES + 3]);
      d0 = d0.add(x.mul(d));
      d1 = d1.add(y.mul(d));
    }
    int limits = axes * QUERIES;
    near[to] |= atMost(a0, a1, factors[limits]) << row;
    near[to + 1] |= atMost(b0, b1, factors[limits + 1]) << row;
    near[to + 2] |= atMost(c0, c1, factors[limits + 2]) << row;
    near[to + 3] |= atMost(d0, d1, factors[limits + 3]) << row;
  }

  private static ShortVector repeated(int factor) {
    return IntVector.broadcast(INTS, factor).reinterpretAsShorts();
  }

  private static long atMost(ShortVector low, ShortVector high, int limit) {
    ShortVector limits = repeated(limit);
    return low.compare(LE, limits).toLong() | high.compare(LE, limits).toLong() << WIDTH;
  }

  @Override
  public float square(float[] point, int[] codes, int from, float step) {
    int words = point.length / Integer.BYTES;
    FloatVector steps = FloatVector.broadcast(FLOATS, -step);
    FloatVector a = FloatVector.zero(FLOATS);
    FloatVector b = a;
    FloatVector c = a;
    FloatVector d = a;
    for (int i = 0; i < words; i += FLOATS.length()) {
      IntVector x = IntVector.fromArray(INTS, codes, from + i);
      FloatVector gap = gap(x, steps, point, i);
      a = multiplyAdd(gap, gap, a);
      gap = gap(x.lanewise(LSHL, 8), steps, point, i + words);
      b = multiplyAdd(gap, gap, b);
      gap = gap(x.lanewise(LSHL, 16), steps, point, i + 2 * words);
      c = multiplyAdd(gap, gap, c);
      gap = gap(x.lanewise(LSHL, 24), steps, point, i + 3 * words);
      d = multiplyAdd(gap, gap, d);
    }
    return a.add(b).add(c.add(d)).reduceLanes(ADD);
  }

  private static FloatVector gap(IntVector highBytes, FloatVector steps, float[] point, int from) {
    FloatVector codes = (FloatVector) highBytes.lanewise(ASHR, 24).convert(I2F, 0);
    return multiplyAdd(codes, steps, FloatVector.fromArray(FLOATS, point, from));
  }
}
