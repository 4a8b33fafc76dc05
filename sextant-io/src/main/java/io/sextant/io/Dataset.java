package io.sextant.io;

import io.sextant.internal.storage.CompactList;
import io.sextant.internal.text.Cleaning;
import io.sextant.io.internal.format.vector.StreamedVectors;
import io.sextant.io.internal.record.CellOrder;
import io.sextant.io.internal.record.PackedList;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.RecordLabels;
import io.sextant.io.internal.record.RecordViews;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.record.Selection;
import io.sextant.io.internal.stream.Limits;
import io.sextant.metric.Bits;
import io.sextant.metric.DataType;
import io.sextant.metric.DistanceRow;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.SparseVector;
import io.sextant.metric.VectorType;
import java.io.IOException;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The records of a file, numbered from 0. Wholly blank rows are not records.
 *
 * <p>A record whose compared cells are empty, or one of whose keys is, or that fails a condition,
 * has no object, so a position in {@link #objects}, which is what an index calls an id, goes
 * through {@link #recordOf} to give the record.
 */
public final class Dataset<T> implements Labelled {
  private final DataType<T> type;
  private final List<T> objects;
  private final RecordLabels labels;
  private final Reading reading;

  /** What reading found beside the objects and their labels. */
  private record Reading(
      RecordKeys keys,
      Selection selection,
      ReadOptions options,
      @Nullable String metric,
      long tooShort,
      boolean unnamed,
      ColumnType idType,
      List<ColumnType> keptTypes,
      Records.FirstIndex firstIndex) {}

  private Dataset(DataType<T> type, List<T> objects, RecordLabels labels, Reading reading) {
    this.type = type;
    this.objects = objects instanceof CompactList ? objects : Collections.unmodifiableList(objects);
    this.labels = labels;
    this.reading = reading;
  }

  /**
   * Reads up to {@code most} more records from a cursor that has given {@code before}.
   *
   * @param unnamed whether neither a setting nor the file's name gave its format
   */
  static <T> Dataset<?> collect(
      String file, Records<T> records, long before, long most, ReadOptions options, boolean unnamed)
      throws IOException {
    Selection selection = records.selection();
    RecordKeys keys = new RecordKeys(file, selection, options);
    RecordLabels labels = new RecordLabels(file, before, selection.kept().size());
    long limit = Math.min(most, options.limit - before);
    List<T> objects;
    if (records instanceof StreamedVectors<T> stream) {
      objects = stream.take(before, (int) Math.min(limit, Limits.RECORDS + 1));
      labels.addPlain(objects.size());
    } else {
      objects = objectsOf(records, limit, options.cleaning, keys, labels);
    }
    if (labels.size() < most) {
      records.finish();
    }
    ColumnType idType =
        labels.hasIds() || (labels.size() == 0 && options.id != null)
            ? records.idType()
            : ColumnType.INTEGER;
    List<ColumnType> keptTypes =
        IntStream.range(0, selection.kept().size()).mapToObj(records::keptType).toList();
    Reading reading =
        new Reading(
            keys,
            selection,
            options,
            records.metric(),
            records.tooShort(),
            unnamed,
            idType,
            keptTypes,
            records.firstIndex());
    Dataset<T> read = new Dataset<>(records.type(), objects, labels, reading);
    return options.vectorType != null && read.type instanceof VectorType
        ? read.converted(options.vectorType)
        : read;
  }

  private static <T> List<T> objectsOf(
      Records<T> records, long limit, Cleaning asked, RecordKeys keys, RecordLabels labels)
      throws IOException {
    PackedList<T> objects = new PackedList<>();
    // Sequences are read in upper case.
    Cleaning cleaning =
        records.type() != DataType.SEQUENCE
            ? asked
            : asked.onlyFolds() ? Cleaning.NONE : asked.forSequences();
    // A typed query is searched for even if it is empty.
    boolean dropsEmpty = !cleaning.isNone() && !(records instanceof QueryValues);
    while (labels.size() < limit) {
      RecordViews<T> batch = cleaning.isNone() ? records.nextBatch(limit - labels.size()) : null;
      if (batch != null) {
        labels.add(batch);
        objects.appendAll(batch.compared().objects, batch.compared().rows.length);
        continue;
      } else if (!records.next()) {
        break;
      }
      T given = records.object();
      T object = given == null ? null : cleaning.apply(given);
      if (object == null || (dropsEmpty && "".equals(object)) || !keys.add(records)) {
        object = null;
      }
      if (given instanceof String text) {
        String written = Objects.requireNonNullElse(records.written(), text);
        if (!written.equals(object)) {
          labels.addWritten(labels.size(), written);
        }
      }
      labels.add(records, object != null);
      if (object != null) {
        objects.append(object);
      }
    }
    return objects;
  }

  /** Returns the name of the file, as messages give it. */
  public String name() {
    return labels.file();
  }

  /** Returns the kind of the objects. */
  public DataType<T> type() {
    return type;
  }

  @Override
  public boolean isText() {
    return isText(type);
  }

  /**
   * Returns the objects, in the file's order. The list cannot be changed. It keeps them compactly,
   * and may make a new copy for each {@code get}: take {@link List#copyOf} for a loop that gets
   * each one many times.
   */
  public List<T> objects() {
    return objects;
  }

  /** Returns the name of the metric that the file says its objects are for, as HDF5 files may. */
  public Optional<String> declaredMetric() {
    return Optional.ofNullable(reading.metric);
  }

  /**
   * Returns what later files must be read by to agree with this one, as notes whose keys start with
   * {@code rule.}. {@link DataReader#following} takes them.
   */
  public Map<String, String> rules() {
    return reading.options.rules.after(reading.selection).notes();
  }

  /** Says what is compared, in words such as "the column 'name' as text". */
  public String description() {
    String kind = type == DataType.FIELDS ? "fields" : type.toString();
    T first = objects.isEmpty() ? null : objects.getFirst();
    if (type instanceof VectorType<T> vectors && first != null) {
      int length = vectors.length(first);
      kind =
          reading.options.places
              ? "latitude and longitude"
              : "vectors of " + length + (length == 1 ? " number" : " numbers");
    } else if (first instanceof Bits bits) {
      kind = "strings of " + bits.width() + " bits";
    } else if (isText()) {
      kind = type == DataType.TEXT ? "text" : "sequences";
    }
    String subject = reading.selection.subject();
    return subject.isEmpty() ? kind : subject + " as " + kind;
  }

  /** Says whether the format was told from the file's text, for want of a name or a setting. */
  public boolean isFormatGuessed() {
    return reading.unnamed && labels.hasLines();
  }

  /** Says whether this is a second file that lacks a column of {@link DataReader#keep}. */
  public boolean lacksKeptColumn() {
    boolean lacksAll = !reading.options.keep.isEmpty() && keptNames().isEmpty();
    return records() > 0 && (lacksAll || reading.selection.lacksKept());
  }

  /** Returns the number of records, those without an object included. */
  public int records() {
    return labels.size();
  }

  /** Returns how many texts were left out because they are shorter than a fragment. */
  public long tooShort() {
    return reading.tooShort;
  }

  /** Returns the record of the object at {@code position}. */
  public int recordOf(long position) {
    return labels.recordOf((int) Objects.checkIndex(position, objects.size()));
  }

  /** Returns the text of the object at {@code position} as it was read, before it was cleaned. */
  public String text(long position) {
    String written = labels.written(recordOf(position));
    return written == null ? String.valueOf(objects.get((int) position)) : written;
  }

  /** Returns the compared text of a record that has no object. It may be empty. */
  public String unmatchedText(int record) {
    return Objects.requireNonNullElse(labels.written(record), "");
  }

  /** Returns the objects' keys and counts. */
  public RecordKeys keys() {
    return reading.keys;
  }

  /**
   * Returns for each object a number that orders it as {@link DataReader#preferring} or {@link
   * DataReader#preferringComplete} asked, or NaN if its cell is empty.
   *
   * @throws InputException if a column of numbers or dates holds something else
   */
  public double[] preference() throws InputException {
    return CellOrder.ranks(keys().preferred, object -> place(recordOf(object)));
  }

  @Override
  public ColumnType idType() {
    return reading.idType;
  }

  @Override
  public List<ColumnType> keptTypes() {
    return reading.keptTypes;
  }

  /** Returns whether the records have ids of their own, rather than their numbers. */
  public boolean hasIds() {
    return labels.hasIds();
  }

  /** Returns a record's id: its cell in the id column, the format's own, or else its number. */
  public String id(int record) {
    return labels.id(record);
  }

  /** Returns every record's id, as a view. */
  public List<String> ids() {
    return new AbstractList<>() {
      @Override
      public String get(int record) {
        return id(record);
      }

      @Override
      public int size() {
        return records();
      }
    };
  }

  @Override
  public long size() {
    return objects.size();
  }

  @Override
  public Label label(long position) {
    int record = recordOf(position);
    return new Label(id(record), isText() ? text(position) : "", kept(record));
  }

  /** Counts the records with and without an object. */
  public Tally tally() {
    int keyless = keys().lacking();
    int excluded = keys().excluded();
    return new Tally(
        name(), size(), records() - size() - keyless - excluded, keyless, tooShort(), excluded);
  }

  @Override
  public List<String> keptNames() {
    return reading.selection.kept();
  }

  /** Returns a record's cells in the kept columns. */
  public List<String> kept(int record) {
    return labels.kept(record);
  }

  /** Returns an index's refusal of one of {@link #objects}, reworded to name its line or row. */
  public InputException locate(InvalidObjectException refusal) {
    long position = refusal.position();
    return new InputException(
        position < 0 ? name() : labels.place(recordOf(position)), "the record " + refusal.reason());
  }

  /** Returns a narrow type that holds both these objects and {@code other}'s exactly. */
  public DataType<?> commonType(Dataset<?> other) throws InputException {
    noteFirstIndex(other);
    other.noteFirstIndex(this);
    return objects.isEmpty() && !other.objects.isEmpty() ? other.type : other.typeWith(type);
  }

  /** Returns a narrow type that holds both these objects and all of type {@code held} exactly. */
  DataType<?> typeWith(DataType<?> held) throws InputException {
    if (held == type || objects.isEmpty()) {
      return held;
    }
    if (isText(held) && isText(type)) {
      return DataType.SEQUENCE;
    }
    if (held == DataType.SPARSE
        ? type instanceof VectorType
        : type == DataType.SPARSE && held instanceof VectorType) {
      return DataType.SPARSE;
    } else if (!(held instanceof VectorType && type instanceof VectorType)) {
      throw cannotBe(held);
    } else if (fitsIn(held)) {
      return held; // Widening the data for a few typed queries would take longer than the search.
    }
    return held == VectorType.DOUBLES || type == VectorType.DOUBLES
        ? VectorType.DOUBLES
        : VectorType.FLOATS;
  }

  /**
   * Returns these records with objects of {@code wanted}: the same ones, exact copies, or texts in
   * upper case as sequences.
   *
   * @throws InputException if that type does not hold them exactly
   */
  @SuppressWarnings("unchecked") // Equal types have equal parameters.
  public <U> Dataset<U> as(DataType<U> wanted) throws InputException {
    if (wanted == type || objects.isEmpty() || wanted == type.base()) {
      return new Dataset<>(wanted, (List<U>) objects, labels, reading);
    }
    if (wanted == DataType.SEQUENCE && isText(type)) {
      PackedList<String> upper = new PackedList<>();
      objects.forEach(text -> upper.append(((String) text).toUpperCase(Locale.ROOT)));
      return new Dataset<>(wanted, (List<U>) upper, labels, reading);
    }
    if (wanted == DataType.SPARSE && type instanceof VectorType<T> dense) {
      return (Dataset<U>) sparse(dense);
    }
    boolean widens =
        wanted == VectorType.DOUBLES || (wanted == VectorType.FLOATS && type != VectorType.DOUBLES);
    if (!((widens || fitsIn(wanted)) && wanted instanceof VectorType<U> to)) {
      throw cannotBe(wanted);
    }
    return converted(to);
  }

  private Dataset<SparseVector> sparse(VectorType<T> dense) throws InputException {
    List<SparseVector> copies = new ArrayList<>();
    for (T vector : objects) {
      try {
        copies.add(SparseVector.ofDense(dense.toDoubles(vector)));
      } catch (IllegalArgumentException e) {
        throw new InputException(place(recordOf(copies.size())), String.valueOf(e.getMessage()));
      }
    }
    return new Dataset<>(DataType.SPARSE, copies, labels, reading);
  }

  /** Tells of a file that may count its columns from 1, where the other is an array. */
  private void noteFirstIndex(Dataset<?> other) {
    if (reading.firstIndex == Records.FirstIndex.PERHAPS_ONE
        && other.reading.firstIndex == Records.FirstIndex.ZERO) {
      reading.options.notes.accept(
          (name() + ": it has no index 0, but is taken to count from 0 as " + other.name())
              + " does; if it counts from 1, read it as the format svmlight1");
    }
  }

  /** Returns whether these are vectors that keep all their numbers as {@code wanted}. */
  private <U> boolean fitsIn(DataType<U> wanted) {
    if (!(type instanceof VectorType<T> from && wanted instanceof VectorType<U> to)) {
      return false;
    }
    for (T vector : objects) {
      double[] values = from.toDoubles(vector);
      if (!Arrays.equals(values, to.toDoubles(to.fromDoubles(values)))) {
        return false;
      }
    }
    return true;
  }

  /** Returns these vectors as another type. Floats may round a number; nothing else changes one. */
  @SuppressWarnings("unchecked") // Equal types have equal parameters.
  private <U> Dataset<U> converted(VectorType<U> to) throws InputException {
    if (!(type instanceof VectorType<T> from)) {
      throw cannotBe(to);
    } else if (type == to) {
      return (Dataset<U>) this;
    }
    PackedList<U> copies = new PackedList<>();
    double[] values = {};
    double[] kept = {};
    for (T vector : objects) {
      if (values.length != from.length(vector)) {
        values = new double[from.length(vector)];
        kept = new double[values.length];
      }
      from.toDoubles(vector, values);
      U copy = to.fromDoubles(values);
      to.toDoubles(copy, kept);
      for (int i = 0; i < kept.length; i++) {
        boolean rounded = to == VectorType.FLOATS && Double.isFinite(kept[i]);
        if (Double.isFinite(values[i]) && kept[i] != values[i] && !rounded) {
          throw new InputException(
              labels.place(recordOf(copies.size())), values[i] + " does not fit in " + to);
        }
      }
      copies.append(copy);
    }
    return new Dataset<>(to, copies, labels, reading);
  }

  /**
   * Returns these queries with the width of {@code data}'s fingerprints, if they differ from it
   * only by the zeros that fill their last byte.
   */
  Dataset<?> fittedTo(Dataset<?> data) throws InputException {
    if (type != DataType.FINGERPRINTS || data.type != type || data.objects.isEmpty()) {
      return this;
    }
    int width = ((Bits) data.objects.getFirst()).width();
    int filled = Math.ceilDiv(width, Byte.SIZE) * Byte.SIZE;
    List<Bits> fitted = new ArrayList<>(as(DataType.FINGERPRINTS).objects);
    fitted.replaceAll(bits ->
        bits.width() == filled && bits.toBitSet().length() <= width
            ? Bits.of(bits.toLongArray(), width)
            : bits);
    return new Dataset<>(DataType.FINGERPRINTS, fitted, labels, reading);
  }

  Dataset<DistanceRow> withRows(List<DistanceRow> rows) {
    return new Dataset<>(DataType.DISTANCES, rows, labels, reading);
  }

  RecordLabels labels() {
    return labels;
  }

  /** Returns the names of a table's compared columns. */
  public List<String> comparedNames() {
    return reading.selection.compared();
  }

  /** Names a record's file and its line or row, for a message. */
  public String place(int record) {
    return labels.place(record);
  }

  static boolean isText(DataType<?> type) {
    return type == DataType.TEXT || type == DataType.SEQUENCE;
  }

  private InputException cannotBe(DataType<?> wanted) {
    return new InputException(
        name(), "it holds " + type + ", which cannot be compared as " + wanted);
  }
}
