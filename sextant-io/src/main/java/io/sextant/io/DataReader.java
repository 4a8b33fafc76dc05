package io.sextant.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sextant.io.internal.format.text.MatrixFile;
import io.sextant.io.internal.record.ColumnRole;
import io.sextant.io.internal.record.Content;
import io.sextant.io.internal.record.Fragments;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.ReadRules;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Compression;
import io.sextant.io.internal.stream.Copier;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.stream.Replay;
import io.sextant.io.internal.tabular.BatchRows;
import io.sextant.metric.DataType;
import io.sextant.metric.SubstitutionMatrix;
import io.sextant.metric.VectorType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads files into objects. With no settings it goes by the file's name and content, and refuses
 * what they leave open. gzip, bzip2, xz and zstd are recognised by content.
 *
 * {@snippet :
 * List<String> words = new DataReader().read(Path.of("words.txt.gz"), DataType.TEXT).objects();
 * Dataset<?> places = new DataReader().columns("lat", "lon").id("name").read(Path.of("a.csv"));
 * }
 *
 * <p>A column is given by its name (letter case and outer blanks aside), by its number from 1, or
 * as a range such as {@code 2-141} or {@code 2-}. Commas part several, unless they belong to a name
 * in the header. In double quotes, as {@code "2"}, it is always a name.
 */
public final class DataReader {
  private @Nullable InputFormat format;
  private Charset encoding = UTF_8;
  private @Nullable VectorType<?> vectorType;
  private int fragments;
  private long limit = Long.MAX_VALUE;
  private @Nullable List<String> missing;
  private @Nullable ReadRules followed;
  private final ReadOptions settings = new ReadOptions();

  /** Creates a reader with no settings. */
  public DataReader() {}

  /** Sets the format, whatever the file's name and content say. */
  public DataReader format(InputFormat format) {
    this.format = format;
    return this;
  }

  /** Sets the encoding of text that has no byte-order mark. The default is UTF-8. */
  public DataReader encoding(Charset encoding) {
    this.encoding = encoding;
    return this;
  }

  /** Sets what separates a table's cells. */
  public DataReader delimiter(String delimiter) {
    if (!delimiter.matches("[^\"\r\n]+")) {
      throw new IllegalArgumentException("a delimiter cannot be empty, a quote or a line break");
    }
    settings.delimiter = delimiter;
    return this;
  }

  /** Chooses a workbook's sheet, by name or by number from 1. Default: the first that has data. */
  public DataReader sheet(String sheet) {
    settings.sheet = sheet;
    return this;
  }

  /** Says whether a row of column names comes before the records. */
  public DataReader header(boolean present) {
    settings.header = present;
    return this;
  }

  /** Chooses the columns to compare. Several make a vector, or a text joined by blanks. */
  public DataReader columns(String... columns) {
    settings.columns = List.of(columns);
    return this;
  }

  /**
   * Reads each row of a table as {@link DataType#FIELDS}: a list with one part for each field. It
   * takes the place of {@link #columns}.
   */
  public DataReader fields(List<Field> fields) {
    settings.fields = List.copyOf(fields);
    settings.columns = fields.stream().flatMap(field -> field.columns().stream()).toList();
    return expecting(
        fields.stream().map(f -> f.numeric() ? VectorType.DOUBLES : DataType.TEXT).toList());
  }

  /** Chooses the column that gives each record its id. */
  public DataReader id(String column) {
    settings.id = column;
    return this;
  }

  /** Chooses columns to carry along as text. */
  public DataReader keep(String... columns) {
    settings.keep = List.of(columns);
    return this;
  }

  /** Chooses columns in which matching records must agree, for {@link Dataset#keys}. */
  public DataReader same(String... columns) {
    return role(ColumnRole.SAME, List.of(columns));
  }

  /** Chooses columns in each of which matching records must differ, for {@link Dataset#keys}. */
  public DataReader different(String... columns) {
    return role(ColumnRole.DIFFERENT, List.of(columns));
  }

  /** Chooses the column that says how many a record stands for, for {@link Dataset#keys}. */
  public DataReader counts(String column) {
    return role(ColumnRole.COUNT, List.of(column));
  }

  DataReader role(ColumnRole role, List<String> columns) {
    Map<ColumnRole, List<String>> roles = new EnumMap<>(ColumnRole.class);
    roles.putAll(settings.roles);
    roles.put(role, columns);
    roles.values().removeIf(List::isEmpty);
    settings.roles = roles;
    return this;
  }

  /**
   * Replaces the spellings of a missing value, such as {@code NULL}. With an empty list, only empty
   * cells are missing.
   */
  public DataReader missing(List<String> spellings) {
    this.missing = spellings.stream().map(String::strip).filter(s -> !s.isEmpty()).toList();
    return this;
  }

  /**
   * Says whether the compared vector is a latitude and a longitude. If the header says which is
   * which, the latitude then comes first.
   */
  public DataReader places(boolean places) {
    settings.places = places;
    return this;
  }

  /**
   * Says whether the chosen columns pair with an earlier file's in the order given. Otherwise,
   * columns with the same names pair by name.
   */
  public DataReader pairedByPosition(boolean paired) {
    settings.pairedByPosition = paired;
    return this;
  }

  /**
   * Says whether a second file will be read with these settings. If so, the first is not refused
   * for a delimiter, a header or missing values that its format has no use for.
   */
  public DataReader sharedWithSecondFile(boolean shared) {
    settings.shared = shared;
    return this;
  }

  /**
   * Reads by the {@link Dataset#rules} among {@code notes}, which may be all those of a saved index
   * or model. Notes without any come from release 0.1.0, whose rules then apply.
   */
  public DataReader following(Map<String, String> notes) {
    this.followed = ReadRules.of(notes);
    return this;
  }

  /** Says whether compared text and keys get Unicode's full case folding: ß equals SS. */
  public DataReader ignoreCase(boolean ignore) {
    settings.ignoreCase = ignore;
    return this;
  }

  /**
   * Reads cells as text or as numbers, if {@code types}, such as a metric's, allow only one. If the
   * list is one vector type, vectors take it: floats are rounded, and bytes must fit. With {@link
   * DataType#DISTANCES}, data is a square matrix, and queries are rows of distances to its objects.
   * With {@link DataType#BITS} alone, cells are hex digits.
   */
  public DataReader expecting(List<? extends DataType<?>> types) {
    settings.content = Content.of(types);
    vectorType = types.size() == 1 && types.getFirst() instanceof VectorType<?> only ? only : null;
    return this;
  }

  /**
   * Reads the compared cells as hashes, which become {@link DataType#BITS}: whole numbers in
   * decimal digits, or stored integers. It takes the place of {@link #expecting}.
   */
  public DataReader expectingIntegers() {
    return expecting(List.of(DataType.BITS)).taking(Content.INTEGERS);
  }

  /**
   * Says whether a table's rows of numbers may differ in length, as time series do. Empty, NaN and
   * NA cells at the end of one are then padding. Rows that are not padded must end with the
   * numbers.
   */
  public DataReader anyLength(boolean allowed) {
    settings.anyLength = allowed;
    return this;
  }

  /**
   * Cuts each text into all its windows of {@code letters} letters. Each is a record, with the id
   * {@code RECORD:OFFSET} and an offset from 0. Shorter texts give none.
   */
  public DataReader fragments(int letters) {
    if (letters < 1) {
      throw new IllegalArgumentException("a fragment needs at least 1 letter, not " + letters);
    }
    this.fragments = letters;
    return this;
  }

  /** Reads only the first {@code records} records, or fragments. */
  public DataReader limit(long records) {
    if (records < 0) {
      throw new IllegalArgumentException("the limit cannot be " + records);
    }
    this.limit = records;
    return this;
  }

  /**
   * Has {@code listener} told, a line at a time, of what a user should check: a skipped title, a
   * header that may be a record, missing values, or ids that repeat.
   */
  public DataReader notingTo(Consumer<String> listener) {
    settings.notes = listener;
    return this;
  }

  /** Reads a file as objects of {@code type}, which must hold the file's values exactly. */
  public <T> Dataset<T> read(Path file, DataType<T> type) throws InputException {
    return read(Source.of(file), options(settings.content.matching(type), false)).as(type);
  }

  /** Reads a file. Binary vectors keep the narrowest type that holds them; others are doubles. */
  public Dataset<?> read(Path file) throws InputException {
    return read(Source.of(file));
  }

  /** Reads a source, as {@link #read(Path)} reads a file. */
  public Dataset<?> read(Source source) throws InputException {
    return read(source, options(false));
  }

  /**
   * Reads a source so that it can be written again without some of its records.
   *
   * @throws IllegalStateException with a limit, fragments or a distance matrix, since the copy
   *     would then lose records or be no valid file
   */
  public Original readOriginal(Source source) throws IOException {
    if (limit != Long.MAX_VALUE || fragments > 0) {
      throw new IllegalStateException(
          "copies a whole file of whole records, so it takes no `limit` or `fragments`");
    } else if (expectsDistances()) {
      throw new IllegalStateException("cannot copy a distance matrix, which would not stay square");
    }
    if (source.batches() != null) {
      throw new IllegalStateException("copies a file, not columns in memory");
    }
    Replay replay = Replay.of(source);
    try {
      return parse(
          replay.source(),
          input -> {
            input.noteToBeCopied();
            ReadOptions options = options(false);
            FormatChoice choice = choose(input, options);
            Records<?> records = choice.open();
            Copier copier = choice.copier();
            Dataset<?> all = collect(input.name(), records, 0, Long.MAX_VALUE, options);
            return new Original(replay, all, choice.format(), copier);
          });
    } catch (IOException | RuntimeException e) {
      replay.close();
      throw e;
    }
  }

  /**
   * Reads queries for {@code data}, as text or as numbers to match it. The column settings apply as
   * far as they can: the queries may lack the id column and kept ones, or be a plain list or array.
   */
  public Dataset<?> readQueries(Source source, Dataset<?> data) throws InputException {
    boolean settled = data.records() > 0 && settings.fields.isEmpty();
    ReadOptions options =
        options(settled ? settings.content.matching(data.type()) : settings.content, true);
    options.rules = ReadRules.of(data.rules()).withMissing(missing);
    return outsideIf(options.content, parse(source, options), data.ids()).fittedTo(data);
  }

  /**
   * Reads new objects for data that is no longer at hand, as {@link #readQueries} does.
   *
   * @param type the kind of the data's objects
   * @param ids the ids of a distance matrix's objects, to check the columns by; or empty
   */
  public Dataset<?> readNew(Source source, DataType<?> type, List<String> ids)
      throws InputException {
    ReadOptions options = optionsAfter(type);
    return outsideIf(options.content, parse(source, options), ids);
  }

  private static Dataset<?> outsideIf(Content content, Dataset<?> queries, List<String> ids)
      throws InputException {
    return content == Content.DISTANCES
        ? DistanceMatrix.outside(queries.as(VectorType.DOUBLES), ids)
        : queries;
  }

  /**
   * Makes a query for {@code data} of each of {@code values}, such as a user typed: a text, hex
   * digits, numbers separated by blanks or commas, or the fields' values separated by commas or
   * tabs.
   *
   * @param name stands for the values in messages
   */
  public Dataset<?> parseQueries(String name, List<String> values, Dataset<?> data)
      throws InputException {
    try {
      Records<?> records = cut(name, QueryValues.like(data, name, values, options(true)), 0);
      Dataset<?> typed = collect(name, records, 0, Long.MAX_VALUE);
      return outsideIf(Content.of(data.type()), typed, List.of()).fittedTo(data);
    } catch (InputException e) {
      throw e;
    } catch (IOException e) {
      throw new UncheckedIOException("nothing is read from a stream here", e);
    }
  }

  /**
   * Reads a substitution matrix in NCBI's layout: {@code #} comments, a row of letters, and then
   * each letter with its costs. Of this reader's settings, only the encoding applies.
   */
  public SubstitutionMatrix readMatrix(Source source) throws InputException {
    return parse(source, MatrixFile::read);
  }

  ReadOptions options(boolean queries) {
    return options(settings.content, queries);
  }

  /** Takes cells for {@code content}, and leaves the other settings as they are. */
  DataReader taking(Content content) {
    settings.content = content;
    return this;
  }

  private ReadOptions options(Content content, boolean queries) {
    ReadOptions options = settings.withContent(content);
    options.queries = queries;
    options.shared |= queries;
    options.rules = (followed == null ? ReadRules.LATEST : followed).withMissing(missing);
    options.guessesNumbers =
        content == Content.ANY
            && settings.fields.isEmpty()
            && format != InputFormat.VECTORS
            && !options.rules.isLegacy();
    return options;
  }

  /** Returns the options for the records of a saved index that has {@code notes}. */
  ReadOptions optionsForSaved(Map<String, String> notes) {
    ReadOptions options = options(false);
    options.rules = followed == null ? ReadRules.of(notes).withMissing(missing) : options.rules;
    return options;
  }

  private Dataset<?> read(Source source, ReadOptions options) throws InputException {
    Dataset<?> all = parse(source, options);
    return options.content == Content.DISTANCES ? asMatrix(all) : all;
  }

  private Dataset<?> parse(Source source, ReadOptions options) throws InputException {
    return parse(source, input -> collect(input, options));
  }

  interface Parser<R> {
    R parse(Input input) throws IOException;
  }

  <R> R parse(Source source, Parser<R> parser) throws InputException {
    try (Input input = input(source)) {
      return parser.parse(input);
    } catch (IOException e) {
      throw InputErrors.reading(source, e);
    }
  }

  private Dataset<?> collect(Input input, ReadOptions options) throws IOException {
    Records<?> records = cut(input.name(), open(input, options), 0);
    Dataset<?> all = collect(input.name(), records, 0, Long.MAX_VALUE, options);
    BitSet repeats = all.labels().repeatedIds();
    if (!repeats.isEmpty()) {
      int count = repeats.cardinality();
      int first = repeats.nextSetBit(0);
      options.notes.accept(
          (all.place(first) + ": the id " + InputErrors.quote(all.id(first)) + " repeats; ")
              + (count == 1 ? "1 record has" : count + " records have")
              + " the id of an earlier one, so results cannot tell them apart");
    }
    return all;
  }

  Records<?> cut(String name, Records<?> records, long firstNumber) throws InputException {
    return fragments == 0 ? records : Fragments.of(name, records, fragments, firstNumber);
  }

  /** Reads up to {@code most} more records from a cursor that has given {@code before}. */
  Dataset<?> collect(String name, Records<?> cursor, long before, long most) throws IOException {
    return collect(name, cursor, before, most, options(false));
  }

  private Dataset<?> collect(
      String name, Records<?> cursor, long before, long most, ReadOptions options)
      throws IOException {
    boolean unnamed =
        format == null && InputFormat.ofExtension(Compression.innerExtension(name)) == null;
    Dataset<?> all =
        Dataset.collect(name, cursor, before, Math.min(most, limit - before), options, unnamed);
    if (all.records() < most) {
      cursor.finish();
    }
    return vectorType != null && all.type() instanceof VectorType ? all.converted(vectorType) : all;
  }

  Input input(Source source) throws InputException {
    try {
      return Input.open(source, encoding);
    } catch (IOException e) {
      throw InputErrors.reading(source, e);
    }
  }

  /**
   * Returns the options for a file that gives objects of {@code type}, or with null for a first
   * file.
   */
  ReadOptions optionsAfter(@Nullable DataType<?> type) {
    return options(
        type == null || !settings.fields.isEmpty()
            ? settings.content
            : settings.content.matching(type),
        type != null);
  }

  boolean expectsDistances() {
    return settings.content == Content.DISTANCES;
  }

  int fragments() {
    return fragments;
  }

  Dataset<?> asMatrix(Dataset<?> all) throws InputException {
    return DistanceMatrix.square(all.as(VectorType.DOUBLES), all.records() < limit);
  }

  long limit() {
    return limit;
  }

  Records<?> open(Input input, ReadOptions options) throws IOException {
    Iterable<ColumnBatch> batches = input.source().batches();
    return batches != null
        ? BatchRows.open(input.name(), batches, options)
        : choose(input, options).open();
  }

  private FormatChoice choose(Input input, ReadOptions options) throws IOException {
    FormatChoice choice = new FormatChoice(input, format, options);
    boolean spellings = missing != null && !missing.isEmpty();
    UnusedSettings.refuse(input, choice.format(), options, spellings);
    return choice;
  }
}
