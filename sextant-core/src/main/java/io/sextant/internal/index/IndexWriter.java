package io.sextant.internal.index;

import io.sextant.Entry;
import io.sextant.IndexInfo;
import io.sextant.internal.index.build.Addition;
import io.sextant.internal.index.build.Merger;
import io.sextant.internal.index.build.SegmentMemoryLimit;
import io.sextant.internal.index.persist.Archive;
import io.sextant.internal.index.persist.CommitPoint;
import io.sextant.internal.index.persist.Saving;
import io.sextant.internal.index.plan.BuildSettings;
import io.sextant.internal.index.plan.IndexConfig;
import io.sextant.internal.index.segment.LiveSegment;
import io.sextant.internal.index.segment.Snapshot;
import io.sextant.internal.storage.Refusals;
import io.sextant.metric.Codec;
import io.sextant.run.Execution;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Changes an index, for one thread at a time. A change makes a new snapshot aside and publishes it
 * last, so searches never wait, and a change that fails leaves no trace.
 */
public final class IndexWriter<T> {
  private final Engine<T> engine;
  private final ReentrantLock lock = new ReentrantLock();
  private final Saving<T> saving;
  private final SegmentMemoryLimit<T> room;

  /** Null for an index that lives in memory. */
  private final @Nullable Archive<T> archive;

  private boolean uncommitted;

  /** Whether a change has thrown since the last commit or rollback, so that closing drops all. */
  private boolean failed;

  /** Whether this index is to take another's place, which only {@link #commit} may do. */
  private boolean replacing;

  /** What a new saved index was before any change; null for any other. */
  private @Nullable Snapshot<T> empty;

  /** Edits an index in memory. */
  public IndexWriter(Engine<T> engine, Saving<T> saving) {
    this(engine, saving, null);
  }

  private IndexWriter(Engine<T> engine, Saving<T> saving, @Nullable Archive<T> archive) {
    this.engine = engine;
    this.saving = saving;
    this.archive = archive;
    room =
        archive == null
            ? SegmentMemoryLimit.unlimited()
            : new SegmentMemoryLimit<>(saving.segmentMemory(), saving.codec());
    engine.onSplitSearch(this::mergeIfPaidFor);
  }

  public static <T> IndexWriter<T> create(Path folder, IndexConfig<T> config, Saving<T> saving)
      throws IOException {
    IndexWriter<T> writer =
        startNew(Engine.build(config, List.of()), saving, Archive.create(folder, config, saving));
    writer.sweep(false);
    return writer;
  }

  private static <T> IndexWriter<T> startNew(
      Engine<T> engine, Saving<T> saving, Archive<T> archive) {
    IndexWriter<T> writer = new IndexWriter<>(engine, saving, archive);
    writer.empty = engine.snapshot();
    writer.uncommitted = true;
    return writer;
  }

  public static <T> IndexWriter<T> open(
      Path folder, IndexConfig<T> given, Saving<T> saving, boolean writing) throws IOException {
    Archive.Opened<T> opened = Archive.open(folder, given, saving, writing);
    Archive<T> archive = opened.archive();
    IndexWriter<T> writer =
        new IndexWriter<>(new Engine<>(archive.config, opened.snapshot()), saving, archive);
    writer.sweep(false);
    return writer;
  }

  /** Starts an empty index that takes over the folder. This one can then only be read. */
  public <U> IndexWriter<U> successor(IndexConfig<U> given, Saving<U> itsSaving) {
    enter();
    try {
      engine.snapshot();
      Archive<T> files = writableArchive();
      // An embedding is a plan, so settings made with one and without one do not mix.
      IndexConfig<U> config =
          given.embedding() != null || files.config.embedding() != null
              ? given
              : new IndexConfig<>(given.metric(), null, files.config.settings(), given.execution());
      IndexWriter<U> next =
          startNew(Engine.build(config, List.of()), itsSaving, files.successor(config, itsSaving));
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
    return change(
            before -> {
              Iterator<Entry<T>> entries = input.iterator();
              Addition<T> addition =
                  new Addition<>(engine.config, room, engine.buildCalls, entries);
              Snapshot<T> after = before;
              while (entries.hasNext()) {
                after = settle(addition.extend(after));
              }
              return after;
            })
        .before
        .nextId();
  }

  /** Removes the objects with these ids, and returns how many there were. */
  public long remove(long[] ids) {

    Change<T> change =
        change(before -> {
          Snapshot<T> after = before.without(Arrays.stream(ids).sorted().distinct().toArray());
          return after.live() == before.live() ? before : settle(after);
        });
    return change.before.live() - change.after.live();
  }

  public void setNotes(Map<String, String> notes) {
    change(before ->
        new Snapshot<>(
            before.liveSegments(),
            before.nextId(),
            Collections.unmodifiableMap(new TreeMap<>(Map.copyOf(notes)))));
  }

  public void compact() {
    change(before -> merger().compact(before));
  }

  private Snapshot<T> settle(Snapshot<T> changed) {
    return shelve(merger().afterChange(changed));
  }

  private Snapshot<T> shelve(Snapshot<T> snapshot) {
    try {
      return archive == null ? snapshot : archive.shelve(snapshot, room::isCrowdedBy);
    } catch (IOException failure) {
      throw Refusals.unchecked(failure);
    }
  }

  private void sweep(boolean discarding) {
    if (archive != null && archive.isWritable() && !engine.isClosed()) {
      archive.sweep(engine.snapshot(), discarding);
    }
  }

  private Merger<T> merger() {
    return new Merger<>(engine.config, room, this::shelve, engine.buildCalls);
  }

  private record Change<T>(Snapshot<T> before, Snapshot<T> after) {}

  @SuppressWarnings("ReferenceEquality") // A step that changes nothing returns what it was given.
  private Change<T> change(UnaryOperator<Snapshot<T>> step) {
    enter();
    boolean done = false;
    try {
      requireWritable();
      Snapshot<T> before = engine.snapshot();
      Snapshot<T> after = step.apply(before);
      engine.publish(after);
      uncommitted |= after != before;
      done = true;
      return new Change<>(before, after);
    } finally {
      failed |= !done;
      leave(!done);
    }
  }

  private void requireWritable() {
    if (archive != null && !archive.isWritable()) {
      throw new IllegalStateException("the index is open only for searching; use openForWriting");
    }
  }

  private Archive<T> writableArchive() {
    requireWritable();
    if (archive == null) {
      throw new IllegalStateException(
          "the index lives in memory; save it, and open that for writing");
    }
    return archive;
  }

  public void commit() throws IOException {
    enter();
    try {
      Archive<T> files = writableArchive();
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
      Archive<T> files = writableArchive();
      engine.snapshot();
      try {
        engine.publish(empty != null && !files.hasCommit() ? empty : files.load());
        uncommitted = false;
        failed = false;
      } catch (IOException | RuntimeException | Error failure) {
        // Or a later commit would save what was to be undone.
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
    try (Archive<T> copy =
        Archive.create(folder, engine.config, codec == null ? saving : saving.withCodec(codec))) {
      copy.commit(now.with(now.liveSegments().stream().map(LiveSegment::unwritten).toList()));
    }
  }

  public void verify() throws IOException {
    engine.snapshot();
    if (archive != null) {
      CommitPoint.verify(archive.folder);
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
  private void mergeIfPaidFor(Execution execution, long queries) {
    Snapshot<T> seen = engine.snapshot();
    int from = Merger.paidFor(seen.liveSegments(), queries);
    if (from >= 0 && !lock.isHeldByCurrentThread() && lock.tryLock()) {
      try {
        if (engine.snapshot().liveSegments().equals(seen.liveSegments())) {
          IndexConfig<T> silent = engine.config.using(execution.withProgress((_, _, _) -> {}));
          Merger<T> inMemory =
              new Merger<>(silent, room, UnaryOperator.identity(), engine.buildCalls);
          engine.publish(inMemory.mergeLast(engine.snapshot(), from));
        }
      } catch (BuildSettings.RefusedPlanException _) {
        // The merged segment would pass a budget, and the search can do without it.
      } finally {
        lock.unlock();
      }
    }
  }

  public Optional<Entry<T>> entry(long id) {
    return engine.snapshot().entry(id);
  }

  public OptionalLong idOf(String key) {
    return engine.snapshot().idOf(key);
  }

  public LongStream ids() {
    return engine.snapshot().ids();
  }

  public Map<String, String> notes() {
    return engine.snapshot().notes();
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
    try (archive) {
      try {
        if (archive != null && uncommitted && !replacing && !engine.isClosed()) {
          commitOnClose(archive);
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

  private void commitOnClose(Archive<T> files) throws IOException {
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
