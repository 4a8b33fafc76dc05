package io.sextant.io;

import io.sextant.io.internal.record.Fragments;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.stream.InputErrors;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file on its way into a {@link SavedIndex}. It holds only a few records at a time. */
public final class Feed implements Closeable {
  private static final int BATCH = 256;

  private final Source source;
  private final DataReader reader;
  private final @Nullable IndexSettings saved;
  private final int batchSize;

  private final long fileSize;
  private final Input input;
  private final Records<?> cursor;
  private Dataset<?> batch;
  private boolean ended;
  private long records;
  private long objects;

  private Feed(Source source, DataReader reader, @Nullable IndexSettings saved, int batchSize)
      throws IOException {
    this.source = source;
    this.reader = reader;
    this.saved = saved;
    this.batchSize = batchSize;
    Path file = source.file();
    input = reader.input(source);
    try {
      fileSize = file != null && Files.isRegularFile(file) ? Files.size(file) : 0;

      input.noteForIndex();
      Records<?> whole =
          reader.open(input, reader.optionsAfter(saved == null ? null : saved.type()));
      cursor = reader.cut(source.name(), whole, saved == null ? 0 : saved.nextNumber());
      batch = read(cursor);
    } catch (IOException e) {
      close();
      throw InputErrors.reading(source, e);
    }
  }

  /** Starts to read the file that a new index is built from. */
  public static Feed of(Source source, DataReader reader) throws IOException {
    return reader.expectsDistances()
        ? whole(source, reader)
        : new Feed(source, reader, null, BATCH);
  }

  /** As {@link #of}, with all records in the first batch, for a metric that is fitted to them. */
  public static Feed whole(Source source, DataReader reader) throws IOException {
    return new Feed(source, reader, null, Integer.MAX_VALUE);
  }

  static Feed after(IndexSettings saved, Source source, DataReader reader) throws IOException {
    return new Feed(source, saved.applyTo(reader), saved, BATCH);
  }

  /** Returns the records at hand, which are at first the file's first. They tell its type. */
  public Dataset<?> batch() {
    return batch;
  }

  /** Moves to the next batch, unless there is none. */
  boolean advance() throws InputException {
    try {
      if (ended) {
        return false;
      }
      batch = read(cursor);
      return true;
    } catch (IOException e) {
      throw InputErrors.reading(source, e);
    }
  }

  private Dataset<?> read(Records<?> from) throws IOException {
    Dataset<?> next = reader.collect(source.name(), from, records, batchSize);
    ended = next.records() < batchSize;
    records += next.records();
    objects += next.objects().size();
    return reader.expectsDistances() ? reader.asMatrix(next) : next;
  }

  /** Returns the number that a record of this batch has in the index, if it has no id. */
  long numberOf(int record) {
    return (saved == null ? 0 : saved.nextNumber()) + records - batch.records() + record;
  }

  /** Returns the first number that no record so far has taken. */
  long nextNumber() {
    return cursor instanceof Fragments cut ? cut.nextNumber() : numberOf(batch.records());
  }

  /** Returns the number of objects in the earlier batches. */
  long objectsBefore() {
    return objects - batch.objects().size();
  }

  IndexSettings settings(Spelling metric) {
    ReadOptions options = reader.options(false);
    return new IndexSettings(
        batch.type(),
        metric,
        options.fields().isEmpty() ? options.columns() : List.of(),
        options.fields(),
        options.id(),
        options.keep(),
        batch.keptNames(),
        reader.ignoresCase(),
        options.anyLength(),
        reader.fragments(),
        0);
  }

  Tally tally() {
    return new Tally(source.name(), objects, records - objects, 0, batch.tooShort());
  }

  /** Names the place of the file's object at {@code position}, reading again if it has gone by. */
  String place(long position) throws IOException {
    if (position >= objectsBefore()) {
      return batch.place(batch.recordOf(position - objectsBefore()));
    } else if (position >= 0 && fileSize > 0) {
      try (Feed again = new Feed(source, reader, saved, batchSize)) {
        do {
          if (position < again.objects) {
            return again.place(position);
          }
        } while (again.advance());
      }
    }
    return source.name()
        + (position < 0 ? "" : ", record " + (position + 1) + " of those not empty");
  }

  @Override
  public void close() throws IOException {
    input.close();
  }
}
