package io.sextant.spark.internal.group;

import io.sextant.spark.internal.join.Item;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.spark.api.java.JavaRDD;

/** Ranges of row numbers, in rising order, each small enough for a task to hold. */
final class Slices implements Serializable {
  private static final long serialVersionUID = 1;

  /** About what a row costs a task beside its object, which also caps the rows of a slice. */
  static final int BYTES_PER_ROW = 64;

  private final long[] starts;

  /** Makes slices that start at 0 and at each of the cuts. */
  Slices(LongStream cuts) {
    starts = LongStream.concat(LongStream.of(0), cuts).sorted().distinct().toArray();
  }

  /** Cuts where a partition begins, and after every {@code bytes} in it. It takes one job. */
  static Slices of(JavaRDD<Item> items, long bytes) {
    List<Long> cuts = items.mapPartitions(some -> cuts(some, bytes)).collect();
    return new Slices(cuts.stream().mapToLong(Long::longValue));
  }

  private static Iterator<Long> cuts(Iterator<Item> items, long bytes) {
    List<Long> cuts = new ArrayList<>();
    for (long held = bytes; items.hasNext(); ) {
      Item item = items.next();
      if (held >= bytes) {
        cuts.add(item.number());
        held = 0;
      }
      held += BYTES_PER_ROW + item.object().length;
    }
    return cuts.iterator();
  }

  int count() {
    return starts.length;
  }

  /** Returns the slice that a row lies in. */
  int of(long row) {
    int found = Arrays.binarySearch(starts, row);
    return found >= 0 ? found : -found - 2;
  }
}
