package io.sextant.metric;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A string of bits of a fixed width, such as a perceptual hash or a molecule's fingerprint.
 * Immutable. Bits are numbered as in {@link BitSet}: bit 0 is the lowest of the first word.
 *
 * {@snippet :
 * Index<Bits> hashes = Index.of(longs.stream().map(Bits::of).toList(), Metrics.bitHamming());
 * hashes.within(Bits.ofHex("8f3a5c7e9b1d2f40"), 8);
 * }
 */
public final class Bits {
  /** The greatest width. */
  public static final int MAX_WIDTH = 1 << 24;

  private static final int DIGIT_BITS = 4;

  private final long[] words;
  private final int width;

  private Bits(long[] words, int width) {
    this.words = words;
    this.width = width;
  }

  /** Returns the 64 bits of {@code hash}. */
  public static Bits of(long hash) {
    return new Bits(new long[] {hash}, Long.SIZE);
  }

  /** Returns 64 bits for each word, in the order of {@link BitSet#valueOf(long[])}. */
  public static Bits of(long[] words) {
    return of(words, checked((long) words.length * Long.SIZE));
  }

  /**
   * Returns the first {@code width} bits of {@code words}, with zeros for any that are missing.
   *
   * @throws IllegalArgumentException if a later bit is set, or the width is not from 1 to {@link
   *     #MAX_WIDTH}
   */
  public static Bits of(long[] words, int width) {
    int count = wordsFor(checked(width));
    for (int i = width / Long.SIZE; i < words.length; i++) {
      long beyond = i < count ? words[i] & (-1L << width) : words[i];
      if (beyond != 0) {
        long bit = (long) i * Long.SIZE + Long.numberOfTrailingZeros(beyond);
        throw new IllegalArgumentException("bit " + bit + " is set, but the width is " + width);
      }
    }
    return new Bits(Arrays.copyOf(words, count), width);
  }

  /** As {@link #of(long[], int)}. A {@code BitSet} has no width of its own. */
  public static Bits of(BitSet bits, int width) {
    return of(bits.toLongArray(), width);
  }

  /**
   * Returns four bits for each digit of a hexadecimal number, so the last digit holds bit 0, and
   * {@code ofHex("00000000000000ff")} equals {@code of(0xffL)}.
   *
   * @throws IllegalArgumentException if there is no digit, or anything else
   */
  public static Bits ofHex(CharSequence digits) {
    int width = checked((long) digits.length() * DIGIT_BITS);
    long[] words = new long[wordsFor(width)];
    for (int i = 0, end = digits.length(); end > 0; i++, end -= Long.SIZE / DIGIT_BITS) {
      int start = Math.max(0, end - Long.SIZE / DIGIT_BITS);
      words[i] = HexFormat.fromHexDigitsToLong(digits, start, end);
    }
    return new Bits(words, width);
  }

  private static int checked(long width) {
    if (width < 1 || width > MAX_WIDTH) {
      throw new IllegalArgumentException(
          "a bit string has from 1 to " + MAX_WIDTH + " bits, not " + width);
    }
    return (int) width;
  }

  private static int wordsFor(int width) {
    return Math.ceilDiv(width, Long.SIZE);
  }

  /** Returns the number of bits, set or not. */
  public int width() {
    return width;
  }

  /** Returns whether a bit is set. */
  public boolean get(int bit) {
    return (words[Objects.checkIndex(bit, width) / Long.SIZE] >>> bit & 1) != 0;
  }

  /** Returns the number of words that hold the bits. */
  public int words() {
    return words.length;
  }

  /** Returns the 64 bits from {@code 64 * index} on; those beyond the width are zero. */
  public long word(int index) {
    return words[index];
  }

  /** Returns a copy of the words. */
  public long[] toLongArray() {
    return words.clone();
  }

  /** Returns a copy of the bits. */
  public BitSet toBitSet() {
    return BitSet.valueOf(words);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Bits bits && width == bits.width && Arrays.equals(words, bits.words);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(words) + width;
  }

  /** Returns the digits that {@link #ofHex} takes. */
  @Override
  public String toString() {
    StringBuilder digits = new StringBuilder();
    for (int i = words.length - 1; i >= 0; i--) {
      digits.append(HexFormat.of().toHexDigits(words[i]));
    }
    return digits.substring(digits.length() - Math.ceilDiv(width, DIGIT_BITS));
  }
}
