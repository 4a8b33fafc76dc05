package io.sextant.io;

import io.sextant.io.internal.format.BatchRows;
import io.sextant.io.internal.format.InMemory;
import io.sextant.io.internal.record.Content;
import io.sextant.io.internal.record.Fragments;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.tabular.TableRecords;
import io.sextant.metric.DataType;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A table's records, a batch at a time, for data that may be larger than memory. */
public final class RecordStream implements Closeable {
  private static final int BATCH = 256;

  private final Source source;
  private final @Nullable InputFormat format;
  private final ReadOptions options;
  private final List<String> matrixIds;
  private final long firstNumber;
  private final int batchSize;

  /** Null for rows in memory, whose reading would take less time than a stream's buffer. */
  private final @Nullable Input input;

  private final Records<?> cursor;
  private @Nullable Dataset<?> batch;
  private boolean ended;
  private long records;
  private long objects;

  /** Records without an id are numbered from {@code firstNumber}. */
  RecordStream(
      Source source,
      @Nullable InputFormat format,
      ReadOptions options,
      List<String> matrixIds,
      long firstNumber,
      boolean whole)
      throws InputException {
    this.source = source;
    this.format = format;
    this.options = options;
    this.matrixIds = matrixIds;
    this.firstNumber = firstNumber;
    batchSize = whole || isMatrix() ? Integer.MAX_VALUE : BATCH;
    Input opened = null;
    try {
      Records<?> rows =
          switch (source.memory()) {
            case null -> {
              opened = Input.open(source, options.encoding);
              yield new FormatChoice(opened, format, options).open();
            }
            case Source.Batches batches -> BatchRows.open(source.name(), batches.all(), options);
            case Source.Memory other -> {
              Records<?> held = ((InMemory) other).open(source.name(), options, source.listener());
              yield FormatChoice.checked(source.name(), null, held, options);
            }
          };
      input = opened;
      cursor = Fragments.of(source.name(), rows, options.fragments, firstNumber);
    } catch (IOException e) {
      IOUtils.closeQuietly(opened);
      throw InputErrors.reading(source, e);
    } catch (RuntimeException | Error e) {
      IOUtils.closeQuietly(opened);
      throw e;
    }
  }

  /**
   * Starts to read as {@link DataReader#read} would.
   *
   * @param whole whether all records are to come in one batch, as a distance matrix always does
   */
  public static RecordStream of(Source source, DataReader reader, boolean whole)
      throws InputException {
    return new RecordStream(source, reader.format(), reader.options(false), List.of(), 0, whole);
  }

  /** Starts to read as {@link DataReader#readNew} would. A null type leaves it to the reader. */
  public static RecordStream ofNew(
      Source source, DataReader reader, @Nullable DataType<?> type, List<String> ids)
      throws InputException {
    return ofNew(source, reader, type, ids, 0);
  }

  static RecordStream ofNew(
      Source source, DataReader reader, @Nullable DataType<?> type, List<String> ids, long first)
      throws InputException {
    ReadOptions options = reader.optionsAfter(type);
    options.moreData = true;
    return new RecordStream(source, reader.format(), options, ids, first, false);
  }

  /** Says whether the table is a square distance matrix, which comes in one batch. */
  public boolean isMatrix() {
    return options.content == Content.DISTANCES && !options.queries;
  }

  /** Returns the batch at hand, which is at first the first. The last batch may be empty. */
  public Dataset<?> batch() throws InputException {
    if (batch == null) {
      batch = read(batchSize);
      if (isMatrix()) {
        batch = DistanceMatrix.square(batch, batch.records() < options.limit);
      } else if (options.content == Content.DISTANCES) {
        batch = DistanceMatrix.outside(batch, matrixIds);
      }
    }
    return batch;
  }

  /** Moves past the batch at hand, and returns false if it was the last. */
  public boolean advance() throws InputException {
    batch();
    batch = ended ? batch : null;
    return !ended;
  }

  /** Returns a few records that show the type and the columns, in place of any batch. */
  public Dataset<?> sample() throws InputException {
    Dataset<?> few = read(BATCH);
    return options.content == Content.DISTANCES ? few.withRows(List.of()) : few;
  }

  private Dataset<?> read(int most) throws InputException {
    try {
      boolean unnamed = FormatChoice.isUnnamed(source, format);
      Dataset<?> next = Dataset.collect(source.name(), cursor, records, most, options, unnamed);
      ended = next.records() < most;
      records += next.records();
      objects += next.size();
      return next;
    } catch (IOException e) {
      throw InputErrors.reading(source, e);
    }
  }

  /** Returns the positions of a table's compared columns. */
  public List<Integer> comparedColumns() {
    return cursor instanceof TableRecords<?> table ? table.layout.compared() : List.of();
  }

  /** Returns the positions of all the columns of a table that are read. */
  public BitSet usedColumns() {
    return cursor instanceof TableRecords<?> table ? table.layout.used() : new BitSet();
  }

  /** Returns the notes that keep how these records are read. */
  Map<String, String> notes() throws InputException {
    return IndexSettings.notesOf(options, batch());
  }

  /** Returns the number that a record of this batch has, if it has no id. */
  long numberOf(int record) {
    return firstNumber + records - Objects.requireNonNull(batch).records() + record;
  }

  /** Returns the first number that no record so far has taken. */
  long nextNumber() {
    return cursor instanceof Fragments cut ? cut.nextNumber() : firstNumber + records;
  }

  /** Returns the number of objects in the earlier batches. */
  long objectsBefore() throws InputException {
    long size = batch().size();
    return objects - size;
  }

  Tally tally() {
    return new Tally(source.name(), objects, records - objects, 0, cursor.tooShort());
  }

  /** Names the place of the object at {@code position}, reading a file again if it has gone by. */
  String place(long position) throws IOException {
    Path file = source.file();
    if (position >= objectsBefore()) {
      return batch().place(batch().recordOf(position - objectsBefore()));
    } else if (position >= 0 && file != null && Files.isRegularFile(file)) {
      try (RecordStream again =
          new RecordStream(source, format, options, matrixIds, firstNumber, false)) {
        do {
          if (position < again.objectsBefore() + again.batch().size()) {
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
    if (input != null) {
      input.close();
    }
  }
}
