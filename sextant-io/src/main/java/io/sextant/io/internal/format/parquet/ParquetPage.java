package io.sextant.io.internal.format.parquet;

import dev.hardwood.internal.encoding.RleBitPackingHybridEncoder;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.Statistics;
import io.sextant.io.ColumnType;
import io.sextant.io.Header;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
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

  /** The width of a decimal, which holds 38 digits. */
  static final int DECIMAL_BYTES = 16;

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
  private int bits;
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

  /** Adds what {@link ColumnType#parse} gave for a type with this scale. */
  void value(Object value, int scale) {
    switch (value) {
      case Double number -> number(number);
      case BigDecimal number -> decimal(number.setScale(scale).unscaledValue().toByteArray());
      case Number whole -> integer(whole.longValue());
      case LocalDateTime time -> value(time.toInstant(ZoneOffset.UTC), scale);
      case Instant time ->
          integer(
              BigDecimal.valueOf(time.getEpochSecond())
                  .add(BigDecimal.valueOf(time.getNano(), 9))
                  .setScale(scale, RoundingMode.FLOOR)
                  .unscaledValue()
                  .longValueExact());
      case LocalDate day -> {
        makeRoom(Integer.BYTES);
        INTS.set(values, size, (int) day.toEpochDay());
        size += Integer.BYTES;
      }
      default -> bit((Boolean) value);
    }
  }

  private void decimal(byte[] bigEndian) {
    makeRoom(DECIMAL_BYTES);
    int start = size + DECIMAL_BYTES - bigEndian.length;
    Arrays.fill(values, size, start, (byte) (bigEndian[0] >> 7));
    System.arraycopy(bigEndian, 0, values, start, bigEndian.length);
    size += DECIMAL_BYTES;
  }

  private void bit(boolean set) {
    if (bits % Byte.SIZE == 0) {
      makeRoom(1);
      values[size++] = 0;
    }
    values[size - 1] |= (byte) ((set ? 1 : 0) << (bits++ % Byte.SIZE));
  }

  void integer(long value) {
    add(value, value);
  }

  void number(double value) {
    long stored = Double.doubleToLongBits(value);
    add(stored, sortable(stored));
  }

  private void add(long stored, long order) {
    makeRoom(Long.BYTES);
    LONGS.set(values, size, stored);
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
    bits = 0;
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
    boolean known = least <= greatest && type != Header.Type.UNSIGNED;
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
