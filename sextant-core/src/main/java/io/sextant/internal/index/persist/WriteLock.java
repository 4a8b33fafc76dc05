package io.sextant.internal.index.persist;

import io.sextant.internal.storage.disk.FileAccess;
import io.sextant.internal.storage.disk.ProcessTag;
import io.sextant.storage.IndexException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps other writers out of a folder, until it is closed or its process ends.
 *
 * <p>It takes the system's lock on a file. A POSIX system drops that lock when any code in the
 * process closes the file, as a backup of the folder does. So it also leaves an empty marker file,
 * whose name says which process holds which folder; a marker of a dead process, or in a copy of the
 * folder, means nothing.
 */
final class WriteLock implements Closeable {
  /** The file stays: deleting it would let two writers lock two different files. */
  private static final String NAME = "write.lock";

  private static final Pattern MARKER =
      Pattern.compile("writer-(" + ProcessTag.PATTERN + ")-([0-9a-f]+)\\.lock");

  /** Checked before the file is opened, since closing it again would drop this process's lock. */
  private static final Map<Object, WriteLock> HELD = new HashMap<>();

  /** Channels to files that another class loader has locked. The collector would close them. */
  private static final List<FileChannel> NEVER_CLOSED = new ArrayList<>();

  private final Object folder;
  private final FileChannel channel;
  private final Path marker;

  private WriteLock(Object folder, FileChannel channel, Path marker) {
    this.folder = folder;
    this.channel = channel;
    this.marker = marker;
  }

  static boolean isLockFile(String name) {
    return name.equals(NAME) || MARKER.matcher(name).matches();
  }

  static WriteLock take(Path folder) throws IOException {
    Object fileKey = Files.readAttributes(folder, BasicFileAttributes.class).fileKey();
    Object key = fileKey == null ? folder.toRealPath() : fileKey;
    synchronized (HELD) {
      if (HELD.containsKey(key)) {
        throw locked(folder, "this");
      }
      Path file = folder.resolve(NAME);
      try {
        FileAccess.createInIndex(file).close();
      } catch (FileAlreadyExistsException _) {
        // An earlier writer made it.
      }
      FileChannel channel =
          FileChannel.open(file, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
      try {
        if (channel.tryLock() == null) {
          throw locked(folder, "another");
        }
        WriteLock lock = new WriteLock(key, channel, mark(folder, key));
        HELD.put(key, lock);
        return lock;
      } catch (OverlappingFileLockException _) {
        NEVER_CLOSED.add(channel);
        throw locked(folder, "this");
      } catch (IOException refused) {
        channel.close();
        throw refused;
      }
    }
  }

  /** Replaces the markers that mean nothing by this process's, or throws if one is in force. */
  private static Path mark(Path folder, Object key) throws IOException {
    String folderTag = Integer.toHexString(key.toString().hashCode());
    try (DirectoryStream<Path> markers = Files.newDirectoryStream(folder, "writer-*.lock")) {
      for (Path marker : markers) {
        Matcher parts = MARKER.matcher(marker.getFileName().toString());
        if (parts.matches()) {
          if (parts.group(2).equals(folderTag)
              && !parts.group(1).equals(ProcessTag.CURRENT)
              && ProcessTag.isRunning(parts.group(1))) {
            throw locked(folder, "another");
          }
          Files.deleteIfExists(marker);
        }
      }
    } catch (DirectoryIteratorException failure) {
      throw failure.getCause();
    }
    Path own = folder.resolve("writer-" + ProcessTag.CURRENT + "-" + folderTag + ".lock");
    FileAccess.createInIndex(own).close();
    return own;
  }

  private static IndexException locked(Path folder, String which) {
    return new IndexException(
        folder,
        IndexException.Problem.LOCKED,
        "another writer, in " + which + " process, has the index open. Try again when it is done.");
  }

  boolean isHeld() {
    return channel.isOpen();
  }

  @Override
  public void close() throws IOException {
    synchronized (HELD) {
      try (channel) {
        if (HELD.remove(folder, this)) {
          Files.deleteIfExists(marker);
        }
      }
    }
  }
}
