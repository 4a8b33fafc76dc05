package io.sextant.internal.storage;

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
 * A hidden file beside a regular one, which replaces that whole or not at all: {@link #commit}
 * renames it, and {@link #close} otherwise removes it.
 */
public final class DraftFile implements Closeable {
  private final String name;
  private final boolean replaces;
  private final Path target;
  private final Path draft;
  private @Nullable OutputStream stream;

  /** Names a draft for {@code file}, or for what that links to. Nothing is created yet. */
  public DraftFile(Path file) throws IOException {
    name = file.toString();
    replaces = Files.exists(file);
    if (replaces && !Files.isWritable(file)) {
      throw refusal(new AccessDeniedException(name));
    }
    target = replaces ? file.toRealPath() : file;
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    draft = target.resolveSibling(".sextant-" + unique + ".part");
  }

  /** Returns where the draft lies. */
  public Path path() {
    return draft;
  }

  /** Creates the draft. The stream is not buffered. */
  public OutputStream open() throws IOException {
    try {
      stream = Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW);
    } catch (FileSystemException e) {
      throw refusal(e);
    }
    // A private file must stay private.
    if (replaces && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
      Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
    }
    return stream;
  }

  /** Names the file that the caller asked for, not its draft, and always gives a reason. */
  private FileSystemException refusal(FileSystemException cause) {
    String reason =
        switch (cause) {
          case NoSuchFileException _ -> "its folder does not exist";
          case AccessDeniedException _ -> "permission denied";
          default -> cause.getReason();
        };
    return new FileSystemException(name, null, reason);
  }

  /** Puts the draft, whose stream must be closed, in the file's place. */
  public void commit() throws IOException {
    try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
      written.force(false);
    }
    Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Discards the draft unless it was committed. */
  @Override
  public void close() throws IOException {
    if (stream != null) {
      try {
        stream.close();
      } finally {
        Files.deleteIfExists(draft);
      }
    }
  }
}
