package io.sextant.io;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a column of ids or kept cells held in its file. Records keep such cells as text, and results
 * give them this type again.
 *
 * @param precision the digits of a decimal, or else 0
 * @param scale the digits after the point of a decimal, or of a timestamp's seconds: 3, 6 or 9
 */
public record ColumnType(Header.Type kind, int precision, int scale) implements Serializable {
  /** Of text, and of all that has no type here: lists, bytes and times of day. */
  public static final ColumnType TEXT = of(Header.Type.TEXT);

  /** Of whole numbers that fit a {@code long}, such as the numbers of rows. */
  public static final ColumnType INTEGER = of(Header.Type.INTEGER);

  /** Of doubles. */
  public static final ColumnType NUMBER = of(Header.Type.NUMBER);

  private static final int MICROSECONDS = 6;

  /** Returns a type other than a decimal. A timestamp has microseconds. */
  public static ColumnType of(Header.Type kind) {
    return new ColumnType(
        kind, 0, kind == Header.Type.TIMESTAMP || kind == Header.Type.INSTANT ? MICROSECONDS : 0);
  }

  /** Returns the type of cells of a class. */
  public static ColumnType of(Class<?> cells) {
    if (cells == Integer.class || cells == Short.class || cells == Byte.class) {
      return INTEGER;
    } else if (cells == Float.class) {
      return NUMBER;
    }
    for (Header.Type kind : Header.Type.values()) {
      // A class does not show how many digits its numbers have.
      if (kind != Header.Type.DECIMAL
          && kind != Header.Type.UNSIGNED
          && of(kind).javaClass() == cells) {
        return of(kind);
      }
    }
    return TEXT;
  }

  /** Returns the type that {@link #toString} gave, or text for one that is unknown. */
  static ColumnType named(String name) {
    String[] parts = name.split(":", -1);
    try {
      return new ColumnType(
          Header.Type.valueOf(parts[0].toUpperCase(Locale.ROOT)),
          Integer.parseInt(parts[1]),
          Integer.parseInt(parts[2]));
    } catch (IllegalArgumentException | IndexOutOfBoundsException _) {
      return TEXT;
    }
  }

  /** Returns a type for the cells of both. */
  public ColumnType or(ColumnType other) {
    if (equals(other)) {
      return this;
    }
    boolean numbers =
        (equals(INTEGER) && other.equals(NUMBER)) || (equals(NUMBER) && other.equals(INTEGER));
    return numbers ? NUMBER : TEXT;
  }

  /** Returns the class of what {@link #parse} gives. */
  public Class<?> javaClass() {
    return switch (kind) {
      case TEXT -> String.class;
      case INTEGER -> Long.class;
      case UNSIGNED -> BigInteger.class;
      case NUMBER -> Double.class;
      case DECIMAL -> BigDecimal.class;
      case BOOLEAN -> Boolean.class;
      case DATE -> LocalDate.class;
      case TIMESTAMP -> LocalDateTime.class;
      case INSTANT -> Instant.class;
    };
  }

  /** Returns the value that a record's cell spells, or null if it has none. */
  public @Nullable Object parse(String cell) {
    if (cell.isEmpty() && kind != Header.Type.TEXT) {
      return null;
    }
    return switch (kind) {
      case TEXT -> cell;
      case INTEGER -> (Object) Long.valueOf(cell);
      case UNSIGNED -> new BigInteger(cell);
      case NUMBER -> (Object) Double.valueOf(cell);
      case DECIMAL -> new BigDecimal(cell);
      case BOOLEAN -> (Object) Boolean.valueOf(cell);
      case DATE -> LocalDate.parse(cell);
      case TIMESTAMP -> LocalDateTime.parse(cell);
      case INSTANT -> Instant.parse(cell);
    };
  }

  /** Returns the type as a saved index notes it, such as {@code decimal:10:2}. */
  @Override
  public String toString() {
    return kind.name().toLowerCase(Locale.ROOT) + ":" + precision + ":" + scale;
  }
}
