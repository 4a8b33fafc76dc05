package io.sextant.spark.internal.group;

import io.sextant.spark.internal.item.Item;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Rows' numbers and objects on their way to a range's task. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record ObjectBatch(long[] numbers, byte[][] objects) implements Serializable {
  /** Returns each run of items in one range, with that range. One run is held at a time. */
  static Iterator<Tuple2<Integer, ObjectBatch>> runs(Iterator<Item> items, RowRanges ranges) {
    return new Iterator<>() {
      private @Nullable Item ahead = items.hasNext() ? items.next() : null;

      @Override
      public boolean hasNext() {
        return ahead != null;
      }

      @Override
      public Tuple2<Integer, ObjectBatch> next() {
        if (ahead == null) {
          throw new NoSuchElementException();
        }
        int range = ranges.of(ahead.number());
        List<Item> run = new ArrayList<>();
        while (ahead != null && ranges.of(ahead.number()) == range) {
          run.add(ahead);
          ahead = items.hasNext() ? items.next() : null;
        }
        long[] numbers = run.stream().mapToLong(Item::number).toArray();
        byte[][] objects = run.stream().map(Item::object).toArray(byte[][]::new);
        return new Tuple2<>(range, new ObjectBatch(numbers, objects));
      }
    };
  }
}
