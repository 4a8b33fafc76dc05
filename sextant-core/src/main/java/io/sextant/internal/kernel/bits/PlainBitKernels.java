package io.sextant.internal.kernel.bits;

import io.sextant.internal.storage.Column;

final class PlainBitKernels implements BitKernels {
  static final BitKernels INSTANCE = new PlainBitKernels();

  private PlainBitKernels() {}

  @Override
  public long differingAndEither(Column column, long at, long[] query) {
    return differingAndEither(column, at, query, 0);
  }

  /** Counts in the words from {@code from} on. */
  static long differingAndEither(Column column, long at, long[] query, int from) {
    long counts = 0;
    for (int i = from; i < query.length; i++) {
      long word = column.getLong(at + (long) i * Long.BYTES);
      counts += Long.bitCount(word ^ query[i]);
      counts += (long) Long.bitCount(word | query[i]) << Integer.SIZE;
    }
    return counts;
  }

  @Override
  public void near(Column column, long at, int count, long query, int most, long[] out) {
    for (int first = 0; first < count; first += Long.SIZE) {
      int words = Math.min(Long.SIZE, count - first);
      out[first / Long.SIZE] = near(column, at + (long) first * Long.BYTES, words, query, most);
    }
  }

  /** Returns the bitmap of up to 64 words. */
  static long near(Column column, long at, int count, long query, int most) {
    long near = 0;
    for (int i = 0; i < count; i++) {
      long word = column.getLong(at + (long) i * Long.BYTES);
      near |= (Long.bitCount(word ^ query) <= most ? 1L : 0) << i;
    }
    return near;
  }
}
