package io.sextant.spark.internal.group;

import io.sextant.spark.internal.item.Item;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;

/** Ranges of row numbers, in rising order, each small enough for a task to hold. */
final class RowRanges implements Serializable {
  private static final long serialVersionUID = 1;

  /** About what a row costs a task beside its object, which also caps the rows of a range. */
  static final int BYTES_PER_ROW = 64;

  /** A step this long between numbers leads to another file or partition of the input. */
  private static final long LEAP = 1L << 32;

  /** Items that follow each other in a partition, with rising numbers and no leap. */
  record Stretch(long start, long bytes) implements Serializable {}

  private final long[] starts;

  /** Makes ranges that start at 0 and at each of the cuts. */
  RowRanges(LongStream cuts) {
    starts = LongStream.concat(LongStream.of(0), cuts).sorted().distinct().toArray();
  }

  /** Sums up a partition in stretches, each of which ends once it has {@code mostBytes}. */
  static Iterator<Stretch> stretches(Iterator<Item> items, long mostBytes) {
    List<Stretch> stretches = new ArrayList<>();
    for (long last = -1; items.hasNext(); ) {
      Item item = items.next();
      boolean follows = last >= 0 && last < item.number() && item.number() - last < LEAP;
      Stretch open =
          follows && stretches.getLast().bytes() < mostBytes
              ? stretches.removeLast()
              : new Stretch(item.number(), 0);
      stretches.add(new Stretch(open.start(), open.bytes() + BYTES_PER_ROW + item.object().length));
      last = item.number();
    }
    return stretches.iterator();
  }

  /** Joins stretches up to {@code mostBytes}, or to less if that gives more {@code cores} work. */
  static RowRanges of(List<Stretch> stretches, long mostBytes, int cores) {
    long total = stretches.stream().mapToLong(Stretch::bytes).sum();
    long limit = Math.clamp(total / cores, mostBytes / 16, mostBytes);
    LongStream.Builder cuts = LongStream.builder();
    long held = 0;
    for (Stretch next :
        stretches.stream().sorted(Comparator.comparingLong(Stretch::start)).toList()) {
      if (held > 0 && held + next.bytes() > limit) {
        cuts.add(next.start());
        held = 0;
      }
      held += next.bytes();
    }
    return new RowRanges(cuts.build());
  }

  int count() {
    return starts.length;
  }

  /** Returns the range that a row lies in. */
  int of(long row) {
    int found = Arrays.binarySearch(starts, row);
    return found >= 0 ? found : -found - 2;
  }
}
