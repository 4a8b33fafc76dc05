package io.sextant.spark.internal.table;

import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.run.Workers;
import io.sextant.io.Dataset;
import io.sextant.io.InputException;
import io.sextant.io.RecordStream;
import io.sextant.metric.DataType;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import io.sextant.spark.internal.measure.PortableMetric;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/**
 * Makes batches of a split's records, by Sextant's own reader, and checks that the metric takes
 * their objects. A join then meets no bad object in a place where it could not name the row.
 *
 * @param columns what a batch's {@linkplain SplitReader#columnsOf columns} must be
 * @param labelled whether to keep the ids, texts and kept cells
 */
public record SplitParser<T>(
    SplitReader reader,
    DataType<T> type,
    PortableMetric<T> measure,
    String columns,
    boolean labelled)
    implements Serializable {

  /** One split, as a task finds it. */
  interface Split {
    long key();

    RecordStream open(Consumer<String> notes) throws InputException;

    /** Returns the bytes of each record of the last batch, if they stand in for its objects. */
    default @Nullable List<byte[]> takeStandIns() {
      return null;
    }

    /** Throws if it was the storage that failed rather than the data, so that Spark tries again. */
    default void requireReadable() {}
  }

  /** Throws {@link InvalidObjectException} for the first object that does not go with the rest. */
  static <T> void check(Metric<T> metric, List<T> objects) {
    BuiltIn.storeFor(metric, objects, Workers.ofThisThread());
  }

  /** Returns the batches of each part in turn, as far as the first fault. */
  Iterator<PackedBatch> parse(Iterator<? extends Split> parts) {
    return new Iterator<>() {
      private @Nullable SplitCursor cursor;

      @Override
      public boolean hasNext() {
        return cursor == null
            ? parts.hasNext()
            : cursor.split.fault() == null && (!cursor.ended || parts.hasNext());
      }

      @Override
      public PackedBatch next() {
        if (cursor == null || cursor.ended) {
          cursor = new SplitCursor(parts.next());
        }
        return cursor.next();
      }
    };
  }

  private final class SplitCursor {
    private final Split part;
    private final List<String> notes = new ArrayList<>();
    private @Nullable RecordStream batches;
    private SplitSummary split;
    private boolean ended;

    SplitCursor(Split part) {
      this.part = part;
      split = SplitSummary.starting(part.key(), TaskContext.getPartitionId());
    }

    PackedBatch next() {
      try {
        if (batches == null) {
          batches = part.open(notes::add);
        }
        Dataset<?> read = batches.batch();
        PackedBatch batch = pack(split, read, part.takeStandIns(), notes);
        split = batch.split;
        ended = !batches.advance();
        if (ended) {
          batches.close();
        }
        return batch;
      } catch (InputException | BadTableException e) {
        part.requireReadable();
        split = split.endedBy(String.valueOf(e.getMessage()));
        return new PackedBatch(split);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** Lengths need agree only within a key, which the driver checks once all splits are read. */
  private void checkEachShape(Dataset<T> typed, List<T> objects) throws InputException {
    Map<Long, List<Integer>> byShape =
        IntStream.range(0, objects.size())
            .boxed()
            .collect(Collectors.groupingBy(i -> BuiltIn.shapeOf(measure.metric(), objects.get(i))));
    for (List<Integer> alike : byShape.values()) {
      try {
        check(measure.metric(), alike.stream().map(objects::get).toList());
      } catch (InvalidObjectException e) {
        throw typed.locate(e.at("item", alike.get((int) Math.max(0, e.position()))));
      }
    }
  }

  /** Checks and packs the batch that {@code read} adds to {@code split}. */
  PackedBatch pack(
      SplitSummary split, Dataset<?> read, @Nullable List<byte[]> standIns, List<String> notes)
      throws InputException {
    if (read.records() > 0 && !SplitReader.columnsOf(read).equalsIgnoreCase(columns)) {
      throw new BadTableException(
          read.name(),
          ("its columns (" + SplitReader.columnsOf(read) + ") are not those of the first file (")
              + (columns + "); give all files one header"));
    }
    Dataset<T> typed = read.as(type);
    List<T> objects = List.copyOf(typed.objects());
    SplitSummary.First first = split.first();
    if (first == null && !objects.isEmpty()) {
      first =
          new SplitSummary.First(
              measure.encode(objects.getFirst()), typed.place(typed.recordOf(0)));
    }
    if (standIns == null && !typed.keys().same().isEmpty()) {
      checkEachShape(typed, objects);
    } else if (first != null && standIns == null) {
      List<T> withFirst = new ArrayList<>(List.of(measure.decode(first.object())));
      withFirst.addAll(objects);
      try {
        check(measure.metric(), withFirst);
      } catch (InvalidObjectException e) {
        throw typed.locate(e.at("item", Math.max(0, e.position() - 1)));
      }
    }
    return new PackedBatch(
        split.after(typed.tally(), first, notes),
        typed,
        position ->
            standIns == null
                ? measure.encode(objects.get(position))
                : standIns.get(typed.recordOf(position)),
        labelled);
  }
}
