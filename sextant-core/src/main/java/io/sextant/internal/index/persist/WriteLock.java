package io.sextant.internal.index.persist;

import io.sextant.storage.IndexException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Keeps other writers from a folder. The system lets go of it when the process ends. */
final class WriteLock implements Closeable {
  /** The file stays: deleting it would let two writers lock two different files. */
  static final String NAME = "write.lock";

  /** Asked first, because closing any channel to a file drops the process's POSIX lock on it. */
  private static final Map<Object, WriteLock> HELD = new HashMap<>();

  /** Channels to files that another class loader has locked. The collector would close them. */
  private static final List<FileChannel> NEVER_CLOSED = new ArrayList<>();

  private final Object folder;
  private final FileChannel channel;

  private WriteLock(Object folder, FileChannel channel) {
    this.folder = folder;
    this.channel = channel;
  }

  static WriteLock take(Path folder) throws IOException {
    Object fileKey = Files.readAttributes(folder, BasicFileAttributes.class).fileKey();
    Object key = fileKey == null ? folder.toRealPath() : fileKey;
    synchronized (HELD) {
      if (HELD.containsKey(key)) {
        throw locked(folder, "this");
      }
      FileChannel channel =
          FileChannel.open(
              folder.resolve(NAME),
              StandardOpenOption.CREATE,
              StandardOpenOption.WRITE,
              LinkOption.NOFOLLOW_LINKS);
      try {
        if (channel.tryLock() == null) {
          throw locked(folder, "another");
        }
      } catch (OverlappingFileLockException _) {
        NEVER_CLOSED.add(channel);
        throw locked(folder, "this");
      } catch (IOException refused) {
        channel.close();
        throw refused;
      }
      WriteLock lock = new WriteLock(key, channel);
      HELD.put(key, lock);
      return lock;
    }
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
      HELD.remove(folder, this);
      channel.close();
    }
  }
}
