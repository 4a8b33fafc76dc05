package io.sextant.internal.index.persist;

import io.sextant.internal.index.segment.FileRef;
import io.sextant.internal.storage.Disk;
import io.sextant.internal.storage.IndexFile;
import io.sextant.internal.storage.Saver;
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
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one writer of an index's folder: it names new files, commits, and clears leftovers. */
final class FolderWriter implements Closeable {
  /**
   * Tells a build that never finished, which may be replaced, from an index that lost its commit.
   */
  private static final String UNFINISHED = "unfinished.sxt";

  private static final Pattern OWN_NAME =
      Pattern.compile("((segment|removed|embedding|commit)-[0-9]+|unfinished)\\.sxt");

  private final Disk disk;
  private final Path folder;
  private final WriteLock lock;
  private long nextFile;

  /** The names that were in use at the last sweep; null if a file has been written since. */
  private @Nullable Set<String> swept;

  private FolderWriter(Disk disk, Path folder) throws IOException {
    this.disk = disk;
    this.folder = folder;
    lock = WriteLock.take(folder);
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
      if (!name.equals(WriteLock.NAME)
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
    return new FileRef(
        kind,
        number,
        IndexFile.write(disk, folder.resolve(kind.fileName(number)), kind.code, contents));
  }

  /** Replaces the commit point by the one that {@code point} makes of the next file's number. */
  void commit(LongFunction<CommitPoint> point) throws IOException {
    FileRef pending = write(FileRef.Kind.COMMIT, out -> point.apply(nextFile).save(out));
    // The new files' names must be durable before a commit point that lists them is.
    disk.syncFolder(folder);
    disk.rename(folder.resolve(pending.name()), folder.resolve(CommitPoint.NAME));
    disk.syncFolder(folder);
  }

  /**
   * Deletes the index's own files that neither {@code inUse} nor the commit point lists. That is
   * read from the disk, since a commit that threw may have taken effect.
   */
  void sweep(Set<String> inUse) {
    if (inUse.equals(swept)) {
      return;
    }
    try {
      Set<String> kept = new HashSet<>(inUse);
      List<String> names = names(folder);
      if (names.contains(CommitPoint.NAME)) {
        CommitPoint.read(folder).files().forEach(file -> kept.add(file.name()));
      } else {
        kept.add(UNFINISHED);
      }
      List<Path> litter =
          names.stream()
              .filter(name -> OWN_NAME.matcher(name).matches() && !kept.contains(name))
              .map(folder::resolve)
              .filter(FolderWriter::startsAsOwn)
              .toList();
      if (!litter.isEmpty()) {
        // Until the latest commit is durable, a loss of power may bring back the one before.
        disk.syncFolder(folder);
      }
      for (Path file : litter) {
        disk.delete(file);
      }
      swept = inUse;
    } catch (IOException _) {
      // Leftovers harm nothing, and the next sweep tries again. Windows keeps a mapped file.
    }
  }

  /**
   * A name alone does not prove a file to be the index's; a part of its magic bytes must follow.
   */
  private static boolean startsAsOwn(Path file) {
    if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      return false;
    }
    try {
      IndexFile.open(file, FileRef.Kind.COMMIT.code);
      return true;
    } catch (IOException refusal) {
      return refusal instanceof IndexException known
          && known.problem() == IndexException.Problem.CORRUPT;
    }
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
        sweep(Set.of());
      }
    }
  }
}
