package io.sextant.io.internal.format.parquet;

import dev.hardwood.internal.encoding.RleBitPackingHybridEncoder;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.Statistics;
import io.sextant.io.Header;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.xerial.snappy.Snappy;

/** One column's cells in the plain encoding, which become a compressed page. */
final class ParquetPage {
  static final CompressionCodec CODEC = CompressionCodec.SNAPPY;

  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private static final int EIGHT_DIGITS = 100_000_000;
  private static final long ZEROS = 0x3030303030303030L;

  /**
   * A finished page.
   *
   * @param least the least number, as a long that sorts as the numbers do; above {@code greatest}
   *     if there is none
   */
  record Packed(Pages.Stored stored, int nulls, long least, long greatest) {}

  final Header.Type type;
  private final BitSet nulls = new BitSet(0);
  private byte[] values = new byte[64];
  private byte[] compressed = {};
  private int size;
  private long least = Long.MAX_VALUE;
  private long greatest = Long.MIN_VALUE;

  ParquetPage(Header.Type type) {
    this.type = type;
  }

  private void makeRoom(int more) {
    if (more > values.length - size) {
      values = Arrays.copyOf(values, Math.max(Math.addExact(size, more), 2 * size));
    }
  }

  void text(byte[] utf8) {
    makeRoom(Integer.BYTES + utf8.length);
    INTS.set(values, size, utf8.length);
    System.arraycopy(utf8, 0, values, size + Integer.BYTES, utf8.length);
    size += Integer.BYTES + utf8.length;
  }

  void digits(long number) {
    if (number < 0 || number >= EIGHT_DIGITS) {
      text(Long.toString(number).getBytes(StandardCharsets.UTF_8));
      return;
    }
    // The lanes of a long are divided at once: by 10,000, by 100 and by 10, first digit lowest.
    long fours = (number / 10_000) | ((number % 10_000) << 32);
    long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
    long twos = hundreds | ((fours - 100 * hundreds) << 16);
    long tens = ((twos * 103) >>> 10) & 0x000F000F000F000FL;
    long ones = tens | ((twos - 10 * tens) << 8);
    int zeros = Math.min(7, Long.numberOfTrailingZeros(ones) / Byte.SIZE);
    makeRoom(Integer.BYTES + Long.BYTES);
    INTS.set(values, size, Long.BYTES - zeros);
    LONGS.set(values, size + Integer.BYTES, (ones + ZEROS) >>> (zeros * Byte.SIZE));
    size += Integer.BYTES + Long.BYTES - zeros;
  }

  void integer(long value) {
    add(value, value);
  }

  void number(double value) {
    long bits = Double.doubleToLongBits(value);
    add(bits, sortable(bits));
  }

  private void add(long bits, long order) {
    makeRoom(Long.BYTES);
    LONGS.set(values, size, bits);
    size += Long.BYTES;
    least = Math.min(least, order);
    greatest = Math.max(greatest, order);
  }

  /** Maps a double's bits to a long that sorts as it does, and back. */
  private static long sortable(long bits) {
    return bits ^ ((bits >> 63) >>> 1);
  }

  void empty(int row) {
    nulls.set(row);
  }

  /** Returns the page of so many rows, and starts another. */
  Packed finish(int rows) throws IOException {
    byte[] levels = nulls.isEmpty() ? allPresent(rows) : levels(rows);
    int start = Integer.BYTES + levels.length;
    makeRoom(start);
    System.arraycopy(values, 0, values, start, size);
    INTS.set(values, 0, levels.length);
    System.arraycopy(levels, 0, values, Integer.BYTES, levels.length);
    Pages.Stored page = compress(start + size, rows);
    Packed packed = new Packed(page, nulls.cardinality(), least, greatest);
    nulls.clear();
    size = 0;
    least = Long.MAX_VALUE;
    greatest = Long.MIN_VALUE;
    return packed;
  }

  /** Hardwood's compressor would allocate two more arrays for each page. */
  private Pages.Stored compress(int length, int rows) throws IOException {
    if (compressed.length < Snappy.maxCompressedLength(length)) {
      compressed = new byte[Snappy.maxCompressedLength(values.length)];
    }
    int packed = Snappy.compress(values, 0, length, compressed, 0);
    return Pages.withHeader(compressed, packed, length, rows, Pages.Kind.PLAIN);
  }

  private byte[] levels(int rows) {
    RleBitPackingHybridEncoder present = new RleBitPackingHybridEncoder(1);
    for (int row = 0; row < rows; row++) {
      present.writeInt(nulls.get(row) ? 0 : 1);
    }
    return present.toByteArray();
  }

  /** Returns one run of ones: twice its length as a varint, and then the value. */
  private static byte[] allPresent(int rows) {
    ByteArrayOutputStream run = new ByteArrayOutputStream();
    for (long rest = 2L * rows; rest > 0; rest >>>= 7) {
      run.write((int) (rest & 0x7F) | (rest > 0x7F ? 0x80 : 0));
    }
    run.write(1);
    return run.toByteArray();
  }

  /** Returns the number of empty cells in some pages, and the range of their numbers. */
  static Statistics statistics(Header.Type type, List<Packed> pages) {
    long nulls = 0;
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (Packed page : pages) {
      nulls += page.nulls;
      least = Math.min(least, page.least);
      greatest = Math.max(greatest, page.greatest);
    }
    boolean known = least <= greatest;
    if (type == Header.Type.NUMBER) {
      // The format asks for a range that holds both zeros or neither, and has no NaN at an end.
      least = sortable(least == 0 ? -1 : least);
      greatest = sortable(greatest == -1 ? 0 : greatest);
      known &= !Double.isNaN(Double.longBitsToDouble(greatest));
    }
    return new Statistics(
        known ? bytes(least) : null, known ? bytes(greatest) : null, nulls, null, false);
  }

  private static byte[] bytes(long bits) {
    byte[] bytes = new byte[Long.BYTES];
    LONGS.set(bytes, 0, bits);
    return bytes;
  }
}
