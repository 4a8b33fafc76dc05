package io.sextant.io.internal.tabular;

import io.sextant.io.internal.record.IntegerType;
import io.sextant.io.internal.stream.NumberText;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.AbstractList;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The cells of a {@link Row} in a format that stores values rather than text. As a list, it spells
 * each cell only when that is asked for.
 */
public abstract class TypedCells extends AbstractList<String> {
  /** Stands for a blank inside an item of a list, so that each item is one word to jaccard. */
  private static final char INNER_BLANK = '\u2423';

  /** Returns cells that hold {@code values}, each of a class that {@link #value} lists. */
  public static TypedCells of(@Nullable Object[] values) {
    return of(values, _ -> IntegerType.UNKNOWN);
  }

  /** As {@link #of(Object[])}, where the columns' types of integer are known. */
  public static TypedCells of(@Nullable Object[] values, IntFunction<IntegerType> types) {
    return new TypedCells() {
      @Override
      public IntegerType integerType(int column) {
        return types.apply(column);
      }

      @Override
      public @Nullable Object value(int column) {
        return values[column];
      }

      @Override
      public int size() {
        return values.length;
      }
    };
  }

  /**
   * Returns null for an empty cell; a {@code Long}, {@code BigInteger}, {@code BigDecimal}, {@code
   * Float} or {@code Double}; a list of numbers as a {@code long[]}, {@code float[]} or {@code
   * double[]} that the caller may keep; a {@code List} of other values; a {@code byte[]}; or
   * anything else whose {@code toString} is the cell's text.
   */
  public abstract @Nullable Object value(int column);

  /** Returns how many more cells have a value, under keys that came too late to be columns. */
  public int filledBeyond() {
    return 0;
  }

  /** Returns how a column stores its whole numbers, or those in its lists. */
  public IntegerType integerType(int column) {
    return IntegerType.UNKNOWN;
  }

  /** Returns cells that keep these values in {@code columns}, while a cursor moves on. */
  TypedCells copy(BitSet columns) {
    @Nullable Object[] values = new Object[size()];
    columns.stream().forEach(column -> values[column] = value(column));
    return of(values, this::integerType);
  }

  /** Returns a cell's number, or NaN unless it holds one. Text is not parsed. */
  public double number(int column) {
    return value(column) instanceof Number number ? number.doubleValue() : Double.NaN;
  }

  /** Says whether a cell is null, blank text or a list of nothing. */
  public boolean isEmpty(int column) {
    Object value = value(column);
    if (value instanceof String text) { // A switch on types costs as much as reading the cell.
      return text.isBlank();
    }
    return switch (value) {
      case null -> true;
      case Number _ -> false;
      case float[] list -> list.length == 0;
      case double[] list -> list.length == 0;
      case long[] list -> list.length == 0;
      case Object other -> spell(other).isBlank();
    };
  }

  @Override
  public String get(int column) {
    Object value = value(column);
    return value instanceof String text ? text : spell(value);
  }

  /** Returns a value as text: bytes as hex digits, and a list's items with a space between. */
  public static String spell(@Nullable Object value) {
    return switch (value) {
      case null -> "";
      case String text -> text;
      case Double number -> NumberText.format(number);
      // The float 0.1 is the double 0.10000000149011612.
      case Float number -> NumberText.format(Double.parseDouble(number.toString()));
      case BigDecimal number -> number.toPlainString();
      case byte[] bytes -> HexFormat.of().formatHex(bytes);
      case float[] list -> spellList(list.length, item -> list[item]);
      case double[] list -> spellList(list.length, item -> list[item]);
      case long[] list -> spellList(list.length, item -> list[item]);
      case List<?> list -> spellList(list.size(), list::get);
      default -> value.toString();
    };
  }

  /** Returns a timestamp as text. Unless it is in {@code utc}, it has no time zone. */
  public static String spell(Instant time, boolean utc) {
    return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time.atOffset(ZoneOffset.UTC))
        + (utc ? "Z" : "");
  }

  private static String spellList(int size, IntFunction<?> items) {
    StringJoiner words = new StringJoiner(" ");
    for (int item = 0; item < size; item++) {
      char[] word = spell(items.apply(item)).strip().toCharArray();
      for (int i = 0; i < word.length; i++) {
        if (Character.isWhitespace(word[i]) || Character.isSpaceChar(word[i])) {
          word[i] = INNER_BLANK;
        }
      }
      if (word.length > 0) {
        words.add(new String(word));
      }
    }
    return words.toString();
  }
}
