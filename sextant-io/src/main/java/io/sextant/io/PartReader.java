package io.sextant.io;

import io.sextant.io.DataReader.Copies;
import io.sextant.io.internal.record.ColumnRole;
import io.sextant.io.internal.record.Content;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.tabular.Row;
import io.sextant.io.internal.tabular.TableRecords;
import io.sextant.io.internal.tabular.TypedCells;
import io.sextant.io.internal.tabular.TypedTable;
import io.sextant.io.internal.tabular.TypedTable.Kind;
import io.sextant.metric.DataType;
import io.sextant.metric.VectorType;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A {@link DataReader} for one part of a table that is spread over machines. It travels to the
 * part, and reads a batch at a time. It is public for sextant-spark alone, and is no API.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc takes @hidden on a class.
public final class PartReader implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int BATCH = 256;

  private final Copies copies;

  /** The ids of the distance matrix that the rows are queries for; null for the first table. */
  private final String @Nullable [] matrixIds;

  private PartReader(Copies copies, String @Nullable [] matrixIds) {
    this.copies = copies;
    this.matrixIds = matrixIds;
  }

  /** Reads as {@link DataReader#read} would with its present settings. */
  public static PartReader of(DataReader reader) {
    return new PartReader(reader.copies(), null);
  }

  /** Reads as {@link DataReader#readNew} would, or by the reader's settings for a null type. */
  public static PartReader ofSecond(
      DataReader reader, @Nullable DataType<?> type, List<String> ids) {
    DataReader copy = reader.copies().get();
    if (type != null && type != DataType.FIELDS) {
      copy.taking(Content.of(type));
    }
    return new PartReader(copy.copies(), ids.toArray(String[]::new));
  }

  static Copies copies(
      ReadOptions options,
      @Nullable InputFormat format,
      String encoding,
      @Nullable VectorType<?> vectorType,
      boolean ignoreCase) {
    // A lambda is serialised with what it captures, so it captures plain values alone.
    List<List<String>> fieldColumns = options.fields().stream().map(Field::columns).toList();
    List<String> fieldTypes = options.fields().stream().map(f -> f.type().toString()).toList();
    List<String> vectors = vectorType == null ? List.of() : List.of(vectorType.toString());
    String[] columns = options.columns().toArray(String[]::new);
    String[] keep = options.keep().toArray(String[]::new);
    Map<ColumnRole, List<String>> roles = Map.copyOf(options.roles());
    Content content = options.content();
    String delimiter = options.delimiter();
    String id = options.id();
    Boolean header = options.header();
    boolean anyLength = options.anyLength();
    return () -> {
      List<Field> fields = new ArrayList<>();
      for (String type : fieldTypes) {
        fields.add(new Field(fieldColumns.get(fields.size()), named(type)));
      }
      DataReader reader = new DataReader().fields(fields).columns(columns).keep(keep);
      reader.expecting(vectors.stream().map(PartReader::named).toList()).taking(content);
      reader.encoding(Charset.forName(encoding)).ignoreCase(ignoreCase).anyLength(anyLength);
      roles.forEach(reader::role);
      reader = format == null ? reader : reader.format(format);
      reader = delimiter == null ? reader : reader.delimiter(delimiter);
      reader = header == null ? reader : reader.header(header);
      return id == null ? reader : reader.id(id);
    };
  }

  private static DataType<?> named(String type) {
    return DataType.named(type).orElseThrow();
  }

  /** Says whether the table is a distance matrix, which must come as one part. */
  public boolean needsWhole() {
    return matrixIds == null && copies.get().expectsDistances();
  }

  /** Returns the format that a source's name or first bytes give, or else null. */
  public static @Nullable InputFormat formatOf(Source source) throws InputException {
    return new DataReader()
        .parse(source, input -> Optional.ofNullable(InputFormat.declaredBy(input)))
        .orElse(null);
  }

  /** Returns what all parts of a table must agree in: the columns that {@code batch} came from. */
  public static String columnsOf(Dataset<?> batch) {
    List<String> names = new ArrayList<>(batch.comparedNames());
    names.addAll(batch.keptNames());
    return String.join(", ", names) + (batch.hasIds() ? " and an id" : "");
  }

  /** Names the place of the object at {@code position} of a batch. */
  public static String placeOf(Dataset<?> batch, int position) {
    return batch.place(batch.recordOf(position));
  }

  /** Opens a file. */
  public Batches open(Source source, Consumer<String> notes) throws InputException {
    DataReader reader = copies.get().notingTo(notes);
    try {
      Input input = reader.input(source);
      try {
        Records<?> records = reader.open(input, reader.options(matrixIds != null));
        return new Batches(source, reader, records, input, new BitSet(), List.of());
      } catch (IOException | RuntimeException e) {
        input.close();
        throw e;
      }
    } catch (IOException e) {
      throw InputErrors.reading(source, e);
    }
  }

  /**
   * Opens rows of values, each of a class that {@code Cells.value} lists.
   *
   * @param classes of each column's values
   */
  public Batches open(
      String name, List<String> names, List<Class<?>> classes, Iterator<@Nullable Object[]> rows)
      throws InputException {
    DataReader reader = copies.get();
    Source source = Source.of(name, InputStream.nullInputStream());
    BitSet used = new BitSet();
    try {
      Records<?> records =
          new TypedTable(names, classes.stream().map(PartReader::kindOf).toList())
              .open(
                  name,
                  reader.options(matrixIds != null),
                  chosen -> {
                    used.or(chosen);
                    return () -> rows.hasNext() ? new Row(0, TypedCells.of(rows.next())) : null;
                  });
      List<Integer> compared = ((TableRecords<?>) records).layout.compared();
      return new Batches(source, reader, records, () -> {}, used, compared);
    } catch (IOException e) {
      throw InputErrors.reading(source, e);
    }
  }

  private static Kind kindOf(Class<?> values) {
    if (values == float[].class) {
      return Kind.FLOATS;
    } else if (values == double[].class || values == long[].class) {
      return Kind.NUMBERS;
    } else if (values == Float.class) {
      return Kind.FLOAT;
    } else if (values == byte[].class) {
      return Kind.BYTES;
    }
    return Number.class.isAssignableFrom(values) ? Kind.NUMBER : Kind.TEXT;
  }

  /** A part's records. */
  public final class Batches implements Closeable {
    private final Source source;
    private final DataReader reader;
    private final Records<?> records;
    private final Closeable held;
    private final BitSet used;
    private final List<Integer> compared;
    private long given;
    private boolean ended;

    private Batches(
        Source source,
        DataReader reader,
        Records<?> records,
        Closeable held,
        BitSet used,
        List<Integer> compared) {
      this.source = source;
      this.reader = reader;
      this.records = records;
      this.held = held;
      this.used = used;
      this.compared = compared;
    }

    /** Returns the positions of the columns of values that are read. */
    public int[] used() {
      return used.stream().toArray();
    }

    /** Returns the positions of the columns of values that are compared. */
    public List<Integer> compared() {
      return compared;
    }

    /** Says whether another batch follows. There is at least one, and the last may be empty. */
    public boolean hasNext() {
      return !ended;
    }

    /** Returns the first few records, which show the type and the columns; no batch may follow. */
    public Dataset<?> sample() throws InputException {
      Dataset<?> few = read(BATCH);
      return reader.expectsDistances() ? few.withRows(List.of()) : few;
    }

    /** Returns the next records. */
    public Dataset<?> next() throws InputException {
      if (!reader.expectsDistances()) {
        return read(BATCH);
      }
      return matrixIds == null
          ? reader.asMatrix(read(Integer.MAX_VALUE))
          : DistanceMatrix.outside(read(BATCH).as(VectorType.DOUBLES), List.of(matrixIds));
    }

    private Dataset<?> read(int most) throws InputException {
      try {
        Dataset<?> batch = reader.collect(source.name(), records, given, most);
        given += batch.records();
        ended = batch.records() < most;
        return batch;
      } catch (IOException e) {
        throw InputErrors.reading(source, e);
      }
    }

    @Override
    public void close() throws IOException {
      held.close();
    }
  }
}
