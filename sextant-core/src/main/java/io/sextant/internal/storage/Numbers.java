package io.sextant.internal.storage;

import io.sextant.internal.run.Workers;
import io.sextant.run.Execution;
import java.util.Arrays;

/**
 * A column of whole numbers from 0 up, each in as few bytes as the largest needs.
 *
 * @param width the bytes of one number
 * @param mask the bits of one number
 */
public record Numbers(Column column, int width, long mask) {
  /** Returns room for {@code count} numbers of at most {@code largest}, all 0 until written. */
  public static Numbers allocate(long count, long largest) {
    int width =
        Math.max(1, Math.ceilDiv(Long.SIZE - Long.numberOfLeadingZeros(largest), Byte.SIZE));
    return new Numbers(Column.allocate(count * width), width, maskOf(width));
  }

  static long maskOf(int width) {
    return -1L >>> (Long.SIZE - width * Byte.SIZE);
  }

  /** Packs {@code values} on the calling thread. */
  public static Numbers of(int[] values) {
    Workers caller = new Workers(Execution.defaults()).parallelIf(false);
    return of(values, Arrays.stream(values).max().orElse(0), caller);
  }

  /** Packs {@code values}, which are at most {@code largest}. */
  public static Numbers of(int[] values, long largest, Workers workers) {
    Numbers numbers = allocate(values.length, largest);
    workers.split(
        values.length,
        (from, to) -> {
          Writer writer = new Writer(numbers, from);
          for (int i = from; i < to; i++) {
            writer.add(values[i]);
          }
          writer.finish();
        });
    return numbers;
  }

  public long get(long index) {
    return column.getLong(index * width) & mask;
  }

  /** Reads two numbers that fit an int at once, and returns the second above the first. */
  public long getWithNext(long index) {
    long both = column.getLong(index * width);
    return (both & mask) | ((both >>> (width * Byte.SIZE)) & mask) << Integer.SIZE;
  }

  /** Copies {@code count} numbers that fit an int to the start of {@code out}. */
  public void read(long index, int count, int[] out) {
    if (width == Short.BYTES) {
      readShorts(index, count, out);
      return;
    } else if (width > 1) {
      for (int i = 0; i < count; i++) {
        out[i] = (int) get(index + i);
      }
      return;
    }
    for (int from = 0; from < count; from += Long.BYTES) {
      long eight = column.getLong(index + from);
      for (int i = from; i < Math.min(count, from + Long.BYTES); i++, eight >>>= Byte.SIZE) {
        out[i] = (int) eight & 0xFF;
      }
    }
  }

  private void readShorts(long index, int count, int[] out) {
    int i = 0;
    for (; i + 4 <= count; i += 4) {
      long four = column.getLong((index + i) * Short.BYTES);
      out[i] = (char) four;
      out[i + 1] = (char) (four >>> Short.SIZE);
      out[i + 2] = (char) (four >>> (2 * Short.SIZE));
      out[i + 3] = (char) (four >>> (3 * Short.SIZE));
    }
    for (; i < count; i++) {
      out[i] = (int) get(index + i);
    }
  }

  public long bytes() {
    return column.bytes();
  }

  /** Fills a column from some place on. It gathers in an array, which is quick before the JIT. */
  public static final class Writer {
    private static final int BUFFERED_NUMBERS = 1024;

    private final Numbers numbers;
    private final int width;
    private final byte[] buffer;
    private int buffered;
    private long written;

    /** Makes room for {@code count} numbers of at most {@code largest}. */
    public Writer(long count, long largest) {
      this(allocate(count, largest), 0);
    }

    /** Writes from {@code index} on. Writers of separate ranges may work at once. */
    public Writer(Numbers numbers, long index) {
      this.numbers = numbers;
      width = numbers.width;
      written = index * width;
      buffer = new byte[BUFFERED_NUMBERS * width];
    }

    public void add(long value) {
      if (buffered == buffer.length) {
        flush();
      }
      for (int i = 0; i < width; i++) {
        buffer[buffered++] = (byte) (value >>> (i * Byte.SIZE));
      }
    }

    /** Adds the first {@code count} values. */
    public void addAll(int[] values, int count) {
      if (width > 1 || buffered + count > buffer.length) {
        for (int i = 0; i < count; i++) {
          add(values[i]);
        }
        return;
      }
      for (int i = 0; i < count; i++) {
        buffer[buffered + i] = (byte) values[i];
      }
      buffered += count;
    }

    public Numbers finish() {
      flush();
      return numbers;
    }

    private void flush() {
      numbers.column.write(written, buffer, 0, buffered);
      written += buffered;
      buffered = 0;
    }
  }
}
