package io.sextant.internal.metric.bits;

import io.sextant.internal.metric.Features;
import io.sextant.metric.Bits;

/** A bit string as the set of its bits that are 1. */
record SetBits(BitRows rows, BitDistance metric) implements Features<Bits> {
  @Override
  public int count() {
    return rows.width();
  }

  @Override
  public int size(int row) {
    int size = 0;
    for (int i = 0; i < rows.words(); i++) {
      size += Long.bitCount(rows.word(row, i));
    }
    return size;
  }

  @Override
  public double bound(int querySize, int rowSize, int shared) {
    return metric.fromSizes(querySize, rowSize, shared);
  }

  @Override
  public boolean exact() {
    return true;
  }

  @Override
  public Reader<Bits> newReader() {
    return new Reader<>() {
      private final long[] words = new long[rows.words()];
      private final int[] features = new int[rows.width()];

      @Override
      public int readRow(int row) {
        rows.read(row, words);
        return list();
      }

      @Override
      public int readQuery(Bits query) {
        rows.encode(query, words);
        return list();
      }

      @Override
      public int[] features() {
        return features;
      }

      private int list() {
        int size = 0;
        for (int i = 0; i < words.length; i++) {
          for (long rest = words[i]; rest != 0; rest &= rest - 1) {
            features[size++] = i * Long.SIZE + Long.numberOfTrailingZeros(rest);
          }
        }
        return size;
      }
    };
  }
}
