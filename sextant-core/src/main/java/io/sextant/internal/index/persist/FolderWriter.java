package io.sextant.internal.index.persist;

import io.sextant.internal.index.segment.FileRef;
import io.sextant.internal.storage.IndexFile;
import io.sextant.internal.storage.Saver;
import io.sextant.internal.storage.disk.Disk;
import io.sextant.internal.storage.disk.Uninterruptible;
import io.sextant.storage.IndexException;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one writer of an index's folder: it names new files, commits, and clears leftovers. */
final class FolderWriter implements Closeable {
  /** Tells an unfinished build, which may be replaced, from an index that lost its commit. */
  private static final String UNFINISHED = "unfinished.sxt";

  private static final Pattern OWN_NAME =
      Pattern.compile("((segment|removed|embedding|commit)-[0-9]+|unfinished)\\.sxt");

  private final Disk disk;
  private final Path folder;
  private final WriteLock lock;
  private long nextFile;

  /** The names that were in use at the last sweep; null if a file has been written since. */
  private @Nullable Set<String> swept;

  /** The commit points that may be on the disk: the last one seen, and those written since. */
  private final Set<Optional<IndexFile.Stamp>> ownCommits = new HashSet<>();

  /** The files written since the last commit that are large enough to have been mapped. */
  private final Set<String> uncommittedMapped = new HashSet<>();

  /** Whether the commit point on the disk is known to be durable. */
  private boolean durable;

  private FolderWriter(Disk disk, Path folder) throws IOException {
    this.disk = disk;
    this.folder = folder;
    lock = WriteLock.take(folder);
    try {
      ownCommits.add(LockedFolder.versionOf(folder));
    } catch (IOException | RuntimeException failure) {
      lock.close();
      throw failure;
    }
  }

  /** Guards against a writer that passed the lock, as one in another container or machine can. */
  void requireUnchanged() throws IOException {
    if (!ownCommits.contains(LockedFolder.versionOf(folder))) {
      throw changed();
    }
  }

  private IndexException changed() {
    return new IndexException(
        folder,
        IndexException.Problem.CHANGED,
        "something else changed the index while this writer had it open, so its changes cannot be"
            + " committed. Open the index again, and repeat them.");
  }

  /** Takes a folder that is new, empty, or left by a build that never committed. */
  static FolderWriter create(Disk disk, Path folder) throws IOException {
    makeFolders(disk, folder.toAbsolutePath());
    requireVacant(folder);
    FolderWriter writer = new FolderWriter(disk, folder);
    try {
      // Another writer may have finished between the first look and the lock.
      requireVacant(folder);
      if (!Files.exists(folder.resolve(UNFINISHED))) {
        disk.create(folder.resolve(UNFINISHED)).close();
        disk.syncFolder(folder);
      }
      return writer;
    } catch (IOException | RuntimeException failure) {
      writer.unlock();
      throw failure;
    }
  }

  /** Takes the folder of an index. Any other is refused before a lock file is put in it. */
  static FolderWriter open(Disk disk, Path folder) throws IOException {
    CommitPoint.read(folder);
    return new FolderWriter(disk, folder);
  }

  private static void makeFolders(Disk disk, Path folder) throws IOException {
    Path parent = folder.getParent();
    if (parent != null && !Files.isDirectory(folder)) {
      makeFolders(disk, parent);
      if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS) && !Files.isDirectory(folder)) {
        throw new FileAlreadyExistsException(
            folder.toString(), null, "this is a file, not a folder");
      }
      Files.createDirectories(folder);
      disk.syncFolder(parent);
    }
  }

  private static void requireVacant(Path folder) throws IOException {
    List<String> names = names(folder);
    if (names.contains(CommitPoint.NAME)) {
      throw new FileAlreadyExistsException(
          folder.toString(), null, "the folder already holds an index");
    }
    for (String name : names) {
      if (!WriteLock.isLockFile(name)
          && !(names.contains(UNFINISHED) && OWN_NAME.matcher(name).matches())) {
        throw new FileAlreadyExistsException(
            folder.toString(),
            null,
            "an index needs a new or empty folder, and this one holds " + name);
      }
    }
  }

  private static List<String> names(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    } catch (UncheckedIOException failure) {
      throw failure.getCause();
    }
  }

  long nextFile() {
    return nextFile;
  }

  /** Uses no file number below {@code number} from now on. */
  void numberFrom(long number) {
    nextFile = Math.max(nextFile, number);
  }

  /** Writes and syncs a file under a name that no file has. */
  FileRef write(FileRef.Kind kind, Consumer<Saver> contents) throws IOException {
    while (Files.exists(folder.resolve(kind.fileName(nextFile)), LinkOption.NOFOLLOW_LINKS)) {
      nextFile++;
    }
    long number = nextFile++;
    swept = null;
    String name = kind.fileName(number);
    IndexFile.Stamp stamp = IndexFile.write(disk, folder.resolve(name), kind.code, contents);
    if (stamp.length() >= IndexFile.FEWEST_MAPPED_BYTES) {
      uncommittedMapped.add(name);
    }
    return new FileRef(kind, number, stamp);
  }

  /** Replaces the commit point by the one that {@code point} makes of the next file's number. */
  void commit(LongFunction<CommitPoint> point) throws IOException {
    FileRef pending = write(FileRef.Kind.COMMIT, out -> point.apply(nextFile).save(out));
    // The new files' names must be durable before a commit point that lists them is.
    disk.syncFolder(folder);
    requireUnchanged();
    // Another writer that committed nothing would still have deleted our uncommitted files.
    for (FileRef file : point.apply(nextFile).files()) {
      if (!IndexFile.hasStamp(folder.resolve(file.name()), file.stamp())) {
        throw changed();
      }
    }
    ownCommits.add(Optional.of(pending.stamp()));
    durable = false;
    disk.rename(folder.resolve(pending.name()), folder.resolve(CommitPoint.NAME));
    disk.syncFolder(folder);
    durable = true;
    ownCommits.retainAll(Set.of(Optional.of(pending.stamp())));
    uncommittedMapped.clear();
  }

  /**
   * Deletes the index's own files that neither {@code inUse} nor the commit point lists. That is
   * read from the disk, since a commit that threw may have taken effect.
   *
   * @param discarding whether work was just given up, whose disk space must be free on return
   */
  void sweep(Set<String> inUse, boolean discarding) {
    if (inUse.equals(swept)) {
      return;
    }
    try {
      swept = Uninterruptible.call(() -> deleteUnused(inUse, discarding));
    } catch (IOException _) {
      // Leftovers harm nothing, and the next sweep tries again. Windows keeps a mapped file.
    }
  }

  private Set<String> deleteUnused(Set<String> inUse, boolean discarding) throws IOException {
    requireUnchanged();
    Set<String> kept = new HashSet<>(inUse);
    List<String> names = names(folder);
    if (names.contains(CommitPoint.NAME)) {
      CommitPoint.read(folder).files().forEach(file -> kept.add(file.name()));
    } else {
      kept.add(UNFINISHED);
    }
    List<String> unused =
        names.stream()
            .filter(name -> OWN_NAME.matcher(name).matches() && !kept.contains(name))
            // A name alone does not prove that a file is the index's.
            .filter(name -> Files.isRegularFile(folder.resolve(name), LinkOption.NOFOLLOW_LINKS))
            .filter(name -> IndexFile.startsAsIndexFile(folder.resolve(name)))
            .toList();
    if (discarding && unused.stream().anyMatch(uncommittedMapped::contains)) {
      IndexFile.unmapUnused();
    }
    if (!unused.isEmpty() && !durable) {
      // Until the latest commit is durable, a loss of power may bring back the one before.
      disk.syncFolder(folder);
    }
    for (String name : unused) {
      disk.delete(folder.resolve(name));
    }
    return inUse;
  }

  /** Leaves without a sweep. In a damaged index, an unlisted file may be all that is left. */
  void unlock() throws IOException {
    lock.close();
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      // Closing twice must not sweep, since the folder may have another writer by then.
      if (lock.isHeld()) {
        sweep(Set.of(), true);
      }
    }
  }
}
