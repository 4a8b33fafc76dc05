package io.sextant.internal.filter.overlap;

import io.sextant.internal.metric.Features;
import io.sextant.internal.storage.Numbers;
import java.util.Arrays;

/**
 * For each rare feature, the rows that have it, in rising order.
 *
 * @param starts where each list starts among the rows, and then where the last one ends
 */
record Postings(Numbers starts, Numbers rows) {
  /** Entries are gathered in one array; this leaves room for an estimate that is too low. */
  private static final int MOST_ENTRIES = 1 << 30;

  /** Returns whether about this many entries, for this many rows, fit in {@code bytes}. */
  static boolean fit(long entries, int rows, long bytes) {
    int width = Math.ceilDiv(Integer.SIZE - Integer.numberOfLeadingZeros(rows), Byte.SIZE);
    return entries <= MOST_ENTRIES && entries * width <= bytes;
  }

  /** Lists the rows of each feature that has a list in {@code places}. */
  static Postings of(Features<?> features, int rows, FeaturePlaces places) {
    int[] starts = new int[places.lists() + 1];
    forEachEntry(features, rows, places, (list, _) -> starts[list + 1]++);
    for (int list = 1; list < starts.length; list++) {
      starts[list] = Math.addExact(starts[list], starts[list - 1]);
    }
    int[] next = Arrays.copyOf(starts, places.lists());
    int[] entries = new int[starts[places.lists()]];
    forEachEntry(features, rows, places, (list, row) -> entries[next[list]++] = row);
    return new Postings(Numbers.of(starts), Numbers.of(entries));
  }

  private interface EntryVisitor {
    void visit(int list, int row);
  }

  private static void forEachEntry(
      Features<?> features, int rows, FeaturePlaces places, EntryVisitor visitor) {
    Features.Reader<?> reader = features.newReader();
    for (int row = 0; row < rows && places.lists() > 0; row++) {
      int size = reader.readRow(row);
      int[] own = reader.features();
      for (int i = 0; i < size; i++) {
        if (places.isListed(own[i])) {
          visitor.visit(places.list(own[i]), row);
        }
      }
    }
  }

  /** Returns where a list's rows from {@code row} on start. */
  long seek(int list, long row) {
    long low = starts.get(list);
    long high = starts.get(list + 1L);
    while (low < high) {
      long middle = (low + high) >>> 1;
      if (rows.get(middle) < row) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  long bytes() {
    return starts.bytes() + rows.bytes();
  }
}
