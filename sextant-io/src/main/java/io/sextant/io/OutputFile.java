package io.sextant.io;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A file that appears whole or not at all. Bytes go to a hidden file beside it, which {@link
 * #commit} renames and {@link #close} otherwise removes. A pipe or a device is written directly.
 *
 * <p>A name that ends in {@code .gz}, {@code .bz2}, {@code .xz} or {@code .zst} is compressed.
 */
public final class OutputFile implements Closeable {
  private final Path target;
  private final @Nullable Path draft;
  private final OutputStream file;
  private final OutputStream stream;

  private OutputFile(String name, Path target, @Nullable Path draft, OutputStream file)
      throws IOException {
    this.target = target;
    this.draft = draft;
    this.file = file;
    this.stream = Compression.compress(name, file);
  }

  /** Starts a file. One that is already at {@code path} stays as it is until the commit. */
  public static OutputFile create(Path path) throws IOException {
    String name = path.toString();
    boolean exists = Files.exists(path);
    // A descriptor may lead to a file that the shell appends to.
    if (isDescriptor(path) || (exists && !Files.isRegularFile(path))) {
      return new OutputFile(
          name, path, null, Files.newOutputStream(path, StandardOpenOption.APPEND));
    }
    if (exists && !Files.isWritable(path)) {
      throw refusal(name, new AccessDeniedException(name));
    }
    Path target = exists ? path.toRealPath() : path;
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    Path draft = target.resolveSibling(".sextant-" + unique + ".part");
    draft.toFile().deleteOnExit(); // Ctrl-C skips close().
    OutputStream file;
    try {
      file = Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW);
    } catch (FileSystemException e) {
      throw refusal(name, e);
    }
    if (exists && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
      Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
    }
    return new OutputFile(name, target, draft, file);
  }

  /** Says whether {@code path} names a stream that is already open. */
  static boolean isDescriptor(Path path) {
    return path.toString().startsWith("/dev/std") || path.toString().startsWith("/dev/fd/");
  }

  /** Names the file that the caller asked for, not its draft, and always gives a reason. */
  private static FileSystemException refusal(String name, FileSystemException cause) {
    String reason =
        switch (cause) {
          case NoSuchFileException _ -> "its folder does not exist";
          case AccessDeniedException _ -> "permission denied";
          default -> cause.getReason();
        };
    return new FileSystemException(name, null, reason);
  }

  /** Returns the stream to write to. It is not buffered. */
  public OutputStream stream() {
    return stream;
  }

  /** Puts the finished file in its place. */
  public void commit() throws IOException {
    stream.close();
    if (draft != null) {
      try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
        written.force(false);
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  /** Discards the file unless it was committed. */
  @Override
  public void close() throws IOException {
    try {
      file.close();
    } finally {
      if (draft != null) {
        Files.deleteIfExists(draft);
      }
    }
  }
}
