package io.sextant.internal.kernel.vector;

import static io.sextant.internal.kernel.Lanes.DOUBLES;
import static io.sextant.internal.kernel.vector.PlainBoundKernels.BIAS;
import static io.sextant.internal.kernel.vector.PlainBoundKernels.EIGHTH;
import static io.sextant.internal.kernel.vector.PlainBoundKernels.FIXED;
import static io.sextant.internal.kernel.vector.PlainBoundKernels.FIXED_BITS;
import static io.sextant.internal.kernel.vector.PlainBoundKernels.THIRTY_SECOND;
import static io.sextant.internal.kernel.vector.PlainBoundKernels.TOP_EXPONENT;
import static io.sextant.internal.kernel.vector.PlainBoundKernels.WHOLE_BITS;
import static io.sextant.internal.kernel.vector.SimdDistanceKernels.STRETCH;
import static io.sextant.internal.kernel.vector.SimdDistanceKernels.bytes;
import static io.sextant.internal.kernel.vector.SimdDistanceKernels.doubles;
import static io.sextant.internal.kernel.vector.SimdDistanceKernels.floats;
import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.LT;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;

final class SimdBoundKernels implements BoundKernels {
  static final BoundKernels INSTANCE = new SimdBoundKernels();

  private static final int WIDTH = DOUBLES.length();

  private SimdBoundKernels() {}

  @Override
  public double powers(double p, double[] query, Reals rows, long at, double scale, double most) {
    DoubleVector sums = DoubleVector.zero(DOUBLES);
    MemorySegment numbers = rows.slice(at, query.length);
    int size = rows.size();
    int whole = DOUBLES.loopBound(query.length);
    for (int i = 0; i < whole; i += WIDTH) {
      DoubleVector row =
          size == 8
              ? doubles(numbers, i)
              : size == 4 ? floats(numbers, i) : bytes(numbers, i, rows);
      DoubleVector gap = DoubleVector.fromArray(DOUBLES, query, i).sub(row);
      LongVector bits = gap.mul(scale).abs().reinterpretAsLongs().lanewise(LSHR, WHOLE_BITS);
      DoubleVector log = bits.or(FIXED_BITS).reinterpretAsDoubles().sub(FIXED + BIAS);
      DoubleVector exponent = log.mul(p).add(BIAS);
      exponent = exponent.blend(0.0, exponent.compare(LT, 0.0));
      exponent = exponent.blend(TOP_EXPONENT, exponent.compare(GT, TOP_EXPONENT));
      LongVector power = exponent.add(FIXED).reinterpretAsLongs().lanewise(LSHL, WHOLE_BITS);
      sums = sums.add(power.reinterpretAsDoubles());
      if (((i + WIDTH) & STRETCH) == 0 && sums.reduceLanes(ADD) > most) {
        return sums.reduceLanes(ADD);
      }
    }
    return sums.reduceLanes(ADD) + PlainBoundKernels.powers(p, query, whole, rows, at, scale);
  }

  @Override
  public double divergence(double[] query, Reals rows, long at, double scale, double most) {
    DoubleVector sums = DoubleVector.zero(DOUBLES);
    MemorySegment numbers = rows.slice(at, query.length);
    int size = rows.size();
    int whole = DOUBLES.loopBound(query.length);
    for (int i = 0; i < whole; i += WIDTH) {
      DoubleVector row =
          size == 8
              ? doubles(numbers, i)
              : size == 4 ? floats(numbers, i) : bytes(numbers, i, rows);
      DoubleVector given = DoubleVector.fromArray(DOUBLES, query, i);
      DoubleVector share = row.mul(scale);
      DoubleVector both = given.add(share);
      DoubleVector ratio = given.sub(share).div(both.add(Double.MIN_NORMAL));
      DoubleVector s = ratio.mul(ratio);
      DoubleVector s2 = s.mul(s);
      DoubleVector s4 = s2.mul(s2);
      DoubleVector s8 = s4.mul(s4);
      DoubleVector s16 = s8.mul(s8);
      DoubleVector first = s.mul(1.0 / 28).add(1.0 / 15).mul(s).add(1.0 / 6).mul(s2).add(s);
      DoubleVector later = s8.mul(EIGHTH).add(s16.mul(s16).mul(THIRTY_SECOND));
      sums = sums.add(both.mul(first.add(later)));
      if (((i + WIDTH) & STRETCH) == 0 && sums.reduceLanes(ADD) > most) {
        return sums.reduceLanes(ADD);
      }
    }
    return sums.reduceLanes(ADD) + PlainBoundKernels.divergence(query, whole, rows, at, scale);
  }
}
