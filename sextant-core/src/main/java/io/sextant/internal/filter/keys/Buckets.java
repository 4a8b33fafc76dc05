package io.sextant.internal.filter.keys;

/** Sends keys to {@code 2^bits} buckets: each to its own if they are few enough, else by hash. */
record Buckets(int bits, long multiplier) {
  static final int MOST_BITS = 26;

  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  /** Returns buckets that hold two to four entries on average, or one key each. */
  static Buckets forEntries(long entries, int keyBits) {
    int bits = Math.clamp(log2(entries) - 1, 1, MOST_BITS);
    if (keyBits > Math.min(bits + 1, MOST_BITS)) {
      return new Buckets(bits, GOLDEN_RATIO);
    }
    int direct = Math.max(1, keyBits);
    return new Buckets(direct, 1L << (Long.SIZE - direct));
  }

  static int log2(long value) {
    return Long.SIZE - 1 - Long.numberOfLeadingZeros(value);
  }

  boolean hashed() {
    return multiplier == GOLDEN_RATIO;
  }

  int count() {
    return 1 << bits;
  }

  int of(long key) {
    return (int) ((key * multiplier) >>> (Long.SIZE - bits));
  }
}
