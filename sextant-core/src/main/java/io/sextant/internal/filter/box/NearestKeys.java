package io.sextant.internal.filter.box;

import static io.sextant.internal.filter.box.KdWalk.PLACE;

/** The few least of some keys of a {@link KdWalk}, in order. */
final class NearestKeys {
  /** The most keys that may be wanted. For more, a heap is quicker. */
  static final int MOST = 33;

  /** How far a shell reaches past its last point, so that rounding seldom needs another. */
  static final long MARGIN = KdWalk.DOUBLING >> 10;

  private static final long ENDLESS = Double.doubleToRawLongBits(Double.POSITIVE_INFINITY) | PLACE;

  /** The wanted keys, and the one after them. */
  private final long[] best = new long[MOST + 1];

  private int wanted;
  private long limit;

  /** Starts on keys that are at most {@code limit}. */
  void start(int wanted, long limit) {
    this.wanted = wanted;
    this.limit = limit;
    // For so few, a call that fills an array would take longer.
    for (int rank = 0; rank != wanted + 1; rank++) {
      best[rank] = ENDLESS;
    }
  }

  void add(long[] keys, int count) {
    for (int i = 0; i < count; i++) {
      // An insertion without branches, which would often be mispredicted.
      long key = keys[i];
      for (int rank = 0; rank <= wanted; rank++) {
        long gap = best[rank] - key;
        long excess = gap & ~(gap >> 63);
        best[rank] -= excess;
        key += excess;
      }
    }
    limit = Math.min(limit, (best[wanted - 1] | PLACE) + MARGIN);
  }

  /**
   * Returns the greatest key that is still of use. After {@link #finish}, all up to it are listed.
   */
  long limit() {
    return limit;
  }

  /** Writes the least keys, and returns their number. */
  int finish(long[] out) {
    // The one after the last may tie with it, and then neither is listed.
    limit = best[wanted] == ENDLESS ? limit : Math.min(limit, (best[wanted] & ~PLACE) - 1);
    int count = 0;
    for (; best[count] <= limit && best[count] != ENDLESS; count++) {
      out[count] = best[count];
    }
    return count;
  }
}
