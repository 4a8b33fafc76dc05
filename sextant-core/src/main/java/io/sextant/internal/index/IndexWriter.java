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
import io.sextant.internal.index.plan.BuildSettings;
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
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.UnaryOperator;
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
    this.engine = engine;
    this.storage = storage;
    this.files = files;
    memoryLimit =
        files == null
            ? SegmentMemoryLimit.unlimited()
            : new SegmentMemoryLimit<>(storage.segmentMemory(), storage.codec());
    engine.onMultiSegmentSearch(this::mergeIfWorthwhile);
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
              : new IndexConfig<>(given.metric(), null, files.config.settings(), given.execution());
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

  /** Adds the entries, and returns the first one's id. */
  public long add(Iterable<Entry<T>> input) {
    return change(before -> extended(before, input.iterator())).before.nextId();
  }

  private Snapshot<T> extended(Snapshot<T> before, Iterator<Entry<T>> entries) {
    Addition<T> addition =
        new Addition<>(engine.configOf(before), memoryLimit, engine.buildCalls, entries);
    Snapshot<T> after = before;
    while (entries.hasNext()) {
      after = mergeAndFlush(addition.extend(after));
    }
    return after;
  }

  /** Removes the objects with these ids, and returns how many there were. */
  public long remove(long[] ids) {

    Transition<T> change =
        change(before -> {
          Snapshot<T> after = before.without(Arrays.stream(ids).sorted().distinct().toArray());
          return after.live() == before.live() ? before : mergeAndFlush(after);
        });
    return change.before.live() - change.after.live();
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
    return flush(merger(changed).afterChange(changed));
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
      engine.publish(after);
      uncommitted |= after != before;
      done = true;
      return new Transition<>(before, after);
    } finally {
      failed |= !done;
      leave(!done);
    }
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
        engine.publish(files.commit(current));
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
      try {
        engine.publish(empty != null && !files.hasCommit() ? empty : files.load());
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
      engine.publish(folder.commit(now, engine.configOf(now), storage));
    } finally {
      lock.unlock();
    }
  }

  /** Returns the writer of a new index in memory, which shares the present segments. */
  public IndexWriter<T> copy(Execution execution) {
    Snapshot<T> now = engine.snapshot();
    return new IndexWriter<>(new Engine<>(engine.configOf(now).using(execution), now), storage);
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

  /** While one thread merges or changes the index, the others search the segments as they are. */
  private void mergeIfWorthwhile(Execution execution, long queries) {
    Snapshot<T> seen = engine.snapshot();
    int from = Merger.worthMerging(seen.liveSegments(), queries);
    if (from >= 0 && !lock.isHeldByCurrentThread() && lock.tryLock()) {
      try {
        if (engine.snapshot().liveSegments().equals(seen.liveSegments())) {
          IndexConfig<T> silent =
              engine.configOf(engine.snapshot()).using(execution.withProgress((_, _, _) -> {}));
          Merger<T> inMemory =
              new Merger<>(silent, memoryLimit, UnaryOperator.identity(), engine.buildCalls);
          engine.publish(inMemory.mergeLast(engine.snapshot(), from));
        }
      } catch (BuildSettings.RefusedPlanException _) {
        // The merged segment would pass a budget, and the search can do without it.
      } finally {
        lock.unlock();
      }
    }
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
