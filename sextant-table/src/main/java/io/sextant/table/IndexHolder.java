package io.sextant.table;

import io.sextant.Index;
import io.sextant.IndexBuilder;
import io.sextant.internal.index.persist.LockedFolder;
import io.sextant.internal.storage.IndexFile;
import io.sextant.io.Dataset;
import io.sextant.io.IndexEditor;
import io.sextant.io.IndexFolder;
import io.sextant.io.IndexSettings;
import io.sextant.io.RecordStream;
import io.sextant.io.SavedIndex;
import io.sextant.metric.DataType;
import io.sextant.metric.VectorType;
import io.sextant.run.Execution;
import io.sextant.storage.IndexException;
import io.sextant.table.internal.Environment;
import io.sextant.table.internal.Request;
import io.sextant.table.spec.Operation;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import io.sextant.table.spec.UsageException;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Holds the present {@link IndexState} of a {@link TableIndex}. A change works on a draft and
 * publishes it last, so searches never wait, and a change that fails leaves no trace.
 */
final class IndexHolder implements Closeable {
  /** Changes a copy of the index, and returns the number of records that it concerns. */
  interface Change {
    long apply(IndexEditor copy) throws IOException;
  }

  /** What an index needs beside its saved settings. */
  private static final List<Setting<?>> UNSAVED =
      List.of(
          Setting.METRIC,
          Setting.FIELD,
          Setting.IUPAC,
          Setting.BOTH_STRANDS,
          Setting.THREADS,
          Setting.SEED);

  /** The index's own settings, to which each call adds its own. */
  final Request request;

  private final ReentrantLock lock = new ReentrantLock();
  private volatile @Nullable IndexState<?> state;

  /** Takes the changes, in memory. Each state searches a view of it. */
  private @Nullable SavedIndex<?> master;

  /** The reader of the folder that was opened, until the index is changed. */
  private @Nullable SavedIndex<?> reader;

  private boolean followsFolder;

  /** The commits that this index was opened from or has made. Saving over one loses nothing. */
  private final Set<IndexFile.Stamp> ownCommits = new HashSet<>();

  /** The folder that was opened, for as long as the index has not been changed. */
  private volatile @Nullable Path unchanged;

  private @Nullable Path lockedPath;
  private @Nullable LockedFolder locked;

  private IndexHolder(Request request, SavedIndex<?> index) throws IOException {
    this.request = request;
    startFrom(index);
  }

  static IndexHolder build(Spec spec, Environment environment, Table data) throws IOException {
    Request.checkApplies(Operation.INDEX_BUILD, spec.without(Setting.BOTH_STRANDS));
    UsageException.check(!data.isIndex(), data.name + " is an index already; open it");
    SavedIndex<?> index;
    try (TableJob job = new TableJob(Operation.SEARCH, spec, environment, data, null);
        RecordStream records = RecordStream.of(job.source(data), job.request.firstReader(), true)) {
      job.request.noteEmpty(records.batch().tally(), "will not be in the index");
      index = build(job.request.with(Spec.empty(), environment), records, records.batch());
    }
    Spec unsaved = spec;
    for (Setting<?> setting : spec.settings()) {
      unsaved = UNSAVED.contains(setting) ? unsaved : unsaved.without(setting);
    }
    return new IndexHolder(requestOf(unsaved, environment, Table.of(index)), index);
  }

  private static <T> SavedIndex<T> build(Request request, RecordStream records, Dataset<T> data)
      throws IOException {
    IndexBuilder<T> builder = IndexChanges.builderFor(request, data);
    try {
      return IndexEditor.build(records, data.type(), builder, request.metric().notes());
    } catch (IllegalArgumentException e) {
      throw UsageException.of(e);
    }
  }

  static IndexHolder open(Spec spec, Environment environment, Table saved, boolean writing)
      throws IOException {
    Request.checkApplies(Operation.INDEX, spec.without(Setting.BOTH_STRANDS));
    Path folder = saved.index().orElseThrow();
    LockedFolder locked = writing ? LockedFolder.of(folder) : null;
    try {
      // If a commit comes between these two, a later save is refused, which is the safe side.
      Optional<IndexFile.Stamp> version = LockedFolder.versionOf(folder);
      Request request = requestOf(spec, environment, saved);
      DataType<?> type = saved.settings().type();
      // Few decimals are floats, so the first query would otherwise have to widen the index.
      if (environment.background() != null
          && type == VectorType.FLOATS
          && Index.metric(folder).isPresent()) {
        type = VectorType.DOUBLES;
      }
      SavedIndex<?> reader = open(request, folder, type);
      IndexHolder holder = new IndexHolder(request, reader);
      holder.reader = reader;
      holder.followsFolder = !writing;
      version.ifPresent(holder.ownCommits::add);
      holder.unchanged = folder.toAbsolutePath();
      holder.lockedPath = writing ? folder.toRealPath() : null;
      holder.locked = locked;
      return holder;
    } catch (IOException | RuntimeException | Error failure) {
      if (locked != null) {
        locked.close();
      }
      throw failure;
    }
  }

  private static <T> SavedIndex<T> open(Request request, Path folder, DataType<T> type)
      throws IOException {
    return SavedIndex.open(folder, type, builders(request).of(type));
  }

  /** The request outlives the call that made it, so it keeps none of that call's listeners. */
  private static Request requestOf(Spec spec, Environment environment, Table index)
      throws IOException {
    Environment silent = environment.using(Execution.defaults()).notingTo(_ -> {});
    return new TableJob(Operation.SEARCH, spec, silent, index, null)
        .request.with(Spec.empty(), silent);
  }

  private static IndexFolder.Builders builders(Request request) {
    return new IndexFolder.Builders() {
      @Override
      public <T> IndexBuilder<T> of(DataType<T> type) {
        return request.builder(request.metric().metricFor(type));
      }
    };
  }

  IndexState<?> state() {
    IndexState<?> now = state;
    if (now == null) {
      throw new IllegalStateException("the index is closed");
    }
    return now;
  }

  private SavedIndex<?> master() {
    state();
    return Objects.requireNonNull(master);
  }

  /** Makes a copy of {@code index} the master. Its ids need not be those of the last one. */
  private void startFrom(SavedIndex<?> index) throws IOException {
    SavedIndex<?> copy = index.copy(request.execution());
    state = IndexState.of(copy.view(), null);
    closeMaster();
    master = copy;
  }

  /** Closing cancels a background merge, and leaves the views open. */
  private void closeMaster() {
    if (master != null) {
      master.close();
    }
  }

  long change(Request call, Change change) throws IOException {
    enter();
    try {
      long records = change(master(), call, change);
      unchanged = null;
      reader = null;
      return records;
    } catch (IllegalArgumentException e) {
      throw UsageException.of(e);
    } catch (UncheckedIOException e) {
      throw Objects.requireNonNull(e.getCause());
    } finally {
      lock.unlock();
    }
  }

  private <T> long change(SavedIndex<T> index, Request call, Change change) throws IOException {
    long[] records = new long[1];
    IndexEditor[] editor = new IndexEditor[1];
    index
        .index()
        .atomically(
            call.execution(),
            draft -> {
              try {
                editor[0] = IndexEditor.ofDraft(index, draft, builders(call));
                records[0] = change.apply(editor[0]);
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
    if (editor[0].index().type() == index.type()) {
      state = IndexState.of(index.view(), state());
    } else {
      // Widening has closed the draft, and made another index.
      startFrom(editor[0].index());
    }
    return records[0];
  }

  boolean refresh() throws IOException {
    enter();
    try {
      state();
      if (!followsFolder) {
        return false;
      } else if (reader == null || unchanged == null) {
        throw new IllegalStateException("the index was changed here; open the folder again");
      }
      Optional<IndexFile.Stamp> version = LockedFolder.versionOf(unchanged);
      if (version.filter(ownCommits::contains).isPresent()) {
        return false;
      }
      IndexSettings latest = IndexSettings.of(unchanged);
      if (!latest.readsLike(reader.settings())) {
        throw new IndexException(
            unchanged,
            IndexException.Problem.CHANGED,
            "it now holds another index; open it again.");
      } else if (latest.type() == reader.type() || reader.type() == VectorType.DOUBLES) {
        reader.index().refresh();
      } else {
        reader = open(request, unchanged, VectorType.DOUBLES);
      }
      startFrom(reader);
      ownCommits.clear();
      version.ifPresent(ownCommits::add);
      return true;
    } finally {
      lock.unlock();
    }
  }

  /** Makes an index of vectors take any query. Their numbers stay packed as they were. */
  void widen(Request call) throws IOException {
    enter();
    try {
      if (state().index.type() == VectorType.DOUBLES) {
        return;
      } else if (unchanged != null && holdsOwnCommit(unchanged)) {
        SavedIndex<?> wide = open(request, unchanged, VectorType.DOUBLES);
        if (holdsOwnCommit(unchanged)) {
          startFrom(wide);
          reader = wide;
          return;
        }
      }
      IndexEditor copy = IndexEditor.ofCopy(state().index, builders(call), call.execution());
      copy.widen(VectorType.DOUBLES);
      startFrom(copy.index());
    } finally {
      lock.unlock();
    }
  }

  private boolean holdsOwnCommit(Path folder) throws IOException {
    return LockedFolder.versionOf(folder).filter(ownCommits::contains).isPresent();
  }

  void commit() throws IOException {
    Path folder = lockedPath;
    if (folder == null) {
      throw new IllegalStateException("the index is no folder's writer; save it");
    }
    state();
    if (unchanged == null) {
      save(folder, false);
    }
  }

  void save(Path folder, boolean overwrite) throws IOException {
    enter();
    try {
      SavedIndex<?> index = master();
      Outputs.checkPath("the index", folder, List.of());
      LockedFolder own =
          Files.exists(folder) && folder.toRealPath().equals(lockedPath) ? locked : null;
      try (LockedFolder taken = own == null ? LockedFolder.of(folder) : null) {
        Optional<IndexFile.Stamp> last = LockedFolder.versionOf(folder);
        if (!overwrite && last.isPresent() && !ownCommits.contains(last.get())) {
          throw new FileAlreadyExistsException(
              folder.toString(),
              null,
              "it holds another index, or was changed since this one was opened or saved;"
                  + " choose a new folder, or overwrite it");
        }
        index.index().saveTo(Objects.requireNonNullElse(own, taken));
        // Only a copy of the folder could still hold that commit.
        last.ifPresent(ownCommits::remove);
        LockedFolder.versionOf(folder).ifPresent(ownCommits::add);
      }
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

  @Override
  public void close() throws IOException {
    enter();
    try (LockedFolder _ = locked) {
      // Running searches keep their own reference, and the collector frees the memory after them.
      state = null;
      closeMaster();
      master = null;
      reader = null;
      locked = null;
    } finally {
      lock.unlock();
    }
  }
}
