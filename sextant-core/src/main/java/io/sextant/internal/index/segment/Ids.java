package io.sextant.internal.index.segment;

import io.sextant.internal.storage.Numbers;
import org.jspecify.annotations.Nullable;

/**
 * Rising ids, by their places from 0. Ids with no gaps take no space.
 *
 * @param offsets each id less the first; null if there are no gaps
 */
public record Ids(int size, long first, @Nullable Numbers offsets) {
  public static Ids from(long first, int size) {
    return new Ids(size, first, null);
  }

  public static Ids of(long[] rising) {
    long first = rising.length == 0 ? 0 : rising[0];
    if (rising.length == 0 || rising[rising.length - 1] - first == rising.length - 1) {
      return from(first, rising.length);
    }
    Numbers.Writer offsets = new Numbers.Writer(rising.length, rising[rising.length - 1] - first);
    for (long id : rising) {
      offsets.add(id - first);
    }
    return new Ids(rising.length, first, offsets.finish());
  }

  public long get(long place) {
    return first + (offsets == null ? place : offsets.get(place));
  }

  /** Returns the place of an id, or -1. */
  public int placeOf(long id) {
    if (id < first) {
      return -1;
    } else if (offsets == null) {
      return id - first < size ? (int) (id - first) : -1;
    }
    // An id lies no further on than its offset, and no further back than there are gaps.
    long gaps = offsets.get(size - 1) + 1 - size;
    int low = Math.clamp(id - first - gaps, 0, size);
    for (int high = (int) Math.min(size, id - first); low < high; ) {
      int middle = (low + high) >>> 1;
      if (get(middle) < id) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low < size && get(low) == id ? low : -1;
  }

  long bytes() {
    return offsets == null ? 0 : offsets.bytes();
  }
}
