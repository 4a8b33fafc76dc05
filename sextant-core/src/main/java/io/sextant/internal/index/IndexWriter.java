package io.sextant.internal.index;

import io.sextant.Entry;
import io.sextant.IndexInfo;
import io.sextant.internal.index.build.Addition;
import io.sextant.internal.index.build.Merger;
import io.sextant.internal.index.build.SegmentMemoryLimit;
import io.sextant.internal.index.persist.CommitPoint;
import io.sextant.internal.index.persist.LockedFolder;
import io.sextant.internal.index.persist.SnapshotFiles;
import io.sextant.internal.index.persist.StorageConfig;
import io.sextant.internal.index.plan.IndexConfig;
import io.sextant.internal.index.segment.LiveSegment;
import io.sextant.internal.index.segment.Snapshot;
import io.sextant.internal.metric.saved.MetricWeights;
import io.sextant.internal.storage.Refusals;
import io.sextant.metric.Codec;
import io.sextant.metric.Metric;
import io.sextant.run.Execution;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Changes an index, for one thread at a time. A change builds a new snapshot and publishes it last,
 * so searches never wait, and a change that fails leaves no trace.
 */
public final class IndexWriter<T> {
  private final Engine<T> engine;
  private final ReentrantLock lock = new ReentrantLock();
  private final StorageConfig<T> storage;
  private final SegmentMemoryLimit<T> memoryLimit;

  /** Null for an index that lives in memory. */
  private final @Nullable SnapshotFiles<T> files;

  private final MergeScheduler<T> merges;

  /** Whether this is a batch's private copy, which starts no background merge. */
  private final boolean isDraft;

  /** The engine of the last {@link #view}, until the objects change. */
  private volatile @Nullable Engine<T> view;

  private boolean uncommitted;

  /** Whether a change has thrown since the last commit or rollback, so that closing drops all. */
  private boolean failed;

  /** Whether this index is to take another's place, which only {@link #commit} may do. */
  private boolean replacing;

  /** What a new saved index was before any change; null for any other. */
  private @Nullable Snapshot<T> empty;

  /** Makes the writer of an index in memory. */
  public IndexWriter(Engine<T> engine, StorageConfig<T> storage) {
    this(engine, storage, null);
  }

  private IndexWriter(
      Engine<T> engine, StorageConfig<T> storage, @Nullable SnapshotFiles<T> files) {
    this(
        engine,
        storage,
        files,
        files == null
            ? SegmentMemoryLimit.unlimited()
            : new SegmentMemoryLimit<>(storage.segmentMemory(), storage.codec()),
        null);
  }

  /** A draft shares the {@code owner}'s scheduler, which says what it must leave unmerged. */
  private IndexWriter(
      Engine<T> engine,
      StorageConfig<T> storage,
      @Nullable SnapshotFiles<T> files,
      SegmentMemoryLimit<T> memoryLimit,
      @Nullable MergeScheduler<T> owner) {
    this.engine = engine;
    this.storage = storage;
    this.files = files;
    this.memoryLimit = memoryLimit;
    isDraft = owner != null;
    merges = owner != null ? owner : new MergeScheduler<>(engine, memoryLimit, lock, this::adopt);
    if (!isDraft) {
      engine.onMultiSegmentSearch(merges::beforeSearch);
    }
  }

  public static <T> IndexWriter<T> create(
      Path folder, IndexConfig<T> config, StorageConfig<T> storage) throws IOException {
    IndexWriter<T> writer =
        startNew(
            Engine.build(config, List.of()),
            storage,
            SnapshotFiles.create(folder, config, storage));
    writer.sweep(false);
    return writer;
  }

  private static <T> IndexWriter<T> startNew(
      Engine<T> engine, StorageConfig<T> storage, SnapshotFiles<T> files) {
    IndexWriter<T> writer = new IndexWriter<>(engine, storage, files);
    writer.empty = engine.snapshot();
    writer.uncommitted = true;
    return writer;
  }

  public static <T> IndexWriter<T> open(
      Path folder, IndexConfig<T> given, StorageConfig<T> storage, boolean writing)
      throws IOException {
    SnapshotFiles.Opened<T> opened = SnapshotFiles.open(folder, given, storage, writing);
    SnapshotFiles<T> files = opened.files();
    IndexWriter<T> writer =
        new IndexWriter<>(new Engine<>(files.config, opened.snapshot()), storage, files);
    writer.sweep(false);
    return writer;
  }

  /** Starts an empty index that takes over the folder. This one can then only be read. */
  public <U> IndexWriter<U> successor(IndexConfig<U> given, StorageConfig<U> itsStorage) {
    enter();
    try {
      engine.snapshot();
      SnapshotFiles<T> files = writableFiles();
      // An embedding fixes the plan, so settings made with one do not suit an index without.
      IndexConfig<U> config =
          given.embedding() != null || files.config.embedding() != null
              ? given
              : given.like(null, files.config.settings());
      merges.abandon();
      IndexWriter<U> next =
          startNew(
              Engine.build(config, List.of()), itsStorage, files.successor(config, itsStorage));
      uncommitted = false;
      next.replacing = true;
      return next;
    } finally {
      lock.unlock();
    }
  }

  public Engine<T> engine() {
    return engine;
  }

  /**
   * Adds the entries, and returns the first one's id.
   *
   * @param replacing whether an entry removes the object that has its key
   */
  public long add(Iterable<Entry<T>> input, boolean replacing) {
    return change(before -> extended(before, input.iterator(), replacing)).before.nextId();
  }

  private Snapshot<T> extended(Snapshot<T> before, Iterator<Entry<T>> entries, boolean replacing) {
    Addition<T> addition =
        new Addition<>(engine.configOf(before), memoryLimit, engine.buildCalls, entries, replacing);
    Snapshot<T> after = before;
    while (entries.hasNext()) {
      after = mergeAndFlush(addition.extend(after));
    }
    return after;
  }

  /** Removes the objects whose ids are found in the snapshot, and returns how many there were. */
  public long remove(Function<Snapshot<T>, LongStream> ids) {
    Transition<T> change =
        change(before -> {
          Snapshot<T> after = before.without(ids.apply(before).sorted().distinct().toArray());
          return after.live() == before.live() ? before : mergeAndFlush(after);
        });
    return change.before.live() - change.after.live();
  }

  /** Makes the changes to a draft in memory as one change, unless they throw or close it. */
  public void atomically(Execution execution, Consumer<IndexWriter<T>> changes) {
    change(before -> {
      Engine<T> own = engine.copy(execution);
      try {
        changes.accept(new IndexWriter<>(own, storage, null, memoryLimit, merges));
        return own.isClosed() || own.isAt(before) ? before : flush(own.snapshot());
      } finally {
        own.close();
        engine.buildCalls.add(own.buildCalls.sum());
      }
    });
  }

  /** Moves a reader to its folder's last commit, and returns whether that is another one. */
  public boolean refresh() throws IOException {
    enter();
    try {
      Snapshot<T> present = engine.snapshot();
      Optional<Snapshot<T>> latest =
          files == null || files.isWritable() ? Optional.empty() : files.loadIfChanged(present);
      if (latest.isPresent()) {
        merges.abandon();
        publishChange(latest.get());
      }
      return latest.isPresent();
    } finally {
      lock.unlock();
    }
  }

  public void setNotes(Map<String, String> notes) {
    change(before ->
        new Snapshot<>(
            before.liveSegments(),
            before.nextId(),
            Collections.unmodifiableMap(new TreeMap<>(Map.copyOf(notes))),
            before.metric()));
  }

  public void compact() {
    change(before -> {
      merges.abandon();
      Snapshot<T> refitted = withNewWeights(before);
      return merger(refitted).compact(refitted);
    });
  }

  /** The segments no longer agree with the metric that this returns, until all are built anew. */
  private Snapshot<T> withNewWeights(Snapshot<T> old) {
    // An embedding's bounds hold only for the distances that it was fitted to.
    if (engine.configOf(old).embedding() != null || old.live() == 0) {
      return old;
    }
    Metric<T> metric = MetricWeights.fittedTo(old::objects, old.metric());
    return new Snapshot<>(old.liveSegments(), old.nextId(), old.notes(), metric);
  }

  private Snapshot<T> mergeAndFlush(Snapshot<T> changed) {
    return flush(merges.withinChange(merger(changed), changed));
  }

  private Snapshot<T> flush(Snapshot<T> snapshot) {
    try {
      return files == null ? snapshot : files.flush(snapshot, memoryLimit::needsFlush);
    } catch (IOException failure) {
      throw Refusals.unchecked(failure);
    }
  }

  private void sweep(boolean discarding) {
    if (files != null && files.isWritable() && !engine.isClosed()) {
      files.sweep(engine.snapshot(), discarding);
    }
  }

  private Merger<T> merger(Snapshot<T> snapshot) {
    return new Merger<>(engine.configOf(snapshot), memoryLimit, this::flush, engine.buildCalls);
  }

  private record Transition<T>(Snapshot<T> before, Snapshot<T> after) {}

  @SuppressWarnings("ReferenceEquality") // A step that changes nothing returns what it was given.
  private Transition<T> change(UnaryOperator<Snapshot<T>> step) {
    enter();
    boolean done = false;
    try {
      requireWritable();
      Snapshot<T> before = engine.snapshot();
      Snapshot<T> after = step.apply(before);
      if (after != before) {
        publishChange(after);
        uncommitted = true;
        if (!isDraft) {
          merges.afterChange();
        }
      }
      done = true;
      return new Transition<>(before, after);
    } finally {
      failed |= !done;
      leave(!done);
    }
  }

  private void publishChange(Snapshot<T> changed) {
    // A merge for the searches' sake would gain nothing if the next change soon added a segment.
    changed.liveSegments().forEach(live -> live.segmentIds().visits = 0);
    view = null;
    engine.publish(changed);
  }

  /** Publishes the present objects in other segments or files. */
  private void publishSame(Snapshot<T> same) {
    engine.publish(same);
    Engine<T> following = view;
    if (following != null && !following.isClosed()) {
      following.publish(same);
    }
  }

  /** A search never writes a file, so only a background merge is flushed and waits for a commit. */
  private void adopt(Snapshot<T> merged) {
    boolean writes = merges.hasBackground() && files != null && files.isWritable();
    publishSame(writes ? flush(merged) : merged);
    uncommitted |= writes;
  }

  private void requireWritable() {
    if (files != null && !files.isWritable()) {
      throw new IllegalStateException("the index is open only for searching; use openForWriting");
    }
  }

  private SnapshotFiles<T> writableFiles() {
    requireWritable();
    if (files == null) {
      throw new IllegalStateException(
          "the index lives in memory; save it, and open that for writing");
    }
    return files;
  }

  public void commit() throws IOException {
    enter();
    try {
      SnapshotFiles<T> files = writableFiles();
      Snapshot<T> current = engine.snapshot();
      if (uncommitted || !files.hasCommit()) {
        publishSame(files.commit(current));
        uncommitted = false;
      }
      replacing = false;
      failed = false;
    } finally {
      leave(uncommitted);
    }
  }

  public void rollback() {
    enter();
    try {
      SnapshotFiles<T> files = writableFiles();
      engine.snapshot();
      merges.abandon();
      try {
        publishChange(empty != null && !files.hasCommit() ? empty : files.load());
        uncommitted = false;
        failed = false;
      } catch (IOException | RuntimeException | Error failure) {
        // Otherwise a later commit would save what was to be undone.
        engine.close();
        throw failure;
      }
    } catch (IOException failure) {
      throw Refusals.unchecked(failure);
    } finally {
      leave(true);
    }
  }

  public void save(Path folder, @Nullable Codec<T> codec) throws IOException {
    Snapshot<T> now = engine.snapshot();
    try (SnapshotFiles<T> copy =
        SnapshotFiles.create(
            folder, engine.configOf(now), codec == null ? storage : storage.withCodec(codec))) {
      copy.commit(now.with(now.liveSegments().stream().map(LiveSegment::unwritten).toList()));
    }
  }

  /** Commits an index in memory to a folder, in place of what that holds. */
  public void saveTo(LockedFolder folder) throws IOException {
    enter();
    try {
      Snapshot<T> now = engine.snapshot();
      publishSame(folder.commit(now, engine.configOf(now), storage, memoryLimit::needsFlush));
    } finally {
      lock.unlock();
    }
  }

  /** Returns the writer of a new index in memory, which shares the present segments. */
  public IndexWriter<T> copy(Execution execution) {
    return new IndexWriter<>(engine.copy(execution), storage, null, memoryLimit, null);
  }

  /** Returns a copy to search, which shares this index's merges until the objects change. */
  public IndexWriter<T> view() {
    enter();
    try {
      IndexWriter<T> copy = copy(config().execution());
      copy.engine.onMultiSegmentSearch((execution, queries) -> {
        if (view == copy.engine) {
          merges.beforeSearch(execution, queries);
        }
      });
      view = copy.engine;
      return copy;
    } finally {
      lock.unlock();
    }
  }

  public IndexConfig<T> config() {
    return engine.configOf(engine.snapshot());
  }

  public void verify() throws IOException {
    engine.snapshot();
    if (files != null) {
      CommitPoint.verify(files.folder);
    }
  }

  private void leave(boolean discarding) {
    try {
      sweep(discarding);
    } finally {
      lock.unlock();
    }
  }

  private void enter() {
    if (lock.isHeldByCurrentThread()) {
      throw new IllegalStateException("the index cannot be changed from inside another change");
    }
    lock.lock();
  }

  public Snapshot<T> snapshot() {
    return engine.snapshot();
  }

  public IndexInfo info() {
    Snapshot<T> now = engine.snapshot();
    return new IndexInfo(
        now.liveSegments().size(),
        now.live(),
        now.liveSegments().stream().mapToLong(LiveSegment::removedCount).sum(),
        now.nextId(),
        now.plan(),
        now.liveSegments().stream().mapToLong(LiveSegment::bytes).sum(),
        now.drift());
  }

  public void close() {
    enter();
    merges.abandon();
    view = null;
    try (files) {
      try {
        if (files != null && uncommitted && !replacing && !engine.isClosed()) {
          commitOnClose(files);
        }
      } finally {
        // This comes first, or the snapshot would keep the discarded files mapped.
        engine.close();
      }
    } catch (IOException failure) {
      throw Refusals.unchecked(failure);
    } finally {
      lock.unlock();
    }
  }

  private void commitOnClose(SnapshotFiles<T> files) throws IOException {
    if (failed) {
      System.getLogger("io.sextant")
          .log(
              System.Logger.Level.WARNING,
              files.folder + ": a change failed, so closing dropped all since the last commit");
    } else {
      files.commit(engine.snapshot());
    }
  }
}
