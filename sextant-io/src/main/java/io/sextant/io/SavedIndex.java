package io.sextant.io;

import io.sextant.Entry;
import io.sextant.Index;
import io.sextant.IndexBuilder;
import io.sextant.internal.text.Cleaning;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.RecordFilter;
import io.sextant.io.internal.record.Records;
import io.sextant.metric.Codec;
import io.sextant.metric.DataType;
import io.sextant.metric.VectorType;
import io.sextant.run.Execution;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;

/**
 * A saved {@link Index} of records from files, with their ids, their kept columns and the {@link
 * IndexSettings} that they were read by. {@link IndexFolder} builds and changes it.
 *
 * {@snippet :
 * IndexBuilder<String> builder = Index.builder(Metrics.levenshtein());
 * try (RecordStream firms = RecordStream.of(Source.of(file), new DataReader().columns("name"), false)) {
 *   IndexFolder.build(folder, firms, DataType.TEXT, builder, Map.of("metric.0", "levenshtein"));
 * }
 * try (SavedIndex<String> saved = SavedIndex.open(folder, DataType.TEXT, builder)) {
 *   saved.index().nearest("Acme", 3).forEach(hit -> System.out.println(saved.label(hit.id())));
 * }
 * }
 */
public final class SavedIndex<T> implements Labelled, AutoCloseable {
  private final String name;
  private final DataType<T> type;
  private final Index<T> index;
  private final IndexSettings settings;
  private final List<String> keptNames;
  private final List<ColumnType> labelTypes;

  SavedIndex(String name, DataType<T> type, Index<T> index, IndexSettings settings) {
    this.name = name;
    this.type = type;
    this.index = index;
    this.settings = settings;
    keptNames = List.copyOf(settings.keptNames());
    labelTypes = settings.labelTypes();
  }

  /**
   * Opens an index for searching.
   *
   * @param type must be the one that {@link IndexSettings#type} gives, or doubles for vectors
   * @param builder supplies the metric and the execution
   */
  public static <T> SavedIndex<T> open(Path folder, DataType<T> type, IndexBuilder<T> builder)
      throws IOException {
    return of(folder.toString(), type, builder.codec(Codec.of(type)).open(folder));
  }

  static <T> SavedIndex<T> of(String name, DataType<T> type, Index<T> index) throws InputException {
    try {
      IndexSettings settings = IndexSettings.from(index.notes(), name);
      boolean widened = type == VectorType.DOUBLES && settings.type() instanceof VectorType;
      if (settings.type() != type && !widened) {
        throw new InputException(name, "the index holds " + settings.type() + ", not " + type);
      }
      return new SavedIndex<>(name, type, index, settings);
    } catch (InputException e) {
      index.close();
      throw e;
    }
  }

  /** Returns a {@linkplain Index#copy copy} in memory, with the settings as they are now. */
  public SavedIndex<T> copy(Execution execution) throws InputException {
    return over(index.copy(execution));
  }

  /** Returns a {@linkplain Index#view view}, with the settings as they are now. */
  public SavedIndex<T> view() throws InputException {
    return of(name, type, index.view());
  }

  /** Returns the records of a copy of the index in memory. */
  SavedIndex<T> over(Index<T> copy) throws InputException {
    IndexSettings now = IndexSettings.from(copy.notes(), name);
    if (now.type() != type) {
      // Narrower vectors were opened as doubles, and the copy may be given any.
      copy.setNotes(now.notes(type, now.nextNumber(), now.labelTypes()));
    }
    return of(name, type, copy);
  }

  /** Returns the index to search. {@link #label} turns its hits' ids into those of records. */
  public Index<T> index() {
    return index;
  }

  /** Returns the settings, as they were when the index was opened. */
  public IndexSettings settings() {
    return settings;
  }

  /** Returns the kind of the objects. */
  public DataType<T> type() {
    return type;
  }

  /** Returns what messages call the index. */
  public String name() {
    return name;
  }

  @Override
  public long size() {
    return index.size();
  }

  @Override
  public boolean isText() {
    return Dataset.isText(type);
  }

  @Override
  public List<String> keptNames() {
    return keptNames;
  }

  @Override
  public ColumnType idType() {
    return labelTypes.getFirst();
  }

  @Override
  public List<ColumnType> keptTypes() {
    return labelTypes.subList(1, labelTypes.size());
  }

  @Override
  public Label label(long id) {
    int kept = keptNames.size();
    if (!isText()) {
      List<String> cells = index.cellsOf(id);
      return new Label(
          idOf(id), cells.size() > kept ? cells.get(kept) : "", cells.subList(0, kept));
    }
    Entry<T> entry = index.entry(id).orElseThrow();
    List<String> cells = entry.cells();
    String text = cells.size() > kept ? cells.get(kept) : (String) entry.item();
    return new Label(Objects.requireNonNull(entry.key()), text, cells.subList(0, kept));
  }

  /** Returns the id of the record whose object the index calls {@code id}. */
  public String idOf(long id) {
    String key = index.givenKeyOf(id);
    return key == null ? Long.toString(id) : key;
  }

  /**
   * Returns the first record, which is all that {@link DataReader#readQueries} and {@link
   * DataReader#parseQueries} need of the data. Of a distance matrix they need every one.
   */
  public Dataset<T> sample() throws IOException {
    return load(new DataReader().limit(type == DataType.DISTANCES ? Long.MAX_VALUE : 1));
  }

  /**
   * Returns up to {@code most} objects, evenly spaced, as {@link DataReader#parseQueries} reads
   * them.
   */
  public List<String> sampleQueries(int most) {
    long step = Math.max(1, Math.ceilDiv(size(), most));
    List<String> queries = new ArrayList<>();
    long[] seen = {0};
    index
        .ids()
        .filter(_ -> seen[0]++ % step == 0)
        .forEach(id -> queries.add(QueryValues.spell(type, index.entry(id).orElseThrow().item())));
    return queries;
  }

  /**
   * Loads the records, as if from a file. Of the reader's settings only the limit applies, and the
   * conditions, and the columns of keys and counts, which must be among the kept ones.
   */
  public Dataset<T> load(DataReader reader) throws IOException {
    ReadOptions options = optionsOf(reader);
    // An iterator over the stream itself would buffer all of a segment's ids.
    long[] ids = index.ids().limit(options.limit).toArray();
    Records<T> cursor = new IndexRecords<>(this, Arrays.stream(ids).iterator(), options);
    return Dataset.collect(name(), cursor, 0, Long.MAX_VALUE, options, false).as(type);
  }

  /**
   * Returns the ids of the records that pass the reader's {@linkplain DataReader#where conditions},
   * for {@link io.sextant.Search#among}. They can test the kept columns, the id, and compared text.
   */
  public long[] idsWhere(DataReader reader) throws InputException {
    return idsWhere(index.ids().toArray(), reader);
  }

  /** As {@link #idsWhere(DataReader)}, among some of the index's ids. */
  public long[] idsWhere(long[] ids, DataReader reader) throws InputException {
    ReadOptions options = optionsOf(reader);
    IndexRecords<T> cursor = new IndexRecords<>(this, Arrays.stream(ids).iterator(), options);
    RecordFilter filter = new RecordFilter(name(), cursor.selection(), options.cleaning);
    LongStream.Builder passing = LongStream.builder();
    while (cursor.next()) {
      if (filter.passes(cursor)) {
        passing.add(cursor.position());
      }
    }
    cursor.finish();
    return passing.build().toArray();
  }

  private ReadOptions optionsOf(DataReader reader) {
    ReadOptions options = reader.optionsForSaved(index.notes());
    options.cleaning = Cleaning.ofReader(settings.notes());
    return options;
  }

  @Override
  public void close() {
    index.close();
  }
}
