package io.sextant.io;

import io.sextant.run.Progress;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Something to read: named bytes, compressed or not, or columns in memory. */
public final class Source {
  private interface Opener {
    InputStream open() throws IOException;
  }

  /** Data that lies in memory in a front end's own layout. Only Sextant's modules implement it. */
  public interface Memory {}

  record Batches(Iterable<ColumnBatch> all) implements Memory {}

  private final String name;
  private final @Nullable Path file;
  private final Opener opener;
  private final @Nullable Memory memory;
  private final @Nullable Progress listener;

  private Source(
      String name,
      @Nullable Path file,
      Opener opener,
      @Nullable Memory memory,
      @Nullable Progress listener) {
    this.memory = memory;
    this.listener = listener;
    this.file = file;
    this.name = name;
    this.opener = opener;
  }

  /** Returns a file, which may be a named pipe. */
  public static Source of(Path file) {
    return new Source(file.toString(), file, () -> openFile(file), null, null);
  }

  /**
   * Returns a stream, which can be read once and is then closed.
   *
   * @param name stands in messages; its extension, if any, gives the format
   */
  public static Source of(String name, InputStream stream) {
    return new Source(name, null, () -> stream, null, null);
  }

  /** Returns batches that all have the same columns, to be read in turn. */
  public static Source of(String name, Iterable<ColumnBatch> batches) {
    return of(name, new Batches(batches));
  }

  /** Returns data in memory. */
  public static Source of(String name, Memory memory) {
    return new Source(name, null, InputStream::nullInputStream, memory, null);
  }

  @Nullable Memory memory() {
    return memory;
  }

  Progress listener() {
    return listener != null ? listener : (_, _, _) -> {};
  }

  /**
   * Returns a copy that tells {@code listener} how many of the stored bytes were read, as the stage
   * "reading". The total is 0 for a stream or a pipe.
   */
  public Source reportingTo(Progress listener) {
    return new Source(name, file, opener, memory, listener);
  }

  /** Returns the name that messages give. */
  public String name() {
    return name;
  }

  /** Returns the file, or null for a stream. */
  public @Nullable Path file() {
    return file;
  }

  /** Returns the bytes as they are stored, for the caller to close. */
  public InputStream open() throws IOException {
    InputStream in = opener.open();
    Progress told = listener;
    if (told == null) {
      return in;
    }
    long size = file == null ? 0 : file.toFile().length();
    // Readers buffer, so they take single bytes from no source.
    return new FilterInputStream(in) {
      private long done;

      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = super.read(bytes, offset, length);
        done += Math.max(count, 0);
        told.update("reading", done, size);
        return count;
      }
    };
  }

  private static InputStream openFile(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new InputException(file.toString(), "this is a folder; name a file in it");
    }
    try {
      // Unlike Files.newInputStream, this never seeks, so it also serves pipes.
      return new FileInputStream(file.toFile());
    } catch (FileNotFoundException e) {
      throw new InputException(
          file.toString(),
          Files.exists(file) ? "cannot open it; check its permissions" : "no such file");
    }
  }
}
