package io.sextant.io;

import io.sextant.internal.text.Cleaning;
import io.sextant.io.internal.format.text.MatrixFile;
import io.sextant.io.internal.record.ColumnRole;
import io.sextant.io.internal.record.Condition;
import io.sextant.io.internal.record.Content;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.ReadRules;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.metric.DataType;
import io.sextant.metric.SubstitutionMatrix;
import io.sextant.metric.VectorType;
import io.sextant.text.CleanStep;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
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
 * as a range such as {@code 2-141} or {@code 2-}. Commas separate several, unless they belong to a
 * name in the header. In double quotes, as {@code "2"}, it is always a name.
 */
public final class DataReader {
  private @Nullable InputFormat format;
  private @Nullable ReadRules followed;
  private boolean keepsBlanks;
  private Set<Integer> spared = Set.of();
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
    settings.encoding = encoding;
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

  /** Chooses the column whose order {@link Dataset#preference} gives. */
  public DataReader preferring(String column) {
    return role(ColumnRole.PREFER, List.of(column));
  }

  /**
   * Has {@link Dataset#preference} order the records by how many of all their cells have a value.
   */
  public DataReader preferringComplete() {
    settings.countsFilled = true;
    return this;
  }

  /**
   * Sets conditions such as {@code population>=1000}, with =, !=, &gt;=, &lt;=, &gt; or &lt;. A
   * record that fails one has no object. A number or an ISO date compares as such, and any other
   * value, or one in quotes, as keys do. An empty cell passes only {@code C=}.
   *
   * @throws IllegalArgumentException if one has no such form
   */
  public DataReader where(String... conditions) {
    settings.conditions = Stream.of(conditions).map(Condition::parse).toList();
    return this;
  }

  /**
   * Says whether a condition is dropped if the file lacks its column, rather than refused. {@link
   * RecordKeys#conditions} gives those that were tested.
   */
  public DataReader conditionsOptional(boolean optional) {
    settings.conditionsOptional = optional;
    return this;
  }

  private DataReader role(ColumnRole role, List<String> columns) {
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
    settings.missing = spellings.stream().map(String::strip).filter(s -> !s.isEmpty()).toList();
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
    Cleaning saved = Cleaning.ofReader(notes);
    keepsBlanks = saved.keepsBlanks();
    spared = saved.isNone() ? spared : saved.spared();
    return this;
  }

  /** Adds the step {@link CleanStep#CASE} to those of {@link #clean}, or takes it away. */
  public DataReader ignoreCase(boolean ignore) {
    List<CleanStep> steps = new ArrayList<>(settings.cleaning.steps());
    var _ = ignore ? steps.add(CleanStep.CASE) : steps.remove(CleanStep.CASE);
    return clean(steps);
  }

  /**
   * Sets the steps that clean compared text, and keys that have a letter. A text of which they
   * leave nothing counts as empty. {@link Dataset#text} still gives each text as it was written.
   */
  public DataReader clean(Collection<CleanStep> steps) {
    settings.cleaning = Cleaning.of(steps);
    return this;
  }

  /**
   * Names the fields, from 0, that {@link #clean} leaves alone, such as dates. Without fields, 0 is
   * the compared text.
   */
  public DataReader uncleaned(Set<Integer> fields) {
    spared = Set.copyOf(fields);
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
    settings.vectorType =
        types.size() == 1 && types.getFirst() instanceof VectorType<?> only ? only : null;
    return this;
  }

  /**
   * Reads the compared cells as hashes, which become {@link DataType#BITS}: whole numbers in
   * decimal digits, or stored integers. It takes the place of {@link #expecting}.
   */
  public DataReader expectingIntegers() {
    expecting(List.of(DataType.BITS));
    settings.content = Content.INTEGERS;
    return this;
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
    settings.fragments = letters;
    return this;
  }

  /** Reads only the first {@code records} records, or fragments. */
  public DataReader limit(long records) {
    if (records < 0) {
      throw new IllegalArgumentException("the limit cannot be " + records);
    }
    settings.limit = records;
    return this;
  }

  /** Parses a large CSV, TSV or plain list on at most so many threads. The default is all cores. */
  public DataReader threads(int threads) {
    if (threads < 1) {
      throw new IllegalArgumentException("reading needs at least 1 thread, not " + threads);
    }
    settings.threads = threads;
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
    return read(Source.of(file), options(settings.content.matching(type), false), List.of())
        .as(type);
  }

  /** Reads a file. Binary vectors keep the narrowest type that holds them; others are doubles. */
  public Dataset<?> read(Path file) throws InputException {
    return read(Source.of(file));
  }

  /** Reads a source, as {@link #read(Path)} reads a file. */
  public Dataset<?> read(Source source) throws InputException {
    return read(source, options(false), List.of());
  }

  /**
   * Reads a source so that it can be written again without some of its records.
   *
   * @throws IllegalStateException with a limit, fragments or a distance matrix, since the copy
   *     would then lose records or be no valid file
   */
  public Original readOriginal(Source source) throws IOException {
    return readOriginal(source, options(false), null);
  }

  /** As {@link #readOriginal(Source)}, for a file that is read as {@link #readQueries} reads it. */
  public Original readOriginal(Source source, Dataset<?> data) throws IOException {
    return readOriginal(source, optionsForQueries(data), data);
  }

  private Original readOriginal(Source source, ReadOptions options, @Nullable Dataset<?> data)
      throws IOException {
    if (settings.limit != Long.MAX_VALUE || settings.fragments > 0) {
      throw new IllegalStateException(
          "copies a whole file of whole records, so it takes no `limit` or `fragments`");
    } else if (settings.content == Content.DISTANCES) {
      throw new IllegalStateException("cannot copy a distance matrix, which would not stay square");
    } else if (source.memory() != null) {
      throw new IllegalStateException("copies a file, not columns in memory");
    }
    options.toBeCopied = true;
    return new Original(source, format, options, data);
  }

  /**
   * Reads queries for {@code data}, as text or as numbers to match it. The column settings apply as
   * far as they can: the queries may lack the id column and kept ones, or be a plain list or array.
   */
  public Dataset<?> readQueries(Source source, Dataset<?> data) throws InputException {
    return read(source, optionsForQueries(data), data.ids()).fittedTo(data);
  }

  private ReadOptions optionsForQueries(Dataset<?> data) {
    ReadOptions options = optionsAfter(data.records() > 0 ? data.type() : null);
    options.rules = ReadRules.of(data.rules()).withMissing(settings.missing);
    return options;
  }

  /**
   * Reads new objects for data that is no longer at hand, as {@link #readQueries} does.
   *
   * @param type the kind of the data's objects
   * @param ids the ids of a distance matrix's objects, to check the columns by; or empty
   */
  public Dataset<?> readNew(Source source, DataType<?> type, List<String> ids)
      throws InputException {
    return read(source, optionsAfter(type), ids);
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
    return QueryValues.parse(name, values, data, options(true)).fittedTo(data);
  }

  /**
   * Reads a substitution matrix in NCBI's layout: {@code #} comments, a row of letters, and then
   * each letter with its costs. Of this reader's settings, only the encoding applies.
   */
  public SubstitutionMatrix readMatrix(Source source) throws InputException {
    try (Input input = Input.open(source, settings.encoding)) {
      return MatrixFile.read(input);
    } catch (IOException e) {
      throw InputErrors.reading(source, e);
    }
  }

  ReadOptions options(boolean queries) {
    return options(settings.content, queries);
  }

  private ReadOptions options(Content content, boolean queries) {
    ReadOptions options = settings.withContent(content);
    options.queries = queries;
    options.shared |= queries;
    options.cleaning = options.cleaning.sparing(spared);
    if (keepsBlanks || options.fragments > 0) {
      options.cleaning = options.cleaning.keepingBlanks();
    }
    options.rules = (followed == null ? ReadRules.LATEST : followed).withMissing(options.missing);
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
    options.rules =
        followed == null ? ReadRules.of(notes).withMissing(options.missing) : options.rules;
    options.vectorType = null;
    return options;
  }

  /** Returns the options for a file that follows objects of {@code type}, if that is known. */
  ReadOptions optionsAfter(@Nullable DataType<?> type) {
    return options(
        type != null && settings.fields.isEmpty()
            ? settings.content.matching(type)
            : settings.content,
        true);
  }

  @Nullable String idColumn() {
    return settings.id;
  }

  @Nullable InputFormat format() {
    return format;
  }

  private Dataset<?> read(Source source, ReadOptions options, List<String> matrixIds)
      throws InputException {
    try (RecordStream records = new RecordStream(source, format, options, matrixIds, 0, true)) {
      Dataset<?> all = records.batch();
      all.labels().noteRepeatedIds(options.notes);
      return all;
    } catch (IOException e) {
      throw InputErrors.reading(source, e);
    }
  }
}
