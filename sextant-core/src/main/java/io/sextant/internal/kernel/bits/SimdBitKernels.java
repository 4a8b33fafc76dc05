package io.sextant.internal.kernel.bits;

import static io.sextant.internal.kernel.Lanes.LONGS;
import static io.sextant.internal.storage.Column.ORDER;
import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.BIT_COUNT;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.XOR;

import io.sextant.internal.storage.Column;
import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.LongVector;

final class SimdBitKernels implements BitKernels {
  static final BitKernels INSTANCE = new SimdBitKernels();

  /** On shorter strings, adding up the lanes costs more than SIMD saves. */
  private static final int FEWEST_WORDS = 16;

  private SimdBitKernels() {}

  @Override
  public long differingAndEither(Column column, long at, long[] query) {
    if (query.length < FEWEST_WORDS) {
      return PlainBitKernels.differingAndEither(column, at, query, 0);
    }
    MemorySegment words = column.gather(at, query.length * 8L);
    LongVector differing = LongVector.zero(LONGS);
    LongVector either = differing;
    int end = LONGS.loopBound(query.length);
    for (int i = 0; i < end; i += LONGS.length()) {
      LongVector own = LongVector.fromMemorySegment(LONGS, words, at + i * 8L, ORDER);
      LongVector other = LongVector.fromArray(LONGS, query, i);
      differing = differing.add(own.lanewise(XOR, other).lanewise(BIT_COUNT));
      either = either.add(own.or(other).lanewise(BIT_COUNT));
    }
    return differing.add(either.lanewise(LSHL, Integer.SIZE)).reduceLanes(ADD)
        + PlainBitKernels.differingAndEither(column, at, query, end);
  }

  /** Near words are rare, so each 64 words are first tested for having any. */
  @Override
  public void near(Column column, long at, int count, long query, int most, long[] out) {
    for (int first = 0; first < count; first += Long.SIZE) {
      long start = at + (long) first * Long.BYTES;
      int words = Math.min(Long.SIZE, count - first);
      boolean none = words == Long.SIZE && noneNear(column, start, query, most);
      out[first / Long.SIZE] = none ? 0 : PlainBitKernels.near(column, start, words, query, most);
    }
  }

  private static boolean noneNear(Column column, long at, long query, int most) {
    MemorySegment words = column.slice(at, Long.SIZE * 8L);
    LongVector wanted = LongVector.broadcast(LONGS, query);
    LongVector tooMany = LongVector.broadcast(LONGS, most + 1L);
    LongVector signs = LongVector.zero(LONGS);
    for (int i = 0; i < Long.SIZE; i += LONGS.length()) {
      LongVector own = LongVector.fromMemorySegment(LONGS, words, i * 8L, ORDER);
      signs = signs.or(own.lanewise(XOR, wanted).lanewise(BIT_COUNT).sub(tooMany));
    }
    return !signs.lt(0).anyTrue();
  }
}
