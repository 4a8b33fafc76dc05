package io.sextant.internal.kernel.code;

import static io.sextant.internal.kernel.Lanes.INTS;
import static io.sextant.internal.kernel.Lanes.SHORTS;
import static io.sextant.internal.kernel.code.BlockKernels.QUERIES;
import static io.sextant.internal.kernel.code.BlockKernels.ROWS;
import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.LE;
import static jdk.incubator.vector.VectorOperators.LSHL;

import java.util.Arrays;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;

/** These read arrays, since loops over a memory segment compile to three times the code. */
final class SimdLeadingKernels implements LeadingKernels {
  static final LeadingKernels INSTANCE = new SimdLeadingKernels();

  private static final int WIDTH = SHORTS.length();
  private static final int STRIDE = Math.max(GROUP_STRIDE, INTS.length());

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
  public void products(int[] queries, int[] codes, int words, int[] pairs, int count, int[] out) {
    Arrays.fill(out, 0, count, 0);
    // A stride that the JIT cannot foresee keeps it from splitting so short a loop in three.
    int stride = Math.min(STRIDE, words);
    for (int first = 0; first < STRIDE; first += INTS.length()) {
      for (int pair = 0; pair < count; pair += 2) {
        twoProducts(queries, codes, words, first, stride, pairs, pair, out);
      }
    }
  }

  private static void twoProducts(
      int[] queries,
      int[] codes,
      int words,
      int first,
      int stride,
      int[] pairs,
      int at,
      int[] out) {
    int queryA = pairs[at] / ROWS * 2 * words;
    int rowA = pairs[at] % ROWS * words;
    int queryB = pairs[at + 1] / ROWS * 2 * words;
    int rowB = pairs[at + 1] % ROWS * words;
    ShortVector highA = ShortVector.zero(SHORTS);
    ShortVector lowA = highA;
    ShortVector highB = highA;
    ShortVector lowB = highA;
    for (int i = first; i < words; i += stride) {
      ShortVector a = shorts(codes, rowA + i);
      highA = highA.add(a.lanewise(ASHR, 8).mul(shorts(queries, queryA + i)));
      lowA =
          lowA.add(a.lanewise(LSHL, 8).lanewise(ASHR, 8).mul(shorts(queries, queryA + words + i)));
      ShortVector b = shorts(codes, rowB + i);
      highB = highB.add(b.lanewise(ASHR, 8).mul(shorts(queries, queryB + i)));
      lowB =
          lowB.add(b.lanewise(LSHL, 8).lanewise(ASHR, 8).mul(shorts(queries, queryB + words + i)));
    }
    out[at] +=
        widened(highA.reinterpretAsInts()).add(widened(lowA.reinterpretAsInts())).reduceLanes(ADD);
    out[at + 1] +=
        widened(highB.reinterpretAsInts()).add(widened(lowB.reinterpretAsInts())).reduceLanes(ADD);
  }

  private static ShortVector shorts(int[] words, int from) {
    return IntVector.fromArray(INTS, words, from).reinterpretAsShorts();
  }

  /** Adds each int's two shorts. */
  private static IntVector widened(IntVector pairs) {
    return pairs.lanewise(LSHL, 16).lanewise(ASHR, 16).add(pairs.lanewise(ASHR, 16));
  }
}
