package io.sextant.internal.storage;

import io.sextant.internal.run.Workers;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.nio.MappedByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A run of little-endian bytes outside the heap, written once and then only read. Whatever an index
 * keeps for each row lies in columns, and is read through this type alone, so the same code serves
 * allocated memory and a mapped file. All positions count bytes.
 *
 * <p>Every read of a saved column first checks the {@link Blocks} that it touches, and throws an
 * {@link java.io.UncheckedIOException} if one is damaged.
 *
 * <p>Columns never wrap Java arrays: a second kind of segment would slow every compiled read.
 */
public final class Column {
  /** The byte order of every column, on every machine. */
  public static final ByteOrder ORDER = ByteOrder.LITTLE_ENDIAN;

  static final int CACHE_LINE = 64;
  private static final ValueLayout.OfShort SHORT =
      ValueLayout.JAVA_SHORT_UNALIGNED.withOrder(ORDER);
  private static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT_UNALIGNED.withOrder(ORDER);
  private static final ValueLayout.OfLong LONG = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ORDER);
  private static final ValueLayout.OfFloat FLOAT =
      ValueLayout.JAVA_FLOAT_UNALIGNED.withOrder(ORDER);
  private static final ValueLayout.OfDouble DOUBLE =
      ValueLayout.JAVA_DOUBLE_UNALIGNED.withOrder(ORDER);

  private final MemorySegment segment;

  /**
   * The first 2 GB again, for single values. A segment reads those through dozens of nested calls,
   * which are slow until compiled, and then take most of the JIT's time. This class has one
   * implementation, unlike ByteBuffer, so both compilers inline it.
   */
  private final MappedByteBuffer head;

  /** A value that starts before this byte lies in the head. */
  private final int headEnd;

  private final @Nullable Blocks blocks;

  /** Which blocks have passed, or null if all have. A stale value only repeats a check. */
  private boolean @Nullable [] sound;

  Column(MemorySegment segment, @Nullable Blocks blocks) {
    this.segment = segment;
    head = viewFrom(0);
    headEnd = head.limit() - Long.BYTES;
    this.blocks = blocks;
    sound = blocks == null ? null : blocks.sound;
  }

  private MappedByteBuffer viewFrom(long at) {
    long count = Math.min(segment.byteSize() - at, Integer.MAX_VALUE - Long.BYTES);
    return (MappedByteBuffer) segment.asSlice(at, count).asByteBuffer().order(ORDER);
  }

  /** Returns zeroed memory, with a spare cache line so that a wide read may pass the last value. */
  public static Column allocate(long bytes) {
    return new Column(Arena.ofAuto().allocate(bytes + CACHE_LINE, CACHE_LINE), null);
  }

  public long bytes() {
    return segment.byteSize();
  }

  /**
   * Returns a range for vector loads, which may start at any of its {@code count} bytes. Nothing
   * unchecked lies in it. Take it in the method that loads, where the JIT does not allocate it.
   */
  public MemorySegment slice(long at, long count) {
    check(at, count);
    return segment.asSlice(at, Math.min(count + CACHE_LINE - 1, segment.byteSize() - at));
  }

  /**
   * Serves a kernel that walks many ranges in step, and so can afford no slice of each. It returns
   * the whole column, in which loads may start only at the {@code count} bytes from each {@code
   * starts[i] + offset}.
   */
  public MemorySegment gather(long[] starts, int used, long offset, long count) {
    boolean[] passed = sound;
    if (passed != null && !Blocks.allIn(passed, starts, used, offset, count)) {
      for (int i = 0; i < used; i++) {
        check(starts[i] + offset, count);
      }
    }
    return segment;
  }

  /** As the other {@code gather}, for one range that is too short to repay a slice. */
  public MemorySegment gather(long at, long count) {
    check(at, count);
    return segment;
  }

  /** As the other {@code gather}, to read the 64 bytes at each {@code offset + 64 * lines[i]}. */
  public MemorySegment gather(long offset, int[] lines, int from, int to) {
    boolean[] passed = sound;
    if (passed != null && !Blocks.allIn(passed, offset, lines, from, to)) {
      for (int i = from; i < to; i++) {
        check(offset + (long) lines[i] * CACHE_LINE);
      }
    }
    return segment;
  }

  /** Checks the cache line's worth of bytes from {@code at} on. */
  private void check(long at) {
    boolean[] passed = sound;
    if (passed != null && !passed[(int) (at >>> Blocks.SHIFT)]) {
      checkSlowly(at, 0);
    }
  }

  /**
   * This is inlined by hand, since a helper would stay a call wherever saved columns are the rarer.
   */
  private void check(long at, long count) {
    boolean[] passed = sound;
    if (passed != null
        && (count > Blocks.BYTES
            || !passed[(int) (at >>> Blocks.SHIFT)]
            || !passed[(int) ((at + count) >>> Blocks.SHIFT)])) {
      checkSlowly(at, count);
    }
  }

  private void checkSlowly(long at, long count) {
    if (blocks != null && blocks.check(at, count)) {
      sound = null;
    }
  }

  public byte getByte(long at) {
    check(at);
    return (byte) touch(at);
  }

  public short getShort(long at) {
    check(at);
    return at < headEnd ? head.getShort((int) at) : viewFrom(at).getShort();
  }

  public int getInt(long at) {
    check(at);
    return at < headEnd ? head.getInt((int) at) : viewFrom(at).getInt();
  }

  public long getLong(long at) {
    check(at);
    return at < headEnd ? head.getLong((int) at) : viewFrom(at).getLong();
  }

  public float getFloat(long at) {
    check(at);
    return at < headEnd ? head.getFloat((int) at) : viewFrom(at).getFloat();
  }

  public double getDouble(long at) {
    check(at);
    return at < headEnd ? head.getDouble((int) at) : viewFrom(at).getDouble();
  }

  public void setInt(long at, int value) {
    if (at < headEnd) {
      head.putInt((int) at, value);
    } else {
      viewFrom(at).putInt(value);
    }
  }

  public void setLong(long at, long value) {
    if (at < headEnd) {
      head.putLong((int) at, value);
    } else {
      viewFrom(at).putLong(value);
    }
  }

  public void read(long at, byte[] out, int count) {
    check(at, count);
    MemorySegment.copy(segment, ValueLayout.JAVA_BYTE, at, out, 0, count);
  }

  public void read(long at, short[] out, int count) {
    check(at, (long) count * Short.BYTES);
    MemorySegment.copy(segment, SHORT, at, out, 0, count);
  }

  public void read(long at, int[] out, int to, int count) {
    check(at, (long) count * Integer.BYTES);
    MemorySegment.copy(segment, INT, at, out, to, count);
  }

  public void read(long at, long[] out, int count) {
    check(at, (long) count * Long.BYTES);
    MemorySegment.copy(segment, LONG, at, out, 0, count);
  }

  public void read(long at, float[] out, int count) {
    check(at, (long) count * Float.BYTES);
    MemorySegment.copy(segment, FLOAT, at, out, 0, count);
  }

  public void read(long at, double[] out, int count) {
    check(at, (long) count * Double.BYTES);
    MemorySegment.copy(segment, DOUBLE, at, out, 0, count);
  }

  /** Reads the float at {@code offset} in each of the first {@code count} listed cache lines. */
  public void read(long offset, int[] lines, float[] out, int count) {
    MemorySegment checked = gather(offset, lines, 0, count);
    for (int i = 0; i < count; i++) {
      out[i] = checked.get(FLOAT, offset + (long) lines[i] * CACHE_LINE);
    }
  }

  public void write(long at, byte[] values, int from, int count) {
    MemorySegment.copy(values, from, segment, ValueLayout.JAVA_BYTE, at, count);
  }

  public void write(long at, short[] values, int from, int count) {
    MemorySegment.copy(values, from, segment, SHORT, at, count);
  }

  public void write(long at, int[] values, int from, int count) {
    MemorySegment.copy(values, from, segment, INT, at, count);
  }

  public void write(long at, long[] values, int from, int count) {
    MemorySegment.copy(values, from, segment, LONG, at, count);
  }

  public void write(long at, float[] values, int from, int count) {
    MemorySegment.copy(values, from, segment, FLOAT, at, count);
  }

  public void write(long at, double[] values, int from, int count) {
    MemorySegment.copy(values, from, segment, DOUBLE, at, count);
  }

  public void write(long at, Column source, long sourceAt, long count) {
    source.check(sourceAt, count);
    MemorySegment.copy(source.segment, sourceAt, segment, at, count);
  }

  /** Returns a copy of the given rows, in the given order, for rows of {@code rowBytes} each. */
  public Column select(int[] rows, long rowBytes, Workers workers) {
    Column selected = allocate(rows.length * rowBytes);
    boolean fewInts = rowBytes <= CACHE_LINE / 2 && rowBytes % Integer.BYTES == 0;
    workers.split(
        rows.length,
        (from, to) -> {
          for (int i = from; i < to; i++) {
            if (fewInts) {
              selected.copyInts(i * rowBytes, this, rows[i] * rowBytes, (int) rowBytes);
            } else {
              selected.write(i * rowBytes, this, rows[i] * rowBytes, rowBytes);
            }
          }
        });
    return selected;
  }

  /** For a few bytes, this takes less time to run and to compile than a bulk copy. */
  private void copyInts(long at, Column source, long sourceAt, int bytes) {
    for (int i = 0; i < bytes; i += Integer.BYTES) {
      setInt(at + i, source.getInt(sourceAt + i));
    }
  }

  /**
   * Reads a byte, since Java has no prefetch. Keep the result, but it is unchecked and means
   * nothing.
   */
  public int touch(long at) {
    return at < headEnd ? head.get((int) at) : viewFrom(at).get();
  }

  /** Touches each cache line in a range. */
  public int touch(long at, long count) {
    int sum = 0;
    for (long i = 0; i < count; i += CACHE_LINE) {
      sum += touch(at + i);
    }
    return sum;
  }

  /** Returns whether the {@code count} bytes at the two positions are the same. */
  public boolean same(long at, long otherAt, long count) {
    long differences = 0;
    for (long i = 0; i < count && differences == 0; i += Long.BYTES) {
      long beyond = Math.max(0, i + Long.BYTES - count);
      differences = (getLong(at + i) ^ getLong(otherAt + i)) << (beyond * Byte.SIZE);
    }
    return differences == 0;
  }

  /** Returns a well-mixed hash of the {@code count} bytes at {@code at}. */
  public long hash(long at, long count) {
    long hash = mix(count);
    long i = 0;
    for (; i + Long.BYTES <= count; i += Long.BYTES) {
      hash = mix(hash ^ getLong(at + i));
    }
    long tailMask = (1L << ((count - i) * Byte.SIZE)) - 1;
    return mix(mix(hash ^ (getLong(at + i) & tailMask)));
  }

  private static long mix(long value) {
    long product = value * 0x9E3779B97F4A7C15L;
    return product ^ (product >>> 29);
  }
}
