package io.sextant.io.internal.record;

import io.sextant.metric.Bits;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import org.jspecify.annotations.Nullable;

/**
 * Makes a bit string of each row of booleans or whole numbers. The first item is the highest, as in
 * NumPy's {@code packbits}, so that booleans, packed bytes and their hex digits give the same bits.
 *
 * @param itemBits 1 for items that are 0 or 1, and otherwise the size of an integer
 * @param lowestFirst whether the first item holds bit 0 instead, as in FPS
 */
public record BitPacker(int itemBits, boolean lowestFirst) {
  /** The number of rows that show what a file's items are. */
  public static final int SAMPLE_ROWS = 100;

  /** No postcode, telephone number or card number is this large. */
  private static final long LEAST_HASH = 1L << 53;

  private static final long LOWEST_OF_BYTES = 0x0101010101010101L;

  /**
   * Returns the packer for rows like those of {@code sample}, or null if they are not bits. Unless
   * the options ask for bits, the rows might also be sets, or codes to compare as text.
   */
  public static @Nullable BitPacker of(
      String file, List<long[]> sample, IntegerType type, ReadOptions options) {
    Content content = options.content;
    LongSummaryStatistics items = sample.stream().flatMapToLong(Arrays::stream).summaryStatistics();
    boolean several = sample.stream().anyMatch(row -> row.length > 1);
    boolean flags = several && items.getMin() >= 0 && items.getMax() <= 1;
    boolean bytes = several && items.getMin() >= Byte.MIN_VALUE && items.getMax() < 1 << Byte.SIZE;
    int bits;
    if (type.equals(IntegerType.BOOLEAN)
        || (flags && (content != Content.INTEGERS || type.bits() < 0))) {
      bits = 1;
    } else if (type.equals(IntegerType.NONE)) {
      return null;
    } else {
      bits = type.bits() > 0 ? type.bits() : bytes ? Byte.SIZE : Long.SIZE;
    }
    boolean likely =
        switch (content) {
          // A set has no member twice.
          case TEXT ->
              bits <= Byte.SIZE
                  && (bits == 1 || type.bits() == Byte.SIZE)
                  && sample.stream().allMatch(row -> row.length == sample.getFirst().length)
                  && sample.stream()
                      .anyMatch(row -> Arrays.stream(row).distinct().count() < row.length);
          // Lists of single digits are compared rightly as text.
          case TEXT_OR_BITS ->
              bits == 1
                  || (bits == Byte.SIZE && several && (type.bits() > 0 || items.getMax() > 9))
                  || (bits == Long.SIZE && type.unsigned())
                  || (bits > Short.SIZE && items.getMin() < Short.MIN_VALUE)
                  || items.getMax() >= LEAST_HASH;
          default -> true;
        };
    if (!likely && !type.equals(IntegerType.BOOLEAN)) {
      return null;
    } else if (several
        && bits > 1
        && (!content.isHex() || (bytes && bits > Byte.SIZE && content != Content.INTEGERS))) {
      options.notes.accept(
          (file + ": each integer is read as " + bits)
              + " packed bits, and not as one count or code");
    }
    return new BitPacker(bits, content == Content.FINGERPRINTS);
  }

  /**
   * Does what {@link #pack} does for items of one byte each, eight at a time. Returns null for a
   * row that is left to that method.
   */
  public @Nullable Bits packBytes(byte[] items) {
    if (itemBits > Byte.SIZE
        || items.length % Long.BYTES != 0
        || items.length > Bits.MAX_WIDTH / Byte.SIZE) {
      return null;
    }
    ByteBuffer row =
        ByteBuffer.wrap(items).order(lowestFirst ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    long[] words = new long[Math.ceilDiv(items.length * itemBits, Long.SIZE)];
    for (int i = 0; i < items.length; i += Long.BYTES) {
      long eight = row.getLong(lowestFirst ? i : items.length - Long.BYTES - i);
      if (itemBits == 1 && (eight & ~LOWEST_OF_BYTES) != 0) {
        return null;
      }
      long bits = itemBits == 1 ? Long.compress(eight, LOWEST_OF_BYTES) : eight;
      words[i * itemBits / Long.SIZE] |= bits << (i * itemBits);
    }
    return Bits.of(words, items.length * itemBits);
  }

  /**
   * Packs one row.
   *
   * @throws IllegalArgumentException if an item does not fit, or there are too many
   */
  public Bits pack(long[] items) {
    long width = (long) items.length * itemBits;
    if (width > Bits.MAX_WIDTH) {
      throw new IllegalArgumentException("the row has more than " + Bits.MAX_WIDTH + " bits");
    }
    long mask = -1L >>> (Long.SIZE - itemBits);
    long[] words = new long[Math.ceilDiv((int) width, Long.SIZE)];
    for (int i = 0; i < items.length; i++) {
      long item = items[i];
      if ((item & mask) != item && (itemBits == 1 || item >> (itemBits - 1) != -1)) {
        throw new IllegalArgumentException(
            ("the row holds " + item + ", but the first rows hold only ")
                + (itemBits == 1
                    ? "0 and 1. Fix it, or pass `as=integer` for packed bits"
                    : "bytes"));
      }
      int bit = (lowestFirst ? i : items.length - 1 - i) * itemBits;
      words[bit / Long.SIZE] |= (item & mask) << bit;
    }
    return Bits.of(words, (int) width);
  }
}
