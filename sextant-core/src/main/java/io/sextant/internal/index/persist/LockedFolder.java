package io.sextant.internal.index.persist;

import io.sextant.internal.index.plan.IndexConfig;
import io.sextant.internal.index.segment.FileRef;
import io.sextant.internal.index.segment.LiveSegment;
import io.sextant.internal.index.segment.SegmentIds;
import io.sextant.internal.index.segment.Snapshot;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.storage.IndexFile;
import io.sextant.internal.storage.disk.Disk;
import io.sextant.internal.storage.disk.Uninterruptible;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The one writer of a folder, for an index that lives in memory. Each commit replaces whatever the
 * folder held in one atomic step, and writes only the files that it lacks.
 */
public final class LockedFolder implements Closeable {
  private final Path folder;
  private final FolderWriter writer;

  // The last commit that this writer made.
  private @Nullable Snapshot<?> committed;
  private Optional<IndexFile.Stamp> version = Optional.empty();

  private LockedFolder(Path folder, FolderWriter writer) {
    this.folder = folder;
    this.writer = writer;
  }

  /** Locks a folder that holds an index, or is new or empty. */
  public static LockedFolder of(Path folder) throws IOException {
    Disk disk = StorageConfig.defaults().disk();
    return new LockedFolder(
        folder,
        Uninterruptible.call(() ->
            CommitPoint.existsIn(folder)
                ? FolderWriter.open(disk, folder)
                : FolderWriter.create(disk, folder)));
  }

  /** Returns what tells a folder's last commit from any other, if it has one. */
  public static Optional<IndexFile.Stamp> versionOf(Path folder) throws IOException {
    return CommitPoint.existsIn(folder)
        ? Optional.of(
            IndexFile.open(folder.resolve(CommitPoint.NAME), FileRef.Kind.COMMIT.code).stamp())
        : Optional.empty();
  }

  /**
   * Commits a snapshot, unless it is the last commit, and returns it with the names of its files.
   *
   * @param tooLarge says which segments are to be mapped from their files from now on
   */
  public <T> Snapshot<T> commit(
      Snapshot<T> snapshot,
      IndexConfig<T> config,
      StorageConfig<T> storage,
      Predicate<LiveSegment<T>> tooLarge)
      throws IOException {
    List<FileRef> present = new ArrayList<>();
    if (snapshot.equals(committed) && version.equals(versionOf(folder))) {
      return snapshot;
    } else if (CommitPoint.existsIn(folder)) {
      CommitPoint last = CommitPoint.read(folder);
      writer.numberFrom(last.nextFile());
      present.addAll(last.files());
    }
    List<LiveSegment<T>> given = new ArrayList<>();
    for (LiveSegment<T> live : snapshot.liveSegments()) {
      FileRef marks = present.contains(live.marksFile()) ? live.marksFile() : null;
      given.add(
          present.contains(live.file())
              ? new LiveSegment<>(live.segmentIds(), live.removed(), live.file(), marks)
              : live.unwritten());
    }
    List<LiveSegment<T>> written;
    try {
      StoreFormat<T> stores = new StoreFormat<>(config.metric(), storage.codec());
      written =
          new SnapshotFiles<>(folder, config, stores, writer)
              .commit(snapshot.with(given))
              .liveSegments();
    } finally {
      writer.sweep(Set.of(), false);
    }
    // The other segments stay in memory, with what searches have built beside them.
    for (int i = 0; i < given.size(); i++) {
      LiveSegment<T> saved = written.get(i);
      SegmentIds<T> kept = (tooLarge.test(given.get(i)) ? saved : given.get(i)).segmentIds();
      given.set(i, new LiveSegment<>(kept, saved.removed(), saved.file(), saved.marksFile()));
    }
    Snapshot<T> named = snapshot.with(given);
    committed = named;
    version = versionOf(folder);
    return named;
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }
}
