package io.sextant.spark.internal.table;

import io.sextant.cli.BadInput;
import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.run.Workers;
import io.sextant.io.Dataset;
import io.sextant.io.InputException;
import io.sextant.io.PartReader;
import io.sextant.metric.DataType;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import io.sextant.run.Execution;
import io.sextant.spark.internal.measure.PortableMetric;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/**
 * Makes batches of a run's records, by the command line's own reader, and checks that the metric
 * takes their objects. A join then meets no bad object in a place where it could not name the row.
 *
 * @param type the name of the objects' type
 * @param columns what a batch's {@linkplain PartReader#columnsOf columns} must be
 * @param labelled whether to keep the ids, texts and kept cells
 */
public record Parser<T>(
    PartReader reader, String type, PortableMetric<T> measure, String columns, boolean labelled)
    implements Serializable {

  /** One run, as a task finds it. */
  interface Part {
    long key();

    PartReader.Batches open(Consumer<String> notes) throws InputException;

    /** Returns the bytes of each record of the last batch, if they stand in for its objects. */
    default @Nullable List<byte[]> takeStandIns() {
      return null;
    }

    /** Throws if it was the storage that failed rather than the data, so that Spark tries again. */
    default void requireReadable() {}
  }

  /** Throws {@link InvalidObjectException} for the first object that does not go with the rest. */
  static <T> void check(Metric<T> metric, List<T> objects) {
    BuiltIn.storeFor(metric, objects, new Workers(Execution.defaults().withThreads(1)));
  }

  /** Returns the batches of each part in turn, as far as the first fault. */
  Iterator<Batch> parse(Iterator<? extends Part> parts) {
    return new Iterator<>() {
      private @Nullable Cursor cursor;

      @Override
      public boolean hasNext() {
        return cursor == null
            ? parts.hasNext()
            : cursor.run.fault() == null && (!cursor.ended || parts.hasNext());
      }

      @Override
      public Batch next() {
        if (cursor == null || cursor.ended) {
          cursor = new Cursor(parts.next());
        }
        return cursor.next();
      }
    };
  }

  private final class Cursor {
    private final Part part;
    private final Packer packer;
    private PartReader.@Nullable Batches batches;
    private Run run;
    private boolean ended;

    Cursor(Part part) {
      this.part = part;
      packer = new Packer();
      run = Run.starting(part.key(), TaskContext.getPartitionId());
    }

    Batch next() {
      try {
        if (batches == null) {
          batches = part.open(packer.notes::add);
        }
        Dataset<?> read = batches.next();
        Batch batch = packer.pack(run, read, part.takeStandIns());
        run = batch.run;
        ended = !batches.hasNext();
        if (ended) {
          batches.close();
        }
        return batch;
      } catch (InputException | BadInput e) {
        part.requireReadable();
        run = run.endedBy(String.valueOf(e.getMessage()));
        return new Batch(run);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** Checks and packs the batches of one run. */
  final class Packer {
    private final List<String> notes = new ArrayList<>();

    /** Returns the batch that {@code read} adds to {@code run}. */
    @SuppressWarnings("unchecked") // The name is that of the measure's type.
    Batch pack(Run run, Dataset<?> read, @Nullable List<byte[]> standIns) throws InputException {
      if (read.records() > 0 && !PartReader.columnsOf(read).equalsIgnoreCase(columns)) {
        throw new BadInput(
            read.name(),
            ("its columns (" + PartReader.columnsOf(read) + ") are not those of the first file (")
                + (columns + "); give all files one header"));
      }
      Dataset<T> typed = read.as((DataType<T>) DataType.named(type).orElseThrow());
      List<T> objects = List.copyOf(typed.objects());
      Run.First first = run.first();
      if (first == null && !objects.isEmpty()) {
        first = new Run.First(measure.encode(objects.getFirst()), PartReader.placeOf(typed, 0));
      }
      if (first != null && standIns == null) {
        List<T> withFirst = new ArrayList<>(List.of(measure.decode(first.object())));
        withFirst.addAll(objects);
        try {
          check(measure.metric(), withFirst);
        } catch (InvalidObjectException e) {
          throw typed.locate(e.at("item", Math.max(0, e.position() - 1)));
        }
      }
      return new Batch(
          run.after(typed.tally(), first, notes),
          typed,
          position ->
              standIns == null
                  ? measure.encode(objects.get(position))
                  : standIns.get(typed.recordOf(position)),
          labelled);
    }
  }
}
