package io.sextant.internal.storage;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.sextant.internal.storage.disk.Disk;
import io.sextant.internal.storage.disk.Uninterruptible;
import io.sextant.storage.IndexException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.zip.CRC32;

/**
 * One file of a saved index, written once and then mapped.
 *
 * <p>There is nothing to close. The mapping lasts until the collector finds none of its columns in
 * use, so no search can read unmapped memory, even after the file is deleted.
 */
public final class IndexFile {
  /** Tells a file from others, so that whoever lists it can notice that it was replaced. */
  public record Stamp(long length, int fingerprint) {}

  /** Smaller files are copied, since a process may hold only so many mappings. */
  public static final int FEWEST_MAPPED_BYTES = 1 << 16;

  private final Path path;
  private final MemorySegment contents;
  private final Stamp stamp;
  private final long columnsEnd;
  private final byte[] values;
  private final Map<Long, Column> columns = new HashMap<>();

  private IndexFile(Path path, String kind, MemorySegment contents) throws IndexException {
    this.path = path;
    this.contents = contents;
    long length = contents.byteSize();
    byte[] start = contents.asSlice(0, Math.min(length, FileHeader.BYTES)).toArray(JAVA_BYTE);
    FileHeader header = FileHeader.parse(path, start);
    if (!header.kind().equals(kind)) {
      throw Refusals.corrupt(path, "another of its files has taken this one's place");
    }
    if (header.length() != length) {
      throw Refusals.corrupt(
          path, "the file has " + length + " bytes, and should have " + header.length());
    }
    long valuesEnd = length - Integer.BYTES;
    columnsEnd = valuesEnd - header.valueBytes();
    if (columnsEnd < FileHeader.BYTES || columnsEnd > valuesEnd) {
      throw Refusals.corrupt(path, "its values lie outside the file");
    }
    values = contents.asSlice(columnsEnd, header.valueBytes()).toArray(JAVA_BYTE);
    if (ObjectBytes.checksum(values, values.length) != header.valuesChecksum()) {
      throw Refusals.corrupt(path, "its values fail their checksum");
    }
    stamp = new Stamp(length, new Column(contents, null).getInt(valuesEnd));
  }

  /**
   * Writes and syncs a file, but not its folder. A failure may leave part of the file behind.
   *
   * @param kind four ASCII letters that say what the file is for
   * @param contents may throw an {@link UncheckedIOException}, which is unwrapped
   */
  public static Stamp write(Disk disk, Path path, String kind, Consumer<Saver> contents)
      throws IOException {
    try {
      Saver saver = new Saver();
      contents.accept(saver);
      try (Disk.Output output = disk.create(path)) {
        return new IndexFileWriter(output, kind, saver).write();
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /** Maps a file, and checks all but its columns. A missing one is a NoSuchFileException. */
  public static IndexFile open(Path path, String kind) throws IOException {
    return Uninterruptible.call(() -> {
      try (FileChannel channel = FileChannel.open(path)) {
        long length = channel.size();
        return new IndexFile(
            path,
            kind,
            length < FEWEST_MAPPED_BYTES
                ? copy(channel, length)
                : channel.map(FileChannel.MapMode.READ_ONLY, 0, length, Arena.ofAuto()));
      }
    });
  }

  /**
   * Returns whether a file starts as one of this format does, however early it is cut short. It
   * maps nothing, since a mapping would hold the disk space of a file that is then deleted.
   */
  public static boolean startsAsIndexFile(Path path) {
    try (InputStream in = Files.newInputStream(path)) {
      FileHeader.parse(path, in.readNBytes(FileHeader.BYTES));
      return true;
    } catch (IOException refusal) {
      return refusal instanceof IndexException known
          && known.problem() == IndexException.Problem.CORRUPT;
    }
  }

  /** Returns whether the file that {@link #write} stamped is still there, without mapping it. */
  public static boolean hasStamp(Path path, Stamp stamp) throws IOException {
    try (FileChannel channel = FileChannel.open(path)) {
      ByteBuffer end = ByteBuffer.allocate(Integer.BYTES).order(Column.ORDER);
      channel.read(end, stamp.length - Integer.BYTES);
      return channel.size() == stamp.length && end.getInt(0) == stamp.fingerprint;
    } catch (NoSuchFileException _) {
      return false;
    }
  }

  /**
   * Unmaps the files that no search uses, so that deleting them frees their space. Only the
   * collector knows which those are, and it unmaps them on a thread of its own.
   */
  public static void unmapUnused() {
    System.gc();
    try {
      Thread.sleep(100);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  /** Opens a file that must be the very one for which {@link #write} returned {@code stamp}. */
  public static IndexFile open(Path path, String kind, Stamp stamp) throws IOException {
    IndexFile file = open(path, kind);
    if (file.stamp.length != stamp.length || file.stamp.fingerprint != stamp.fingerprint) {
      throw Refusals.corrupt(path, "the file is not the one that was committed");
    }
    return file;
  }

  private static MemorySegment copy(FileChannel channel, long length) throws IOException {
    MemorySegment copy = Arena.ofAuto().allocate(length, Column.CACHE_LINE);
    ByteBuffer buffer = copy.asByteBuffer();
    boolean more = true;
    while (more && buffer.hasRemaining()) {
      more = channel.read(buffer) >= 0;
    }
    return copy.asSlice(0, buffer.position()).asReadOnly();
  }

  Path path() {
    return path;
  }

  public Stamp stamp() {
    return stamp;
  }

  /** Gives {@code reader} the values from their start, and unwraps an unchecked refusal. */
  public <T> T read(Function<Loader, T> reader) throws IOException {
    try {
      return reader.apply(new Loader(this, ByteBuffer.wrap(values).order(Column.ORDER)));
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (IndexOutOfBoundsException
        | NegativeArraySizeException
        | IllegalArgumentException
        | ClassCastException e) {
      // Readers check what sizes an array. Values that are each in range may still contradict.
      IndexException refusal = Refusals.corrupt(path, "its parts do not fit together");
      refusal.initCause(e);
      throw refusal;
    }
  }

  /** Checks every byte, whether or not it has been checked before. */
  public void verify() throws IndexException {
    CRC32 fingerprint = new CRC32();
    byte[] buffer = new byte[Blocks.BYTES];
    long end = stamp.length - Integer.BYTES;
    for (long at = 0; at < end; at += buffer.length) {
      int count = (int) Math.min(buffer.length, end - at);
      MemorySegment.copy(contents, JAVA_BYTE, at, buffer, 0, count);
      fingerprint.update(buffer, 0, count);
    }
    if ((int) fingerprint.getValue() != stamp.fingerprint) {
      throw Refusals.corrupt(path, "the file fails its checksum");
    }
  }

  synchronized Column column(long position, long bytes) {
    if (position < FileHeader.BYTES
        || bytes < Column.CACHE_LINE
        || bytes > columnsEnd
        || Blocks.storedBytes(bytes) > columnsEnd - position) {
      throw Refusals.unchecked(Refusals.corrupt(path, "a column lies outside the file"));
    }
    Column column = columns.get(position);
    if (column == null) {
      column = new Column(view(position, bytes), new Blocks(path, contents, position, bytes));
      columns.put(position, column);
    }
    return column;
  }

  /**
   * Returns a slice of the same class as allocated memory, so that compiled reads meet only one.
   * The segment of a buffer of longs forgets that it is mapped, yet keeps the mapping alive. No
   * buffer holds 2 GB, so a larger column stays a mapped segment.
   */
  private MemorySegment view(long position, long bytes) {
    MemorySegment lines = contents.asSlice(position, Blocks.padded(bytes));
    if (lines.byteSize() <= Integer.MAX_VALUE - Column.CACHE_LINE) {
      lines = MemorySegment.ofBuffer(lines.asByteBuffer().asLongBuffer());
    }
    return lines.asSlice(0, bytes);
  }
}
