package io.sextant.internal.search;

import io.sextant.internal.storage.Numbers;
import org.jspecify.annotations.Nullable;

/**
 * The ids of the equal objects that each row stands for, in rising order.
 *
 * @param starts each row's first place among the ids, and then their number; null if each row has
 *     one id
 */
public record RowIds(Numbers ids, @Nullable Numbers starts) {
  static final long SEVERAL = -1;

  /** Returns the place of a row's first id; the next row's is where they end. */
  public long start(int row) {
    return starts == null ? row : starts.get(row);
  }

  public long id(long place) {
    return ids.get(place);
  }

  /** Returns a row's id, or {@link #SEVERAL}. */
  long onlyId(int row) {
    if (starts == null) {
      return id(row);
    }
    long both = starts.getWithNext(row);
    return length(both) == 1 ? id(both & 0xFFFFFFFFL) : SEVERAL;
  }

  /** Takes a row's end above its start. */
  private static long length(long both) {
    return (both >>> Integer.SIZE) - (int) both;
  }

  /** Counts the row's ids that {@code goal} accepts, up to {@code enough}. */
  long count(int row, SearchGoal goal, long enough) {
    if (goal.acceptsAllOf(row)) {
      return Math.min(starts == null ? 1 : length(starts.getWithNext(row)), enough);
    }
    long start = start(row);
    long end = start(row + 1);
    long count = 0;
    for (long place = start; place < end && count < enough; place++) {
      count += goal.accepts(id(place)) ? 1 : 0;
    }
    return count;
  }

  /** Counts the row's ids from {@code leastId} on. */
  long countFrom(int row, long leastId) {
    long end = start(row + 1);
    long low = start(row);
    for (long high = end; low < high; ) {
      long middle = (low + high) >>> 1;
      if (id(middle) < leastId) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return end - low;
  }

  /** Returns the row of each id, given the number of rows. It takes a pass over them. */
  public int[] rowsById(int rows) {
    int[] rowOf = new int[(int) start(rows)];
    for (int row = 0; row < rows; row++) {
      for (long at = start(row), end = start(row + 1); at < end; at++) {
        rowOf[(int) id(at)] = row;
      }
    }
    return rowOf;
  }

  public long bytes() {
    return ids.bytes() + (starts == null ? 0 : starts.bytes());
  }
}
