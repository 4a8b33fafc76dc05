package io.sextant.io;

import io.sextant.Index;
import io.sextant.io.internal.stream.PartFiles;
import io.sextant.run.Progress;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Named bytes to read, compressed or not. */
public final class Source {
  public interface Opener {
    InputStream open() throws IOException;
  }

  private final String name;
  private final @Nullable Path file;
  private final Opener opener;
  private final @Nullable Progress listener;

  public Source(String name, @Nullable Path file, Opener opener) {
    this(name, file, opener, null);
  }

  private Source(String name, @Nullable Path file, Opener opener, @Nullable Progress listener) {
    this.listener = listener;
    this.file = file;
    this.name = name;
    this.opener = opener;
  }

  /** Returns a file, which may be a named pipe. */
  public static Source of(Path file) {
    return new Source(file.toString(), file, () -> openFile(file));
  }

  /**
   * Returns a stream, which can be read once and is then closed.
   *
   * @param name stands in messages; its extension, if any, gives the format
   */
  public static Source of(String name, InputStream stream) {
    return new Source(name, null, () -> stream);
  }

  /**
   * Returns a copy that tells {@code listener} how many of the stored bytes were read, as the stage
   * "reading". The total is 0 for a stream or a pipe.
   */
  public Source reportingTo(Progress listener) {
    return new Source(name, file, opener, listener);
  }

  public String name() {
    return name;
  }

  public @Nullable Path file() {
    return file;
  }

  public InputStream open() throws IOException {
    InputStream in = opener.open();
    return listener == null
        ? in
        : new Counted(in, file == null ? 0 : file.toFile().length(), listener);
  }

  /** Readers buffer, so they take single bytes from no source. */
  private static final class Counted extends FilterInputStream {
    private final long size;
    private final Progress listener;
    private long done;

    Counted(InputStream in, long size, Progress listener) {
      super(in);
      this.size = size;
      this.listener = listener;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      int count = in.read(bytes, offset, length);
      done += Math.max(count, 0);
      listener.update("reading", done, size);
      return count;
    }
  }

  private static InputStream openFile(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      // The first part shows the format, whose reader then finds the others.
      List<Path> parts = PartFiles.in(file);
      if (!parts.isEmpty()) {
        return openFile(parts.getFirst());
      }
      throw new InputException(
          file.toString(),
          Index.isSaved(file)
              ? "this is a saved index, which only search, join, cluster and profile take; name a file"
              : "this is a folder, and not a saved index or only Parquet files; name a file in it");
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
