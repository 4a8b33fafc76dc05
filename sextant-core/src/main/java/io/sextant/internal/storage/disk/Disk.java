package io.sextant.internal.storage.disk;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/** Every change that a saved index makes to the disk, so that tests can make each one fail. */
public interface Disk {
  /** The real one. */
  Disk SYSTEM = new SystemDisk();

  /** A file that is being written from its start to its end. */
  interface Output extends Closeable {
    /** Appends the first {@code count} bytes. */
    void write(byte[] bytes, int count) throws IOException;

    /** Returns once all that was written would survive a loss of power. */
    void sync() throws IOException;
  }

  /**
   * Makes a new file, with no wider access than the index's other files have. An old file of that
   * name is unlinked first, never overwritten, since it may be mapped.
   */
  Output create(Path file) throws IOException;

  /** Renames atomically, replacing any file at {@code to}. */
  void rename(Path from, Path to) throws IOException;

  /** Deletes a file, if it is there. */
  void delete(Path file) throws IOException;

  /** Returns once the folder's list of names would survive a loss of power. */
  void syncFolder(Path folder) throws IOException;
}
