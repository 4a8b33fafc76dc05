package io.sextant.table;

import io.sextant.io.Dataset;
import io.sextant.io.SavedIndex;
import io.sextant.io.Source;
import io.sextant.io.Tally;
import io.sextant.metric.VectorType;
import io.sextant.run.Execution;
import io.sextant.table.internal.Environment;
import io.sextant.table.internal.Request;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import io.sextant.table.spec.UsageException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * An index of a table's records that stays open, from {@link Sextant#index} or {@link
 * Sextant#openIndex}.
 *
 * {@snippet :
 * try (TableIndex firms = new Sextant(Spec.empty().column("name")).index(Table.of(file))) {
 *   Result near = firms.search(Table.ofQueries("query", List.of("Acme")), Spec.empty().nearest(3));
 * }
 * }
 *
 * <p>Many threads may use it at once. Each search sees the records as they were at one moment, and
 * does not wait for a change. A change happens whole or not at all, and stays in memory until
 * {@link #save} or {@link #commit}. Once it is closed, methods throw {@link IllegalStateException}.
 */
public final class TableIndex implements Closeable {
  private static final Set<Setting<?>> OF_SEARCH =
      Set.of(
          Setting.K,
          Setting.RADIUS,
          Setting.MIN_SIMILARITY,
          Setting.TIES,
          Setting.COUNT,
          Setting.WHERE,
          Setting.NO_TEXT,
          Setting.OUTPUT_FORMAT,
          Setting.RAW,
          Setting.THREADS,
          Setting.QUERY_LIMIT,
          Setting.MISSING,
          Setting.RIGHT_COLUMN,
          Setting.RIGHT_FIELD,
          Setting.RIGHT_ID,
          Setting.RIGHT_FORMAT,
          Setting.RIGHT_ENCODING,
          Setting.RIGHT_DELIMITER,
          Setting.RIGHT_SHEET,
          Setting.RIGHT_HEADER);

  private static final Set<Setting<?>> OF_ADD =
      Set.of(
          Setting.REPLACE,
          Setting.ID,
          Setting.INPUT_FORMAT,
          Setting.ENCODING,
          Setting.DELIMITER,
          Setting.SHEET,
          Setting.HEADER,
          Setting.MISSING,
          Setting.LIMIT,
          Setting.THREADS);

  private final IndexHolder holder;
  private final Environment environment;

  TableIndex(IndexHolder holder, Environment environment) {
    this.holder = holder;
    this.environment = environment;
  }

  /** Returns a handle on the same index, whose calls run as {@code execution} says. */
  public TableIndex using(Execution execution) {
    return new TableIndex(holder, environment.using(execution));
  }

  /** Returns a handle on the same index, whose calls tell {@code listener} what to check. */
  public TableIndex notingTo(Consumer<String> listener) {
    return new TableIndex(holder, environment.notingTo(listener));
  }

  /** Finds each query's matches now, and returns the rows of {@link Sextant#search}. */
  public Result search(Table queries, Spec limits) throws IOException {
    return prepare(limits).rows(queries);
  }

  /**
   * Checks a search's settings once for many calls.
   *
   * @param limits says what to find, among which records, and how queries are read
   */
  public IndexSearch prepare(Spec limits) {
    return new IndexSearch(
        holder,
        request(limits, OF_SEARCH, "a search of an open index"),
        new IndexState.Restriction(limits.list(Setting.WHERE), null));
  }

  /**
   * Adds a table's records, and returns their number. Those without ids go on with the numbering.
   */
  public long add(Table data) throws IOException {
    return add(data, Spec.empty());
  }

  /**
   * As {@link #add(Table)}, with {@link Setting#REPLACE} and the settings that describe the file,
   * such as its delimiter.
   */
  public long add(Table data, Spec reading) throws IOException {
    return update(List.of(), data, reading);
  }

  /** Removes records and then adds others, as one change. Returns the number that were added. */
  public long update(List<String> removedIds, Table data, Spec reading) throws IOException {
    Request call = request(reading, OF_ADD, "records for an open index");
    Execution execution = call.execution();
    return holder.change(
        call,
        copy -> {
          copy.remove(removedIds);
          Source rows = data.rows(execution, execution.progress());
          Tally added = copy.add(rows, call.firstReader(), reading.is(Setting.REPLACE));
          call.noteEmpty(added, "will not be in the index");
          return added.objects();
        });
  }

  /** Removes the records with these ids, which must all be there, and returns their number. */
  public long remove(List<String> ids) throws IOException {
    return holder.change(plainRequest(), copy -> copy.remove(ids).objects());
  }

  /** Merges the segments, drops removed records, and fits the filter and any weights anew. */
  public void compact() throws IOException {
    holder.change(plainRequest(), copy -> copy.compact().objects());
  }

  /**
   * Saves the records in one atomic step, as the folder that the command line reads. It must be new
   * or empty, or hold just what this index was opened from or last saved there.
   *
   * @throws java.nio.file.FileAlreadyExistsException if saving would lose anything
   */
  public void save(Path folder) throws IOException {
    holder.save(folder, false);
  }

  /** As {@link #save}, and replaces any index that the folder holds. Other files stay. */
  public void overwrite(Path folder) throws IOException {
    holder.save(folder, true);
  }

  /** Saves the changes to the folder that was {@linkplain Sextant#openIndexForWriting opened}. */
  public void commit() throws IOException {
    holder.commit();
  }

  /**
   * Moves to the last commit of the folder that was {@linkplain Sextant#openIndex opened}, as
   * {@link io.sextant.Index#refresh} does, and returns whether that is a new one.
   *
   * @throws IllegalStateException if that would drop changes that were made here
   */
  public boolean refresh() throws IOException {
    return holder.refresh();
  }

  /** Returns whether a record has this id. */
  public boolean contains(String id) {
    return holder.state().index.index().idOf(id).isPresent();
  }

  /** Returns the number of records. */
  public long size() {
    return holder.state().index.size();
  }

  /** Returns how many numbers each vector has, or 0 if the index holds no dense vector. */
  public int dimensions() {
    return dimensions(holder.state().sample);
  }

  private static <T> int dimensions(Dataset<T> sample) {
    return sample.size() > 0 && sample.type() instanceof VectorType<T> type
        ? type.toDoubles(sample.objects().getFirst()).length
        : 0;
  }

  /**
   * Returns up to {@code most} of the records, from all over the index, as {@link Table#ofQueries}
   * takes them. They serve to warm a process up.
   */
  public List<String> sampleQueries(int most) {
    return holder.state().index.sampleQueries(most);
  }

  /** Says what the index holds. */
  public IndexSummary info() {
    SavedIndex<?> index = holder.state().index;
    return new IndexSummary(
        index.settings(),
        holder.request.metric().toString(),
        index.index().info(),
        new JobStatistics());
  }

  /** Returns the present records, which serve any operation as a saved index does. */
  public Table asTable() {
    return Table.of(holder.state().index);
  }

  private Request plainRequest() {
    return holder.request.with(Spec.empty(), environment);
  }

  private Request request(Spec given, Set<Setting<?>> allowed, String subject) {
    for (Setting<?> setting : given.settings()) {
      UsageException.check(allowed.contains(setting), setting + " does not apply to " + subject);
    }
    return holder.request.with(given, environment);
  }

  /** Releases the index and any lock, and saves nothing. Searches that have begun still finish. */
  @Override
  public void close() throws IOException {
    holder.close();
  }
}
