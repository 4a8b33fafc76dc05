package io.sextant.io.internal.stream;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;

/** Numbers as text, the same in every locale. */
public final class NumberText {
  private static final Pattern NUMERIC =
      Pattern.compile(
          "[-+\u2212]?(?:(?:\\d[\\d.,]*+|[.,]\\d++)(?<!,)(?:e[-+]?\\d++)?|nan|inf|infinity)",
          Pattern.CASE_INSENSITIVE);

  /** A comma that cannot be a thousands separator, as the one in {@code 1,234} can. */
  private static final Pattern DECIMAL_COMMA =
      Pattern.compile("[-+\u2212]?(?![1-9]\\d{0,2},\\d{3}$)\\d*+,\\d++(?:[eE][-+]?\\d++)?");

  private NumberText() {}

  /** Says whether a cell is meant as a number, even one that {@link #parse} refuses. */
  public static boolean looksNumeric(String cell) {
    return NUMERIC.matcher(cell.strip()).matches();
  }

  /** Says whether a cell is digits after a zero, as in 020, which no program prints for 20. */
  public static boolean hasLeadingZero(String cell) {
    return cell.length() > 1
        && cell.charAt(0) == '0'
        && Character.isDigit(cell.charAt(1))
        && cell.chars().allMatch(Character::isDigit);
  }

  /**
   * Says whether digits are text, such as phone numbers: they have no dots, and have leading zeros,
   * or plus signs but no minus.
   */
  public static boolean areCodes(List<String> cells) {
    boolean zeros = false;
    boolean plus = false;
    boolean minus = false;
    for (String cell : cells) {
      if (cell.contains(".")) {
        return false;
      }
      zeros |= hasLeadingZero(cell.strip());
      plus |= cell.startsWith("+");
      minus |= cell.startsWith("-");
    }
    return zeros || (plus && !minus);
  }

  public static boolean hasDecimalComma(String cell) {
    return cell.indexOf(',') >= 0 && DECIMAL_COMMA.matcher(cell.strip()).matches();
  }

  /** Returns the cell's value, or NaN unless it is a finite decimal number. */
  public static double parse(String cell, boolean decimalComma) {
    if (decimalComma && cell.indexOf('.') >= 0) {
      return Double.NaN;
    }
    String text = (decimalComma ? cell.replace(',', '.') : cell).replace('\u2212', '-').strip();
    // Java's grammar would also take "2d" and "5f".
    if (text.isEmpty() || text.charAt(text.length() - 1) > '9') {
      return Double.NaN;
    }
    try {
      double value = JavaDoubleParser.parseDouble(text);
      return Double.isFinite(value) ? value : Double.NaN;
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }

  /**
   * Returns what {@link #parse} would for a number with no blanks, decimal comma or leading zero,
   * and otherwise NaN or infinity.
   */
  public static double parsePlain(byte[] text, int start, int end) {
    if (end == start
        || text[start] < '+'
        || text[end - 1] < '0'
        || text[end - 1] > '9'
        || (end - start > 1 && text[start] == '0' && text[start + 1] != '.')) {
      return Double.NaN;
    }
    try {
      return JavaDoubleParser.parseDouble(text, start, end - start);
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }

  /** Returns a whole number as an integer, and any other in the fewest digits that read back. */
  public static String format(double value) {
    if (value == Math.rint(value) && Math.abs(value) < 1e15) {
      return Long.toString((long) value);
    }
    String shortest = Double.toString(value);
    if (shortest.indexOf('E') < 0) {
      return shortest;
    }
    return Math.abs(value) >= 1 && Math.abs(value) < 1e21
        ? new BigDecimal(shortest).toPlainString()
        : shortest.replace(".0E", "E").replace('E', 'e');
  }
}
