package io.sextant.internal.kernel.vector;

import static io.sextant.internal.kernel.Lanes.BYTES;
import static io.sextant.internal.kernel.Lanes.DOUBLES;
import static io.sextant.internal.kernel.Lanes.INTS;
import static io.sextant.internal.kernel.Lanes.SHORTS;
import static io.sextant.internal.storage.Column.ORDER;
import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.B2D;
import static jdk.incubator.vector.VectorOperators.F2D;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.MAX;

import io.sextant.internal.kernel.Lanes;
import io.sextant.internal.storage.Column;
import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

public final class SimdDistanceKernels implements DistanceKernels {
  public static final DistanceKernels INSTANCE = new SimdDistanceKernels();

  private static final int WIDTH = DOUBLES.length();
  private static final VectorSpecies<Float> HALF_FLOATS =
      FloatVector.SPECIES_128.withShape(VectorShape.forBitSize(Lanes.BITS / 2));

  /** The numbers between checks of the sum so far, less one. */
  static final int STRETCH = 63;

  /** The bytes between checks of the sum so far. Their differences add up within 16 bits. */
  private static final int BYTE_STRETCH = 256;

  private SimdDistanceKernels() {}

  @Override
  public double sumTo(Norm norm, double[] query, Reals rows, long at, double most) {
    return norm.isMax() ? greatestGap(query, rows, at, most) : sum(norm, query, rows, at, most);
  }

  @Override
  public long sumToBytes(Norm norm, byte[] query, Column rows, long at, long most) {
    int whole = BYTES.loopBound(query.length);
    long sum = 0;
    for (int from = 0; from < whole; from += BYTE_STRETCH) {
      int to = Math.min(whole, from + BYTE_STRETCH);
      sum =
          switch (norm.power()) {
            case 1 -> sum + gapsToBytes(query, from, to, rows, at);
            case 2 -> sum + squaresToBytes(query, from, to, rows, at);
            default -> Math.max(sum, greatestToBytes(query, from, to, rows, at));
          };
      if (sum > most) {
        return sum;
      }
    }
    long rest = PlainDistanceKernels.sumToBytes(norm, query, whole, rows, at);
    return norm.isMax() ? Math.max(sum, rest) : sum + rest;
  }

  private static int greatestToBytes(byte[] query, int from, int to, Column rows, long at) {
    MemorySegment row = rows.slice(at, query.length);
    // Gaps run to 255, so they are kept 128 less, where signed order holds.
    ByteVector greatest = ByteVector.broadcast(BYTES, Byte.MIN_VALUE);
    for (int i = from; i < to; i += BYTES.length()) {
      ByteVector a = ByteVector.fromArray(BYTES, query, i);
      ByteVector b = ByteVector.fromMemorySegment(BYTES, row, i, ORDER);
      greatest = greatest.max(a.max(b).sub(a.min(b)).add(Byte.MIN_VALUE));
    }
    return greatest.reduceLanes(MAX) - Byte.MIN_VALUE;
  }

  private static int gapsToBytes(byte[] query, int from, int to, Column rows, long at) {
    MemorySegment row = rows.slice(at, query.length);
    ShortVector sums = ShortVector.zero(SHORTS);
    for (int i = from; i < to; i += BYTES.length()) {
      ByteVector a = ByteVector.fromArray(BYTES, query, i);
      ByteVector b = ByteVector.fromMemorySegment(BYTES, row, i, ORDER);
      ShortVector gaps = a.max(b).sub(a.min(b)).reinterpretAsShorts();
      sums = sums.add(gaps.and((short) 0xFF).add(gaps.lanewise(LSHR, 8)));
    }
    return Short.toUnsignedInt(sums.reduceLanes(ADD));
  }

  private static int squaresToBytes(byte[] query, int from, int to, Column rows, long at) {
    MemorySegment row = rows.slice(at, query.length);
    IntVector sums = IntVector.zero(INTS);
    for (int i = from; i < to; i += BYTES.length()) {
      ByteVector a = ByteVector.fromArray(BYTES, query, i);
      ByteVector b = ByteVector.fromMemorySegment(BYTES, row, i, ORDER);
      // Lanes are widened in place, by masks and shifts, since their order does not matter.
      ShortVector gaps = a.max(b).sub(a.min(b)).reinterpretAsShorts();
      ShortVector low = gaps.and((short) 0xFF);
      ShortVector high = gaps.lanewise(LSHR, 8);
      IntVector lows = low.mul(low).reinterpretAsInts();
      IntVector highs = high.mul(high).reinterpretAsInts();
      IntVector first = lows.and(0xFFFF).add(lows.lanewise(LSHR, 16));
      IntVector second = highs.and(0xFFFF).add(highs.lanewise(LSHR, 16));
      sums = sums.add(first.add(second));
    }
    return sums.reduceLanes(ADD);
  }

  private static double greatestGap(double[] query, Reals rows, long at, double most) {
    DoubleVector greatest = DoubleVector.zero(DOUBLES);
    MemorySegment numbers = rows.slice(at, query.length);
    int size = rows.size();
    int whole = DOUBLES.loopBound(query.length);
    for (int i = 0; i < whole; i += WIDTH) {
      DoubleVector row =
          size == 8
              ? doubles(numbers, i)
              : size == 4 ? floats(numbers, i) : bytes(numbers, i, rows);
      DoubleVector gap = DoubleVector.fromArray(DOUBLES, query, i).sub(row).abs();
      if (gap.compare(GT, most).anyTrue()) {
        return gap.reduceLanes(MAX);
      }
      greatest = greatest.blend(gap, gap.compare(GT, greatest));
    }
    double rest = PlainDistanceKernels.greatestGap(query, i -> rows.get(at, i), whole);
    return Math.max(greatest.reduceLanes(MAX), rest);
  }

  /**
   * Holds the eight sums in one, two or four vectors, which take turns; the JIT drops those that
   * are unused. After each eight numbers they are back in place.
   */
  private static double sum(Norm norm, double[] query, Reals rows, long at, double most) {
    DoubleVector a = DoubleVector.zero(DOUBLES);
    DoubleVector b = a;
    DoubleVector c = a;
    DoubleVector d = a;
    int power = norm.power();
    MemorySegment numbers = rows.slice(at, query.length);
    int size = rows.size();
    int whole = query.length & -SUMS;
    for (int i = 0; i < whole; i += WIDTH) {
      DoubleVector row =
          size == 8
              ? doubles(numbers, i)
              : size == 4 ? floats(numbers, i) : bytes(numbers, i, rows);
      DoubleVector given = DoubleVector.fromArray(DOUBLES, query, i);
      DoubleVector gap = given.sub(row).abs();
      DoubleVector term = power == 0 ? given.mul(row) : power == 1 ? gap : gap.mul(gap);
      if (power > 2) {
        for (int bit = Integer.highestOneBit(power) >> 1; ; bit >>= 1, term = term.mul(term)) {
          term = (power & bit) == 0 ? term : term.mul(gap);
          if (bit == 1) {
            break;
          }
        }
      }
      DoubleVector latest = a.add(term);
      a = WIDTH == 8 ? latest : WIDTH == 4 ? b : c;
      if (WIDTH == 4) {
        b = latest;
      } else if (WIDTH == 2) {
        c = b;
        b = d;
        d = latest;
      }
      if (((i + WIDTH) & STRETCH) == 0) {
        double soFar = (WIDTH == 2 ? a.add(b).add(c.add(d)) : a.add(b)).reduceLanes(ADD);
        if (soFar > most) {
          return soFar;
        }
      }
    }
    double s0 = a.lane(0);
    double s1 = a.lane(1);
    double s2 = WIDTH == 2 ? c.lane(0) : a.lane(2);
    double s3 = WIDTH == 2 ? c.lane(1) : a.lane(3);
    double s4 = WIDTH <= 4 ? b.lane(0) : a.lane(4);
    double s5 = WIDTH <= 4 ? b.lane(1) : a.lane(5);
    double s6 = WIDTH == 2 ? d.lane(0) : WIDTH == 4 ? b.lane(2) : a.lane(6);
    double s7 = WIDTH == 2 ? d.lane(1) : WIDTH == 4 ? b.lane(3) : a.lane(7);
    for (int i = whole; i < query.length; i++) {
      double term = norm.term(query[i], rows.get(at, i));
      switch (i - whole) {
        case 0 -> s0 += term;
        case 1 -> s1 += term;
        case 2 -> s2 += term;
        case 3 -> s3 += term;
        case 4 -> s4 += term;
        case 5 -> s5 += term;
        default -> s6 += term;
      }
    }
    return ((s0 + s4) + (s2 + s6)) + ((s1 + s5) + (s3 + s7));
  }

  // Each kernel chooses among these three itself. A helper that did would grow too large to be
  // inlined once it had met all three, and every vector would then be boxed.

  static DoubleVector doubles(MemorySegment numbers, int i) {
    return DoubleVector.fromMemorySegment(DOUBLES, numbers, 8L * i, ORDER);
  }

  static DoubleVector floats(MemorySegment numbers, int i) {
    return (DoubleVector)
        FloatVector.fromMemorySegment(HALF_FLOATS, numbers, 4L * i, ORDER)
            .convertShape(F2D, DOUBLES, 0);
  }

  static DoubleVector bytes(MemorySegment numbers, int i, Reals rows) {
    ByteVector eight = ByteVector.fromMemorySegment(ByteVector.SPECIES_64, numbers, i, ORDER);
    return ((DoubleVector) eight.convertShape(B2D, DOUBLES, 0)).add((double) rows.offset());
  }
}
