package io.sextant.table;

import io.sextant.Index;
import io.sextant.IndexBuilder;
import io.sextant.Search;
import io.sextant.internal.metric.strand.BothStrands;
import io.sextant.io.DataReader;
import io.sextant.io.Dataset;
import io.sextant.io.IndexEditor;
import io.sextant.io.InputException;
import io.sextant.io.Original;
import io.sextant.io.SavedIndex;
import io.sextant.io.Source;
import io.sextant.io.Tally;
import io.sextant.metric.DataType;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import io.sextant.metric.VectorType;
import io.sextant.run.Progress;
import io.sextant.table.internal.Environment;
import io.sextant.table.internal.MetricChoice;
import io.sextant.table.internal.Request;
import io.sextant.table.internal.SavedSpec;
import io.sextant.table.spec.JoinKind;
import io.sextant.table.spec.Operation;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import io.sextant.table.spec.UsageException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An operation on one or two tables. It reads them, and opens those that are saved indexes, which
 * supply the settings that were not given.
 */
final class TableJob implements Closeable {
  final Request request;
  final JobStatistics statistics = new JobStatistics();
  final Table first;
  final @Nullable Table second;

  /** Whether a file that comes before an index has its columns chosen by that index. */
  private final boolean borrowsColumns;

  /** Whether the user named the columns of a table that meets a saved index or model. */
  final boolean namesColumns;

  private final Map<List<Object>, SavedIndex<?>> opened = new HashMap<>();
  private @Nullable Original original;
  private volatile String round = "";

  TableJob(
      Operation operation, Spec given, Environment environment, Table first, @Nullable Table second)
      throws IOException {
    this(operation, given, environment, first, second, null);
  }

  /** The metric and the reading rules are those of {@code model}, if there is one. */
  TableJob(
      Operation operation,
      Spec given,
      Environment environment,
      Table first,
      @Nullable Table second,
      @Nullable SavedSpec model)
      throws IOException {
    Request.checkApplies(operation, given);
    this.first = first;
    this.second = second;
    SavedSpec one = savedSpec(first);
    SavedSpec other = savedSpec(second);
    borrowsColumns =
        one == null && other != null && !given.has(Setting.COLUMN, Setting.KEEP, Setting.ID);
    namesColumns = given.has(Setting.COLUMN);
    Spec spec = given;
    if (model != null) {
      spec = model.imposeCleaning(spec);
      spec =
          model.fillIn(
              spec, Setting.COLUMN, Setting.KEEP, Setting.ID, Setting.FRAGMENTS, Setting.AS);
    }
    SavedSpec index = one != null ? one : other;
    if (index != null) {
      spec = index.impose(index.imposeCleaning(spec), Setting.AS, Setting.FRAGMENTS);
      if (operation == Operation.INDEX_ADD) {
        // Added records may name their own column of ids.
        spec = index.fillIn(index.impose(spec, Setting.COLUMN, Setting.KEEP), Setting.ID);
      } else if (one != null || borrowsColumns) {
        spec = index.impose(spec, Setting.COLUMN, Setting.KEEP, Setting.ID);
      } else {
        spec = index.fillIn(spec, Setting.COLUMN);
      }
    }
    if (Setting.BOTH_STRANDS.appliesTo(operation)
        && !spec.has(Setting.BOTH_STRANDS)
        && (hasBothStrands(first) || hasBothStrands(second))) {
      spec = spec.with(Setting.BOTH_STRANDS, true);
    }
    if (other != null) {
      checkSecondIndex(given, one, other);
    }
    Progress progress = environment.execution().progress();
    Progress inRounds =
        (stage, done, total) ->
            progress.update(round.isEmpty() ? stage : round + stage, done, total);
    // A job ends with its call, so it leaves nothing to the background.
    Environment own =
        new Environment(
            environment.execution().withProgress(inRounds),
            environment.notes(),
            environment.customMetrics());
    request = new Request(operation, spec, own, model != null ? model : index);
    if (index != null) {
      // Of two indexes, a join searches the second.
      boolean ofSecond = one == null || (other != null && operation == Operation.JOIN);
      Table searched = Objects.requireNonNull(ofSecond ? second : first);
      if (searched.held != null) {
        request.keepWeightsOf(searched.held.index().presentMetric());
      } else if (request.metric().needsFit()) {
        Index.metric(searched.index().orElseThrow()).ifPresent(request::keepWeightsOf);
      }
    }
    if (second == null || second.source == null) {
      request.checkNoSecondTable();
      UsageException.check(
          second == null || !request.hasKeys(),
          "`same` and `different` need a file of queries that has those columns");
    }
  }

  private static @Nullable SavedSpec savedSpec(@Nullable Table table) throws IOException {
    return table == null || !table.isIndex()
        ? null
        : new SavedSpec(table.name, table.settings().notes());
  }

  private static boolean hasBothStrands(@Nullable Table table) {
    return table != null
        && table.held != null
        && table.held.index().presentMetric() instanceof BothStrands;
  }

  private static void checkSecondIndex(Spec given, @Nullable SavedSpec first, SavedSpec second) {
    UsageException.check(
        second.type() != DataType.DISTANCES,
        second.name() + " holds a distance matrix, so it comes first");
    for (Setting<?> setting : given.settings()) {
      UsageException.check(
          !setting.name().startsWith("right_")
              || setting == Setting.RIGHT_WHERE
              || setting == Setting.RIGHT_SAME
              || setting == Setting.RIGHT_DIFFERENT,
          second.name()
              + " is a saved index, which keeps the columns that it was built with; leave out "
              + setting);
    }
    if (first != null) {
      String both = first.name() + " and " + second.name() + " were built with different ";
      UsageException.check(
          MetricChoice.saved(first.notes())
              .notes()
              .equals(MetricChoice.saved(second.notes()).notes()),
          both + "`metric`, `matrix`, `field` or `if_missing`");
      UsageException.check(
          first.pairsByPositionWith(second),
          (first.name() + " and " + second.name())
              + " hold the same columns in another order; build both with the same `column`");
      for (Setting<?> setting : List.of(Setting.CLEAN, Setting.FRAGMENTS)) {
        UsageException.check(
            first.spec().get(setting).equals(second.spec().get(setting)), both + setting);
      }
    }
  }

  /** Returns the files and folders that are read. */
  List<Path> paths() {
    return Stream.of(first, second)
        .filter(Objects::nonNull)
        .flatMap(table -> Stream.ofNullable(table.path))
        .toList();
  }

  /** Has the stages that follow say which of several rounds, counted from 1, they belong to. */
  void startRound(int number, int rounds) {
    round = number + " of " + rounds + ", ";
  }

  Source source(Table table) {
    return source(table, request.execution().progress());
  }

  /** Returns a table's rows, whose reading can be cancelled. */
  Source source(Table table, Progress reading) {
    return table.rows(request.execution(), reading);
  }

  /** Reads the first table whole, and tells the {@code outcome} of records with no object. */
  Dataset<?> readFirst(String outcome) throws IOException {
    DataReader reader = firstReader();
    Dataset<?> data;
    if (original != null) {
      data = original.dataset();
    } else if (first.isIndex()) {
      data = open(first).load(reader);
    } else if (borrowsColumns) {
      // Like queries, the file may lack the index's id and kept columns.
      data = reader.readQueries(source(first), open(Objects.requireNonNull(second)).sample());
    } else {
      data = reader.pairedByPosition(namesColumns).read(source(first));
    }
    request.noteEmpty(data.tally(), outcome);
    return data;
  }

  private DataReader firstReader() {
    boolean shared = second != null && second.source != null && !second.isIndex();
    return request.firstTable(shared, second != null).reader(request::note);
  }

  /** Reads the first table so that it can be copied. {@link #readFirst} then gives its records. */
  Original readOriginal() throws IOException {
    UsageException.check(
        !first.isIndex(), "`how=anti` copies a file, but " + first.name + " is a saved index");
    try {
      original =
          borrowsColumns
              ? firstReader()
                  .readOriginal(source(first), open(Objects.requireNonNull(second)).sample())
              : firstReader().pairedByPosition(namesColumns).readOriginal(source(first));
      return original;
    } catch (IllegalStateException e) {
      throw new UsageException(
          "`how=anti` " + e.getMessage() + "; `how=left` also shows the unmatched records");
    }
  }

  JoinKind how() {
    return request.spec().get(Setting.HOW).orElse(JoinKind.INNER);
  }

  /** Reads the second table whole, to be compared with {@code data}. */
  Dataset<?> readSecond(Dataset<?> data) throws IOException {
    Table table = Objects.requireNonNull(second);
    DataReader reader = request.secondTable(first.isIndex()).reader(request::note);
    Dataset<?> read;
    if (table.source == null) {
      read = reader.parseQueries(table.name, table.values, data);
    } else if (table.isIndex()) {
      read = open(table).load(reader);
    } else {
      try {
        read = reader.readQueries(source(table), data);
      } catch (InputException e) {
        throw Request.ofSecondTable(e);
      }
      request.checkLabels(read);
    }
    request.noteEmpty(read.tally(), Request.NO_MATCH);
    request.checkConditions(data, read);
    return read;
  }

  /** Returns a reader with the conditions of the table that is searched. */
  DataReader searchedReader() {
    boolean right = second != null && request.operation() != Operation.SEARCH;
    return (right ? request.secondTable(true) : request.firstTable(false)).reader(request::note);
  }

  /** Returns {@code search} among those records of the searched index that pass its conditions. */
  Search amongPassing(SavedIndex<?> index, Search search) throws IOException {
    if (!request.spec().has(Setting.WHERE, Setting.RIGHT_WHERE)
        || index.load(searchedReader().limit(0)).keys().conditions().isEmpty()) {
      return search;
    }
    long[] ids = index.idsWhere(searchedReader());
    request.noteEmpty(
        new Tally(index.name(), ids.length, 0, 0, 0, index.size() - ids.length), Request.NO_MATCH);
    return search.among(ids);
  }

  /** Returns whether {@code table} is an index that can be searched as it was saved. */
  boolean isSearchedAsSaved(Table table) {
    boolean saved = table.isIndex();
    if (saved && request.hasPlan()) {
      request.note(table.name + ": with plan options, its records are loaded and indexed anew");
    }
    // Unmatched rows are listed from a left side that lies in memory.
    boolean listsRecords = second == null && how() != JoinKind.INNER;
    return saved
        && !listsRecords
        && (table.held == null || hasBothStrands(table) == request.spec().is(Setting.BOTH_STRANDS))
        && !request.hasKeys()
        && !request.hasPlan()
        && !request.spec().has(Setting.LIMIT);
  }

  SavedIndex<?> open(Table index) throws IOException {
    return open(index, index.settings().type());
  }

  /** Opens a saved index as objects of {@code type}, once. */
  @SuppressWarnings("unchecked") // The key holds the type.
  <T> SavedIndex<T> open(Table index, DataType<T> type) throws IOException {
    List<Object> key = List.of(index, type);
    if (!opened.containsKey(key)) {
      opened.put(
          key,
          index.held == null
              ? SavedIndex.open(index.index().orElseThrow(), type, builder(type))
              : copyOf(index.held, type));
    }
    return (SavedIndex<T>) Objects.requireNonNull(opened.get(key));
  }

  private SavedIndex<?> copyOf(SavedIndex<?> held, DataType<?> type) throws InputException {
    IndexEditor copy = IndexEditor.ofCopy(held, this::builder, request.execution());
    if (type != held.type()) {
      copy.widen((VectorType<?>) type);
    }
    return copy.index();
  }

  /** Returns the builder that opens a saved index. */
  <T> IndexBuilder<T> builder(DataType<T> type) {
    return request.builder(request.metric().metricFor(type));
  }

  /** Names any record that {@code metric} refuses. An index for no queries only packs the data. */
  <T> void checkRecords(Dataset<T> data, Metric<T> metric) throws InputException {
    located(data, data, () -> request.builder(metric).expectedQueries(0).build(data.objects()))
        .close();
  }

  /** Runs a call of the engine, and names the line or row of any object that it refuses. */
  static <R> R located(Dataset<?> queries, Dataset<?> data, Supplier<R> call)
      throws InputException {
    try {
      return UsageException.ifRefused(call);
    } catch (InvalidObjectException e) {
      throw (e.isOfQuery() ? queries : data).locate(e);
    }
  }

  /** Closes the saved indexes. They are opened again if the job runs again. */
  @Override
  public void close() {
    opened.values().forEach(SavedIndex::close);
    opened.clear();
    original = null;
  }
}
