package io.sextant.internal.storage.disk;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A hidden file that replaces a regular one atomically: {@link #commit} renames it, and {@link
 * #close} otherwise removes it. If the process is killed, the next draft in that folder removes it.
 */
public final class DraftFile implements Closeable {
  /** The drafts of release 0.1.0 have no process tag. */
  private static final Pattern NAME =
      Pattern.compile("\\.sextant-(?:(" + ProcessTag.PATTERN + ")-)?[0-9a-f]+\\.part");

  private static final Duration UNTAGGED_LIFETIME = Duration.ofDays(1);

  /** Writes go in pieces, since a channel copies each to a native buffer that it keeps. */
  private static final int PIECE_BYTES = 1 << 20;

  private final String name;
  private final Path target;
  private final Path draft;
  private @Nullable FileChannel channel;

  /** Names a draft for {@code file}, or for what that links to. Nothing is created yet. */
  public DraftFile(Path file) throws IOException {
    name = file.toString();
    boolean replaces = Files.exists(file);
    if (replaces && !Files.isWritable(file)) {
      throw describe(new AccessDeniedException(name));
    }
    target = replaces ? file.toRealPath() : file;
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    draft = target.resolveSibling(".sextant-" + ProcessTag.CURRENT + "-" + unique + ".part");
  }

  public Path path() {
    return draft;
  }

  /** Creates the draft. The stream is not buffered, and closing it leaves the draft open. */
  public OutputStream open() throws IOException {
    removeAbandoned(draft.toAbsolutePath().resolveSibling("."));
    FileChannel created;
    try {
      channel = created = FileAccess.create(draft, List.of(target));
    } catch (FileSystemException e) {
      throw describe(e);
    }
    tryLock(created);
    return new OutputStream() {
      @Override
      public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int from, int count) throws IOException {
        for (int at = from, end = from + count; at < end; ) {
          at += created.write(ByteBuffer.wrap(bytes, at, Math.min(end - at, PIECE_BYTES)));
        }
      }
    };
  }

  /** The lock shows that a draft is in use to containers and machines that cannot see our id. */
  private static @Nullable FileLock tryLock(FileChannel channel) {
    try {
      return channel.tryLock();
    } catch (IOException | OverlappingFileLockException _) {
      return null; // Where nothing can be locked, no draft counts as abandoned.
    }
  }

  private static void removeAbandoned(Path folder) {
    try (DirectoryStream<Path> drafts = Files.newDirectoryStream(folder, ".sextant-*.part")) {
      drafts.forEach(DraftFile::removeIfAbandoned);
    } catch (IOException | DirectoryIteratorException _) {
      // A folder that cannot be listed may still be written.
    }
  }

  private static void removeIfAbandoned(Path file) {
    Matcher parts = NAME.matcher(file.getFileName().toString());
    if (!parts.matches() || !Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    try {
      String tag = parts.group(1);
      Instant written = Files.getLastModifiedTime(file).toInstant();
      if (tag == null
          ? written.plus(UNTAGGED_LIFETIME).isBefore(Instant.now())
          : !ProcessTag.isRunning(tag)) {
        try (FileChannel other = FileChannel.open(file, StandardOpenOption.WRITE)) {
          if (tryLock(other) != null) {
            Files.delete(file);
          }
        }
      }
    } catch (IOException _) {
      // It is another user's, or another run has just removed it.
    }
  }

  /** Names the file that the caller asked for, not its draft, and always gives a reason. */
  private FileSystemException describe(FileSystemException cause) {
    String reason =
        switch (cause) {
          case NoSuchFileException _ -> "its folder does not exist";
          case AccessDeniedException _ -> "permission denied";
          default -> cause.getReason();
        };
    return new FileSystemException(name, null, reason);
  }

  /** Syncs the draft, and puts it in the file's place. */
  public void commit() throws IOException {
    try (FileChannel written = Objects.requireNonNull(channel)) {
      written.force(false);
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  /** Discards the draft unless it was committed. */
  @Override
  public void close() throws IOException {
    try (FileChannel _ = channel) {
      if (channel != null) {
        Files.deleteIfExists(draft);
      }
    }
  }
}
