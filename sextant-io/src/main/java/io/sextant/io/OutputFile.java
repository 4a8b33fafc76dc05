package io.sextant.io;

import io.sextant.internal.storage.disk.DraftFile;
import io.sextant.io.internal.stream.Compression;
import io.sextant.io.internal.stream.Replay;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * A file that appears whole or not at all. Bytes go to a hidden file beside it, which {@link
 * #commit} renames and {@link #close} otherwise removes. A pipe or a device is written directly.
 *
 * <p>A name that ends in {@code .gz}, {@code .bz2}, {@code .xz} or {@code .zst} is compressed.
 */
public final class OutputFile implements Closeable {
  private final @Nullable DraftFile draft;
  private final OutputStream file;
  private final OutputStream stream;

  private OutputFile(Path path, @Nullable DraftFile draft, OutputStream file) throws IOException {
    this.draft = draft;
    this.file = file;
    this.stream = Compression.compress(path.toString(), file);
  }

  /** Starts a file. One that is already at {@code path} stays as it is until the commit. */
  public static OutputFile create(Path path) throws IOException {
    // A descriptor may lead to a file that the shell appends to.
    if (Replay.isDescriptor(path) || (Files.exists(path) && !Files.isRegularFile(path))) {
      return new OutputFile(path, null, Files.newOutputStream(path, StandardOpenOption.APPEND));
    }
    DraftFile draft = new DraftFile(path);
    draft.path().toFile().deleteOnExit(); // Ctrl-C skips close().
    return new OutputFile(path, draft, draft.open());
  }

  /** Returns the stream to write to. It is not buffered. */
  public OutputStream stream() {
    return stream;
  }

  /** Puts the finished file in its place. */
  public void commit() throws IOException {
    stream.close();
    if (draft != null) {
      draft.commit();
    }
  }

  /** Discards the file unless it was committed. */
  @Override
  public void close() throws IOException {
    (draft == null ? file : draft).close();
  }
}
