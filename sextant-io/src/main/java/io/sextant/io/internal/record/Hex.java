package io.sextant.io.internal.record;

import io.sextant.io.InputException;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.metric.Bits;
import io.sextant.metric.DataType;
import java.util.HexFormat;
import java.util.List;

/** Reads the hex digits of one file's bit strings, which must all be as long as the first. */
public final class Hex {
  private static final int WORD_DIGITS = 16;
  private static final int DIGIT_BITS = 4;
  private static final int MANY_CELLS = 20;

  private final String file;
  private final Content content;
  private final int declaredWidth;
  private int digits;

  /**
   * Makes a reader for hashes, which are numbers, or for fingerprints, whose lowest byte is first.
   *
   * @param declaredWidth the bits of a fingerprint, or of a hash in decimal; 0 if the digits must
   *     show that
   */
  public Hex(String file, Content content, int declaredWidth) {
    this.file = file;
    this.content = content;
    this.declaredWidth = declaredWidth;
    digits = 2 * Math.ceilDiv(declaredWidth, Byte.SIZE);
  }

  /** Returns a cell without outer blanks, and without {@code 0x} or a colour's {@code #}. */
  public static String digits(String cell) {
    String text = cell.strip();
    int prefix = text.startsWith("0x") || text.startsWith("0X") ? 2 : text.startsWith("#") ? 1 : 0;
    return text.substring(prefix);
  }

  public static boolean isHex(String cell) {
    return digits(cell).chars().allMatch(HexFormat::isHexDigit);
  }

  /**
   * Refuses the first cells of a column if they are likely to be hashes in decimal, whose digits
   * would pass for hex ones.
   */
  public static void refuseDecimal(String file, List<String> cells) throws InputException {
    boolean decimal =
        cells.stream().allMatch(cell -> cell.matches("0|-?[1-9]\\d*"))
            && !cells.stream().allMatch(cell -> cell.matches("[01]+"));
    // Hashes of 32 bits have up to 10 decimal digits, and those of 64 bits up to 20.
    if (decimal
        && (cells.size() >= MANY_CELLS
            || cells.stream()
                .anyMatch(cell ->
                    cell.length() != cells.getFirst().length()
                        || cell.matches("-.*|.{9,10}|.{17,20}")))) {
      throw new InputException(
          file,
          (InputErrors.quote(cells.getFirst()) + " and the hashes below it are in decimal; pass")
              + " `as=integer`, or write 0x before each if they are hex digits");
    }
  }

  public DataType<Bits> type() {
    return content.bitType();
  }

  /** Reads a cell that is on {@code line}, or on none if that is 0. */
  public Bits parse(String cell, long line) throws InputException {
    return parseHex(content == Content.INTEGERS ? ofDecimal(cell, line) : cell, line);
  }

  /** Reads hex digits, whatever the cells are taken for. */
  public Bits parseHex(String cell, long line) throws InputException {
    String text = digits(cell);
    digits = digits == 0 ? text.length() : digits;
    String problem;
    try {
      if (text.length() == digits) {
        return content == Content.FINGERPRINTS ? fingerprint(text) : Bits.ofHex(text);
      }
      problem =
          ("has " + text.length() + " hex digits where ")
              + (declaredWidth > 0 ? "#num_bits needs " : "the first has ")
              + (digits + ". Give all one width, with any leading zeros");
    } catch (IllegalArgumentException e) {
      problem = "cannot be read: " + e.getMessage();
    }
    if (!isHex(text)) {
      problem = "is not hex digits. Fix it, or check `column`, `header=true` and `input_format`";
    }
    throw InputErrors.atLine(file, line, InputErrors.quote(cell) + " " + problem);
  }

  /** Returns the hex digits of a hash in decimal, which may be signed or unsigned. */
  public String ofDecimal(String cell, long line) throws InputException {
    String text = cell.strip();
    try {
      long hash = text.startsWith("-") ? Long.parseLong(text) : Long.parseUnsignedLong(text);
      int bits = declaredWidth > 0 ? declaredWidth : Long.SIZE;
      if (bits == Long.SIZE || hash >>> bits == 0 || hash >> (bits - 1) == -1) {
        return HexFormat.of().toHexDigits(hash, bits / DIGIT_BITS);
      }
      throw new InputException(
          file, InputErrors.quote(cell) + " does not fit the data's " + bits + " bits");
    } catch (NumberFormatException e) {
      throw InputErrors.atLine(
          file,
          line,
          InputErrors.quote(cell)
              + " is not a whole number of at most 64 bits, which `as=integer` needs");
    }
  }

  private Bits fingerprint(String text) {
    if (digits % 2 != 0) {
      throw new IllegalArgumentException("a fingerprint has two hex digits for each byte");
    }
    long[] words = new long[Math.ceilDiv(digits, WORD_DIGITS)];
    for (int i = 0; i < words.length; i++) {
      int start = i * WORD_DIGITS;
      int count = Math.min(WORD_DIGITS, digits - start);
      long number = HexFormat.fromHexDigitsToLong(text, start, start + count);
      words[i] = Long.reverseBytes(number << ((WORD_DIGITS - count) * DIGIT_BITS));
    }
    return Bits.of(words, declaredWidth > 0 ? declaredWidth : digits * DIGIT_BITS);
  }
}
