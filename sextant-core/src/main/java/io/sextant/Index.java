package io.sextant;

import io.sextant.embed.ContractiveEmbedding;
import io.sextant.internal.index.Engine;
import io.sextant.internal.index.IndexWriter;
import io.sextant.internal.index.JoinInput;
import io.sextant.internal.index.Neighbours;
import io.sextant.internal.index.persist.CommitPoint;
import io.sextant.internal.index.persist.LockedFolder;
import io.sextant.internal.index.plan.IndexConfig;
import io.sextant.internal.index.segment.Snapshot;
import io.sextant.internal.metric.saved.SavedMetrics;
import io.sextant.internal.storage.Refusals;
import io.sextant.internal.text.Cleaning;
import io.sextant.metric.Codec;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.run.Execution;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the objects near a query, exactly.
 *
 * {@snippet :
 * Index<String> words = Index.of(dictionary, Metrics.levenshtein());
 * List<Hit<String>> best = words.nearest("recieve", 5);
 * }
 *
 * <p>Every answer is what a plain loop over {@code metric.distance(query, item)} gives: the same
 * objects and the same doubles, ordered by distance and then by id. Ids count from 0 in the order
 * in which objects are given, and are never used again. One index serves many threads at once, also
 * while it changes: each search, batch, stream and join sees it as it was at one moment.
 *
 * <p>A search throws {@link io.sextant.metric.InvalidObjectException} for a query that the metric
 * cannot measure, {@link io.sextant.metric.MetricViolationException} if it sees the metric break a
 * rule, and {@link java.util.concurrent.CancellationException} if it is cancelled or its thread is
 * interrupted. The index stays usable after each.
 */
public final class Index<T> implements AutoCloseable {

  private final Engine<T> engine;
  private final IndexWriter<T> writer;
  private final Set<Fact> facts;
  private final Execution execution;
  private final Cleaning cleaning;

  Index(IndexWriter<T> writer, IndexConfig<T> config) {
    this.writer = writer;
    engine = writer.engine();
    facts = config.metric().facts();
    execution = config.execution();
    cleaning = Cleaning.ofSaved(writer.snapshot().notes());
  }

  IndexWriter<T> writer() {
    return writer;
  }

  /** For Sextant's own use: returns the present objects. */
  public JoinInput<T> joinInput() {
    return engine.joinInput();
  }

  /** For Sextant's own use: returns what is done to the text of queries. */
  public Cleaning cleaning() {
    return cleaning;
  }

  /** Indexes {@code items} with default settings. */
  public static <T> Index<T> of(Collection<? extends T> items, Metric<T> metric) {
    return builder(metric).build(items);
  }

  /** Starts an index with other settings than the default ones. */
  public static <T> IndexBuilder<T> builder(Metric<T> metric) {
    return new IndexBuilder<>(metric, null);
  }

  /**
   * Starts an exact index under the embedding's own metric, which measures objects in rising order
   * of embedded distance until none can be a hit.
   */
  public static <T> IndexBuilder<T> builder(ContractiveEmbedding<T> embedding) {
    return new IndexBuilder<>(embedding.metric(), embedding);
  }

  /** Returns the number of objects, equal ones included. */
  public long size() {
    return engine.size();
  }

  /** Returns the objects at a distance of at most {@code radius}. */
  public List<Hit<T>> within(T query, double radius) {
    return search(query, Search.within(radius));
  }

  /** Returns the {@code k} nearest objects, or all if there are fewer. */
  public List<Hit<T>> nearest(T query, int k) {
    return search(query, Search.nearest(k));
  }

  /** Returns the objects that {@code search} asks for. */
  public List<Hit<T>> search(T query, Search search) {
    return engine.search(cleaning.apply(query), search.goal(facts), search.executionOr(execution));
  }

  /** Counts the objects at a distance of at most {@code radius}, without listing them. */
  public long count(T query, double radius) {
    return count(query, Search.within(radius));
  }

  /** Returns the number of hits that {@link #search} would return. */
  public long count(T query, Search search) {
    return engine.count(cleaning.apply(query), search.goal(facts), search.executionOr(execution));
  }

  /** Returns all objects from the nearest on, measuring only as far as the stream is read. */
  public Stream<Hit<T>> byDistance(T query) {
    return byDistance(query, Search.within(Double.POSITIVE_INFINITY));
  }

  /** Returns the hits of {@link #search}, measuring only as far as the stream is read. */
  public Stream<Hit<T>> byDistance(T query, Search search) {
    return engine.byDistance(
        cleaning.apply(query), search.goal(facts), search.executionOr(execution));
  }

  /** Searches on all cores, and returns each query's hits in the order of the queries. */
  public List<List<Hit<T>>> searchAll(List<? extends T> queries, Search search) {
    List<List<Hit<T>>> all = new ArrayList<>(queries.size());
    searchEach(queries, search, (hits, query) -> all.add(hits));
    return all;
  }

  /**
   * Searches on all cores, holding only a few queries' hits at a time.
   *
   * @param receiver takes each query's hits and its position in {@code queries}; it is called on
   *     the calling thread, in the order of the queries
   */
  public void searchEach(
      List<? extends T> queries, Search search, ObjIntConsumer<List<Hit<T>>> receiver) {
    engine.searchEach(
        cleaned(queries), search.goal(facts), search.executionOr(execution), receiver);
  }

  /** For Sextant's own use: as {@link #searchEach}, with only ids and distances. */
  public void neighboursOfEach(
      List<? extends T> queries, Search search, ObjIntConsumer<Neighbours> receiver) {
    engine.neighboursOfEach(
        cleaned(queries), search.goal(facts), search.executionOr(execution), receiver);
  }

  /** Counts on all cores, and returns each query's count in the order of the queries. */
  public long[] countAll(List<? extends T> queries, Search search) {
    return engine.countAll(cleaned(queries), search.goal(facts), search.executionOr(execution));
  }

  private List<? extends T> cleaned(List<? extends T> queries) {
    return cleaning.isNone() ? queries : cleaning.applyAll(Engine.copy(queries, "query"));
  }

  /** Returns the notes of a saved index, which takes neither its metric nor its objects. */
  public static Map<String, String> notes(Path folder) throws IOException {
    return CommitPoint.read(folder).notes();
  }

  /** Returns the metric of a saved index, unless some of it is a user's own code. */
  public static Optional<Metric<?>> metric(Path folder) throws IOException {
    try {
      return SavedMetrics.restore(CommitPoint.read(folder).metric());
    } catch (IllegalArgumentException unknown) {
      throw Refusals.tooNew(folder, "an unknown metric (" + unknown.getMessage() + ")");
    }
  }

  /** As {@link #verify()}, without opening the index. */
  public static void verify(Path folder) throws IOException {
    CommitPoint.verify(folder);
  }

  /** Returns whether a folder holds a saved index, sound or not. */
  public static boolean isSaved(Path folder) {
    return CommitPoint.existsIn(folder);
  }

  /** Adds an object, and returns its id. */
  public long add(T item) {
    return addAll(Collections.singleton(item).iterator());
  }

  /** Adds all the objects or, if it throws, none. Returns the first id; the others follow it. */
  public long addAll(Collection<? extends T> items) {
    return writer.add(() -> entriesOf(Engine.<T>copy(items, "item").iterator()), false);
  }

  /**
   * As {@link #addAll(Collection)}. A saved index reads and writes a segment at a time, so the
   * input may be larger than the heap.
   */
  public long addAll(Iterator<? extends T> items) {
    return writer.add(() -> entriesOf(items), false);
  }

  /**
   * As {@link #addAll(Iterator)}, with keys and cells.
   *
   * @throws DuplicateKeyException if a key is taken
   */
  public long addEntries(Iterator<Entry<T>> entries) {
    return writer.add(() -> mapped(entries, this::cleaned), false);
  }

  /**
   * Adds an entry, and in the same step removes any object that has its key, so that every search
   * finds one of the two. Returns the entry's id, which is a new one.
   */
  public long replace(Entry<T> entry) {
    return replaceEntries(List.of(entry).iterator());
  }

  /**
   * As {@link #replace}, for all the entries or, if it throws, none. Returns the first id.
   *
   * @throws DuplicateKeyException if two of them have the same key
   */
  public long replaceEntries(Iterator<Entry<T>> entries) {
    return writer.add(() -> mapped(entries, this::cleaned), true);
  }

  /**
   * Makes any additions, replacements and removals as one change: all or, if {@code changes}
   * throws, none. Other changes wait meanwhile, and searches do not.
   *
   * {@snippet :
   * index.atomically(draft -> {
   *   draft.removeKey("old-17");
   *   draft.replace(new Entry<>("cut", "verb-17", List.of()));
   * });
   * }
   *
   * @param changes is given a draft in memory, which sees its own changes, and is closed afterwards
   */
  public void atomically(Consumer<Index<T>> changes) {
    atomically(execution, changes);
  }

  /** For Sextant's own use: as the other, with the draft running under {@code execution}. */
  public void atomically(Execution execution, Consumer<Index<T>> changes) {
    writer.atomically(execution, draft -> changes.accept(new Index<>(draft, draft.config())));
  }

  private Entry<T> cleaned(Entry<T> entry) {
    return cleaning.isNone()
        ? entry
        : new Entry<>(cleaning.apply(entry.item()), entry.key(), entry.cells());
  }

  private Iterator<Entry<T>> entriesOf(Iterator<? extends T> items) {
    return mapped(items, item -> cleaned(new Entry<>(item, null, List.of())));
  }

  private static <A, B> Iterator<B> mapped(Iterator<A> input, Function<A, B> function) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return input.hasNext();
      }

      @Override
      public B next() {
        return function.apply(input.next());
      }
    };
  }

  /** Removes an object, and returns whether it was there. Its id is never used again. */
  public boolean remove(long id) {
    return removeAll(id) > 0;
  }

  /** Removes objects in one step, and returns how many were there. */
  public long removeAll(long... ids) {
    return writer.remove(_ -> Arrays.stream(ids));
  }

  /** Removes the object with this {@linkplain Entry#key key}, and returns whether it was there. */
  public boolean removeKey(String key) {
    return writer.remove(snapshot -> snapshot.idOf(key).stream()) > 0;
  }

  /** Returns the object with this id, with its key and cells, unless there is none. */
  public Optional<Entry<T>> entry(long id) {
    return writer.snapshot().entry(id);
  }

  /** For Sextant's own use: returns the cells of an object that is there, without unpacking it. */
  public List<String> cellsOf(long id) {
    return writer.snapshot().cellsOf(id);
  }

  /** For Sextant's own use: returns the key of an object that is there, or null if it is its id. */
  public @Nullable String givenKeyOf(long id) {
    return writer.snapshot().givenKeyOf(id);
  }

  /** Returns the id of the object with this {@linkplain Entry#key key}, unless there is none. */
  public OptionalLong idOf(String key) {
    return writer.snapshot().idOf(key);
  }

  /** Returns the ids of all objects, in rising order. */
  public LongStream ids() {
    return writer.snapshot().ids();
  }

  /** For Sextant's own use: returns the ids from {@code first} on, in rising order. */
  public LongStream idsFrom(long first) {
    Snapshot<T> now = writer.snapshot();
    return LongStream.range(first, now.nextId()).filter(now::has);
  }

  /** Returns the texts that the index carries for its user, in the order of their names. */
  public Map<String, String> notes() {
    return writer.snapshot().notes();
  }

  /** Replaces the notes. They are committed together with the objects. */
  public void setNotes(Map<String, String> notes) {
    writer.setNotes(notes);
  }

  /**
   * Merges the segments, drops what was removed, and fits the filter anew. Ids stay. Under {@code
   * tfidf} it also fits the weights to the present objects, which changes distances.
   */
  public void compact() {
    writer.compact();
  }

  /**
   * Makes all changes to a saved index durable and visible to new readers, in one atomic step. An
   * interrupt does not stop it, and stays set.
   *
   * @throws io.sextant.storage.IndexException if something else has changed the index's files
   */
  public void commit() throws IOException {
    writer.commit();
  }

  /**
   * Undoes all changes to a saved index since its last commit. If it fails, the index can only be
   * closed, which saves nothing.
   */
  public void rollback() {
    writer.rollback();
  }

  /**
   * Moves a reader to its folder's last commit, and returns whether that is a new one. Only new
   * files are opened. Searches that have begun finish on the old commit, which is freed after them.
   * A writer, or an index in memory, is always up to date.
   *
   * @throws io.sextant.storage.IndexException if the folder now holds another kind of index. This
   *     one stays as it was.
   */
  public boolean refresh() throws IOException {
    return writer.refresh();
  }

  /** Writes a copy of the index to a folder that is new or empty. */
  public void save(Path folder) throws IOException {
    writer.save(folder, null);
  }

  /** As {@link #save(Path)}, for objects of a user's own type. */
  public void save(Path folder, Codec<T> codec) throws IOException {
    writer.save(folder, Objects.requireNonNull(codec, "codec"));
  }

  /** For Sextant's own use: commits an index in memory to a folder, in place of what that holds. */
  public void saveTo(LockedFolder folder) throws IOException {
    writer.saveTo(folder);
  }

  /**
   * Returns an index in memory with the present objects, which runs under {@code execution}. It
   * takes no time, since the two share their memory, but a change to one never reaches the other.
   */
  public Index<T> copy(Execution execution) {
    IndexWriter<T> copy = writer.copy(execution);
    return new Index<>(copy, copy.config());
  }

  /**
   * For Sextant's own use: returns a copy to search, which still gains from this index's merges.
   */
  public Index<T> view() {
    IndexWriter<T> view = writer.view();
    return new Index<>(view, view.config());
  }

  /** For Sextant's own use: returns the metric, with the weights that it has now. */
  public Metric<T> presentMetric() {
    return writer.snapshot().metric();
  }

  /** Reads and checks every byte of the last commit, and throws if any is damaged. */
  public void verify() throws IOException {
    writer.verify();
  }

  /** Returns the segments, live and removed objects, plan, size and drift. */
  public IndexInfo info() {
    return writer.info();
  }

  /** Returns the index's plan and size, and the work that it has done so far. */
  public Statistics statistics() {
    return engine.statistics();
  }

  /**
   * Commits a writer's changes, and releases the index's lock and memory. If a change has thrown
   * since the last {@link #commit} or {@link #rollback}, it drops the uncommitted ones instead. If
   * the commit fails, it throws {@link java.io.UncheckedIOException} and closes all the same. Later
   * searches throw {@link IllegalStateException}. An index that is never closed is freed by the
   * garbage collector, but a writer keeps its lock until the process ends.
   */
  @Override
  public void close() {
    writer.close();
  }
}
