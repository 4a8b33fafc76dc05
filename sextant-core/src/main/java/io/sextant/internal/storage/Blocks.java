package io.sextant.internal.storage;

import static io.sextant.internal.storage.Column.CACHE_LINE;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.nio.file.Path;

/**
 * The blocks of a saved column, and which of them have passed their checksums. A checksum covers a
 * block and the cache line after it, so a read of one value need only ask about its first byte.
 */
final class Blocks {
  static final int SHIFT = 14;
  static final int BYTES = 1 << SHIFT;
  static final int COVERED_BYTES = BYTES + CACHE_LINE;

  /** Checksums are taken of copies: the JVM survives a copy from a file that has shrunk. */
  private static final ThreadLocal<byte[]> COPY =
      ThreadLocal.withInitial(() -> new byte[COVERED_BYTES]);

  private final Path file;
  private final long position;
  private final MemorySegment data;
  private final Column checksums;

  /** Read without a lock: an entry only ever turns true, and the bytes never change. */
  final boolean[] sound;

  private int left;

  /** Takes the {@code bytes} at {@code position} in a file, and the checksums after them. */
  Blocks(Path file, MemorySegment contents, long position, long bytes) {
    this.file = file;
    this.position = position;
    data = contents.asSlice(position, bytes);
    checksums = new Column(contents.asSlice(position + padded(bytes)), null);
    left = count(bytes);
    // A range may end where the column does, and that may be the start of no block.
    sound = new boolean[left + 1];
    sound[left] = true;
  }

  static int count(long bytes) {
    return Math.toIntExact(Math.ceilDiv(bytes, BYTES));
  }

  /** Returns the bytes that a column takes in a file, with its checksums. */
  static long storedBytes(long bytes) {
    return padded(bytes) + padded(Math.ceilDiv(bytes, BYTES) * Integer.BYTES);
  }

  static long padded(long bytes) {
    return (bytes + CACHE_LINE - 1) & -CACHE_LINE;
  }

  // These two serve Column.gather. A loop with no call in it compiles to far less.

  static boolean allIn(boolean[] sound, long[] starts, int used, long offset, long count) {
    boolean all = true;
    for (int i = 0; i < used; i++) {
      long at = starts[i] + offset;
      int last = (int) ((at + count) >>> SHIFT);
      all &= sound[last];
      for (int block = (int) (at >>> SHIFT); block < last; block++) {
        all &= sound[block];
      }
    }
    return all;
  }

  static boolean allIn(boolean[] sound, long offset, int[] lines, int from, int to) {
    boolean all = true;
    for (int i = from; i < to; i++) {
      all &= sound[(int) ((offset + (long) lines[i] * CACHE_LINE) >>> SHIFT)];
    }
    return all;
  }

  /** Checks the {@code count} bytes at {@code at}, and returns whether all blocks have passed. */
  boolean check(long at, long count) {
    boolean complete = false;
    long last = (at + count) >>> SHIFT;
    for (int block = (int) (at >>> SHIFT); block <= last; block++) {
      if (!sound[block]) {
        compare(block);
        complete |= pass(block);
      }
    }
    return complete;
  }

  private void compare(int block) {
    long start = (long) block * BYTES;
    int count = (int) Math.min(COVERED_BYTES, data.byteSize() - start);
    byte[] copy = COPY.get();
    MemorySegment.copy(data, JAVA_BYTE, start, copy, 0, count);
    if (ObjectBytes.checksum(copy, count) != checksums.getInt((long) block * Integer.BYTES)) {
      String how = "the block at byte " + (position + start) + " fails its checksum";
      throw Refusals.unchecked(Refusals.corrupt(file, how));
    }
  }

  private synchronized boolean pass(int block) {
    if (!sound[block]) {
      sound[block] = true;
      left--;
    }
    return left == 0;
  }
}
