package io.sextant.internal.kernel.vector;

import static io.sextant.internal.kernel.Lanes.BYTES;
import static io.sextant.internal.kernel.Lanes.DOUBLES;
import static io.sextant.internal.kernel.Lanes.FLOATS;
import static io.sextant.internal.kernel.Lanes.SHORTS;
import static io.sextant.internal.storage.Column.ORDER;
import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LSHR;

import io.sextant.internal.kernel.vector.DistanceKernels.Norm;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.ShortVector;

/**
 * The query is rounded to the rows' type, and the limit grows by the norm of that rounding. A gap
 * counts only if it is above its position's <i>threshold</i>. That is 0 for a sum, and the limit
 * for the greatest gap, so one loop serves both norms. Past a row's end no gap reaches the
 * threshold.
 */
final class SimdSieveKernels implements SieveKernels {
  static final SieveKernels INSTANCE = new SimdSieveKernels();

  /** The bytes between checks of the sum so far. So many gaps of bytes add up within 16 bits. */
  private static final int STRETCH = 256;

  /** Sifts up to 64 rows that start at {@code at}. */
  private interface Word {
    long sift(long at, int count);
  }

  private SimdSieveKernels() {}

  @Override
  public void sift(
      Norm norm, double[] query, Reals rows, long at, int count, double limit, long[] out) {
    double[] rounded = new double[query.length];
    Arrays.setAll(rounded, i -> nearest(query[i], rows));
    // Each gap and each addition errs by at most 2^-24 of its result.
    double most =
        (limit + DistanceKernels.sum(norm, query, rounded)) * (1 + (query.length + 4) * 0x1p-23);
    Word word =
        switch (rows.size()) {
          case Byte.BYTES -> inBytes(norm, rounded, rows, (long) most);
          case Float.BYTES -> inFloats(norm, rounded, rows, Math.nextUp((float) most));
          default -> inDoubles(norm, rounded, rows, most);
        };
    long rowBytes = (long) query.length * rows.size();
    for (int row = 0; row < count; row += Long.SIZE) {
      out[row / Long.SIZE] = word.sift(at + row * rowBytes, Math.min(Long.SIZE, count - row));
    }
  }

  private static double nearest(double value, Reals rows) {
    return switch (rows.size()) {
      case Byte.BYTES ->
          rows.offset() + Math.clamp(Math.round(value - rows.offset()), -128, Byte.MAX_VALUE);
      case Float.BYTES -> (float) value;
      default -> value;
    };
  }

  private static int padded(int length, int lanes) {
    return Math.ceilDiv(length, lanes) * lanes;
  }

  private static Word inBytes(Norm norm, double[] rounded, Reals rows, long most) {
    int length = rounded.length;
    byte[] query = new byte[padded(length, BYTES.length())];
    // Gaps run to 255, so they and their thresholds are kept 128 less, where signed order holds.
    byte[] thresholds = new byte[query.length];
    Arrays.fill(thresholds, Byte.MAX_VALUE);
    for (int i = 0; i < length; i++) {
      query[i] = (byte) (rounded[i] - rows.offset());
      thresholds[i] = (byte) ((norm.isMax() ? Math.min(most, 255) : 0) - 128);
    }
    long excess = norm.isMax() ? 0 : most;
    return (at, count) -> bytes(query, thresholds, length, rows, at, count, excess);
  }

  private static Word inFloats(Norm norm, double[] rounded, Reals rows, float most) {
    int length = rounded.length;
    float[] query = new float[padded(length, FLOATS.length())];
    float[] thresholds = new float[query.length];
    Arrays.fill(thresholds, Float.POSITIVE_INFINITY);
    for (int i = 0; i < length; i++) {
      query[i] = (float) rounded[i];
      thresholds[i] = norm.isMax() ? most : 0;
    }
    return (at, count) -> floats(query, thresholds, length, rows, at, count, most);
  }

  private static Word inDoubles(Norm norm, double[] rounded, Reals rows, double most) {
    int length = rounded.length;
    double[] query = Arrays.copyOf(rounded, padded(length, DOUBLES.length()));
    double[] thresholds = new double[query.length];
    Arrays.fill(thresholds, Double.POSITIVE_INFINITY);
    Arrays.fill(thresholds, 0, length, norm.isMax() ? most : 0);
    return (at, count) -> doubles(query, thresholds, length, rows, at, count, most);
  }

  /** Sums by how much the gaps exceed their thresholds. */
  private static long bytes(
      byte[] query, byte[] thresholds, int length, Reals rows, long at, int count, long most) {
    MemorySegment run = rows.slice(at, count * length);
    long near = 0;
    for (int row = 0; row < count; row++) {
      long start = (long) row * length;
      long sum = 0;
      for (int from = 0; from < query.length && sum <= most; from += STRETCH) {
        ShortVector sums = ShortVector.zero(SHORTS);
        for (int i = from, to = Math.min(query.length, from + STRETCH);
            i < to;
            i += BYTES.length()) {
          ByteVector a = ByteVector.fromArray(BYTES, query, i);
          ByteVector b = ByteVector.fromMemorySegment(BYTES, run, start + i, ORDER);
          ByteVector threshold = ByteVector.fromArray(BYTES, thresholds, i);
          ByteVector gap = a.max(b).sub(a.min(b)).add(Byte.MIN_VALUE);
          ShortVector pairs = gap.max(threshold).sub(threshold).reinterpretAsShorts();
          sums = sums.add(pairs.and((short) 0xFF).add(pairs.lanewise(LSHR, 8)));
        }
        sum += Short.toUnsignedInt(sums.reduceLanes(ADD));
      }
      near |= (sum > most ? 0L : 1L) << row;
    }
    return near;
  }

  private static long floats(
      float[] query, float[] thresholds, int length, Reals rows, long at, int count, float most) {
    MemorySegment run = rows.slice(at, count * length);
    int stretch = STRETCH / Float.BYTES;
    long near = 0;
    for (int row = 0; row < count; row++) {
      long start = (long) row * length;
      float sum = 0;
      for (int from = 0; from < query.length && sum <= most; from += stretch) {
        FloatVector zero = FloatVector.zero(FLOATS);
        FloatVector sums = zero;
        for (int i = from, to = Math.min(query.length, from + stretch);
            i < to;
            i += FLOATS.length()) {
          FloatVector b =
              FloatVector.fromMemorySegment(FLOATS, run, (start + i) * Float.BYTES, ORDER);
          FloatVector gap = FloatVector.fromArray(FLOATS, query, i).sub(b).abs();
          sums =
              sums.add(
                  zero.blend(gap, gap.compare(GT, FloatVector.fromArray(FLOATS, thresholds, i))));
        }
        sum += sums.reduceLanes(ADD);
      }
      near |= (sum > most ? 0L : 1L) << row;
    }
    return near;
  }

  private static long doubles(
      double[] query,
      double[] thresholds,
      int length,
      Reals rows,
      long at,
      int count,
      double most) {
    MemorySegment run = rows.slice(at, count * length);
    int stretch = STRETCH / Double.BYTES;
    long near = 0;
    for (int row = 0; row < count; row++) {
      int start = row * length;
      double sum = 0;
      for (int from = 0; from < query.length && sum <= most; from += stretch) {
        DoubleVector zero = DoubleVector.zero(DOUBLES);
        DoubleVector sums = zero;
        for (int i = from, to = Math.min(query.length, from + stretch);
            i < to;
            i += DOUBLES.length()) {
          DoubleVector b = SimdDistanceKernels.doubles(run, start + i);
          DoubleVector gap = DoubleVector.fromArray(DOUBLES, query, i).sub(b).abs();
          sums =
              sums.add(
                  zero.blend(gap, gap.compare(GT, DoubleVector.fromArray(DOUBLES, thresholds, i))));
        }
        sum += sums.reduceLanes(ADD);
      }
      near |= (sum > most ? 0L : 1L) << row;
    }
    return near;
  }
}
