package io.sextant.python;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.sextant.io.ColumnType;
import io.sextant.io.Header;
import io.sextant.io.internal.record.IntegerType;
import io.sextant.io.internal.stream.Utf8Texts;
import io.sextant.io.internal.tabular.RowNumbers;
import io.sextant.io.internal.tabular.TypedCells;
import io.sextant.io.internal.tabular.TypedTable.CellKind;
import io.sextant.metric.VectorType;
import java.lang.foreign.MemorySegment;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** An Arrow array, read in place. Its cells are those of a Parquet column of the same type. */
public final class ArrowColumn {
  /** The layouts to which Python brings an array. A decimal comes as its text. */
  private enum Type {
    TEXT,
    BYTES,
    DECIMAL,
    BOOLEAN,
    SIGNED,
    UNSIGNED,
    FLOAT,
    DATE,
    TIME,
    TIMESTAMP,
    INSTANT,
    LIST,
    FIXED_LIST
  }

  private static final int LONGEST_BATCH = 1 << 30;
  private static final int MOST_DIGITS = 38;

  private final Type type;
  private final int width;
  private final int precision;
  private final int scale;
  private final long first;
  private final MemorySegment validity;

  /** The values, or the offsets of values that vary in length. */
  private final MemorySegment slots;

  private final MemorySegment bytes;
  private final @Nullable ArrowColumn items;

  /**
   * Borrows an array's buffers.
   *
   * @param items those of a list
   * @param layout the bytes of a slot, or the length of a fixed list; the precision and the scale,
   *     as in {@link ColumnType}; the first slot; and three buffers' addresses and sizes
   */
  public ArrowColumn(Call call, String type, @Nullable ArrowColumn items, long[] layout) {
    this.type = Type.valueOf(type);
    this.items = items;
    width = (int) layout[0];
    precision = (int) layout[1];
    scale = (int) layout[2];
    first = layout[3];
    validity = call.borrow(layout[4], layout[5]);
    slots = call.borrow(layout[6], layout[7]);
    bytes = call.borrow(layout[8], layout[9]);
  }

  private ArrowColumn leaf() {
    return items == null ? this : items.leaf();
  }

  CellKind kind() {
    boolean list = items != null;
    CellKind floats = list ? CellKind.FLOATS : CellKind.FLOAT;
    CellKind numbers = list ? CellKind.NUMBERS : CellKind.NUMBER;
    ArrowColumn leaf = leaf();
    return switch (leaf.type) {
      case SIGNED, UNSIGNED -> leaf.width <= Short.BYTES ? floats : numbers;
      case FLOAT -> leaf.width <= Float.BYTES ? floats : numbers;
      case DECIMAL -> numbers;
      case BOOLEAN -> list ? floats : CellKind.TEXT;
      case BYTES -> list ? CellKind.TEXT : CellKind.BYTES;
      default -> CellKind.TEXT;
    };
  }

  ColumnType columnType() {
    return switch (type) {
      case SIGNED -> ColumnType.INTEGER;
      case UNSIGNED ->
          width < Long.BYTES ? ColumnType.INTEGER : ColumnType.of(Header.Type.UNSIGNED);
      case FLOAT -> ColumnType.NUMBER;
      case DECIMAL, BOOLEAN, DATE, TIMESTAMP, INSTANT ->
          precision > MOST_DIGITS
              ? ColumnType.TEXT
              : new ColumnType(Header.Type.valueOf(type.name()), precision, scale);
      default -> ColumnType.TEXT;
    };
  }

  IntegerType integerType() {
    ArrowColumn leaf = leaf();
    return switch (leaf.type) {
      case BOOLEAN -> IntegerType.BOOLEAN;
      case FLOAT -> IntegerType.NONE;
      case SIGNED, UNSIGNED -> new IntegerType(Byte.SIZE * leaf.width, leaf.type == Type.UNSIGNED);
      default -> IntegerType.UNKNOWN;
    };
  }

  /** Returns a cell's {@linkplain TypedCells#value value}. */
  @Nullable Object value(long row) {
    if (isNull(row)) {
      return null;
    }
    return switch (type) {
      case TEXT -> new String(bytes(row), UTF_8);
      case BYTES -> bytes(row);
      case DECIMAL -> new BigDecimal(new String(bytes(row), UTF_8));
      case BOOLEAN -> (Object) bit(slots, first + row);
      case SIGNED, UNSIGNED -> {
        long whole = integer(row);
        yield whole < 0 && type == Type.UNSIGNED
            ? new BigInteger(Long.toUnsignedString(whole))
            : (Object) whole;
      }
      case FLOAT -> {
        double number = fraction(row);
        yield Double.isNaN(number)
            ? null
            : width == Double.BYTES ? (Object) number : (Object) (float) number;
      }
      case DATE -> LocalDate.ofEpochDay(integer(row));
      case TIME -> DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(integer(row)));
      case TIMESTAMP, INSTANT -> {
        ChronoUnit unit =
            scale == 3 ? ChronoUnit.MILLIS : scale == 6 ? ChronoUnit.MICROS : ChronoUnit.NANOS;
        yield TypedCells.spell(Instant.EPOCH.plus(integer(row), unit), type == Type.INSTANT);
      }
      case LIST, FIXED_LIST -> list(row, row + 1);
    };
  }

  private boolean isNull(long row) {
    return validity.byteSize() > 0 && !bit(validity, first + row);
  }

  private boolean hasNull(long from, long to) {
    for (long row = from; validity.byteSize() > 0 && row < to; row++) {
      if (isNull(row)) {
        return true;
      }
    }
    return false;
  }

  private static boolean bit(MemorySegment bits, long place) {
    return (bits.get(JAVA_BYTE, place >> 3) >> (place & 7) & 1) != 0;
  }

  private long integer(long row) {
    long slot = first + row;
    long signed =
        switch (width) {
          case Byte.BYTES -> slots.get(JAVA_BYTE, slot);
          case Short.BYTES -> slots.getAtIndex(JAVA_SHORT_UNALIGNED, slot);
          case Integer.BYTES -> slots.getAtIndex(JAVA_INT_UNALIGNED, slot);
          default -> slots.getAtIndex(JAVA_LONG_UNALIGNED, slot);
        };
    return type == Type.UNSIGNED ? signed & -1L >>> (Long.SIZE - Byte.SIZE * width) : signed;
  }

  private double fraction(long row) {
    return switch (width) {
      case Short.BYTES -> Float.float16ToFloat((short) integer(row));
      case Float.BYTES -> slots.getAtIndex(JAVA_FLOAT_UNALIGNED, first + row);
      default -> slots.getAtIndex(JAVA_DOUBLE_UNALIGNED, first + row);
    };
  }

  /** Returns where a row's bytes or items start. */
  private long start(long row) {
    return type == Type.FIXED_LIST ? (first + row) * width : integer(row);
  }

  private byte[] bytes(long row) {
    long start = start(row);
    byte[] cell = new byte[Math.toIntExact(start(row + 1) - start)];
    MemorySegment.copy(bytes, JAVA_BYTE, start, cell, 0, cell.length);
    return cell;
  }

  /** Returns some rows as the value of one list. Lists of lists are laid end to end. */
  private Object list(long from, long to) {
    if (items != null) {
      return items.list(start(from), start(to));
    }
    int count = Math.toIntExact(to - from);
    if (type == Type.FLOAT && width > Short.BYTES && !hasNull(from, to)) {
      return fractions(from, count);
    }
    List<@Nullable Object> values = new ArrayList<>(count);
    for (long row = from; row < to; row++) {
      values.add(value(row));
    }
    if (type != Type.BOOLEAN && (kind() == CellKind.TEXT || type == Type.BYTES)) {
      return values;
    } else if (values.stream().allMatch(Long.class::isInstance)) {
      return values.stream().mapToLong(Long.class::cast).toArray();
    } else if (values.stream().anyMatch(BigInteger.class::isInstance)) {
      return values; // They still serve as words, but doubles would round them.
    }
    return values.stream().mapToDouble(ArrowColumn::toNumber).toArray();
  }

  private static double toNumber(@Nullable Object item) {
    if (item instanceof Boolean set) {
      return set ? 1 : 0;
    }
    return item instanceof Number number ? number.doubleValue() : Double.NaN;
  }

  private Object fractions(long from, int count) {
    long at = (first + from) * width;
    if (width == Float.BYTES) {
      float[] floats = new float[count];
      MemorySegment.copy(slots, JAVA_FLOAT_UNALIGNED, at, floats, 0, count);
      return floats;
    }
    double[] doubles = new double[count];
    MemorySegment.copy(slots, JAVA_DOUBLE_UNALIGNED, at, doubles, 0, count);
    return doubles;
  }

  /** Returns a copy of some rows' strings, or null if they must be read one by one. */
  @Nullable Utf8Texts texts(int from, int count) {
    if (type != Type.TEXT || start(from + count) - start(from) > LONGEST_BATCH) {
      return null;
    }
    long base = start(from);
    int[] starts = new int[count];
    int[] ends = new int[count];
    int end = 0;
    for (int i = 0; i < count; i++) {
      starts[i] = end;
      end = (int) (start(from + i + 1) - base);
      ends[i] = isNull(from + i) ? starts[i] : end;
    }
    return Utf8Texts.checked(bytes.asSlice(base, end).toArray(JAVA_BYTE), starts, ends, count);
  }

  /** Returns a copy of some rows as text, or null if they must be read one by one. */
  @Nullable IntFunction<String> cells(int from, int count) {
    if (type == Type.TEXT) {
      Utf8Texts texts = texts(from, count);
      return texts == null ? null : texts::get;
    } else if (type == Type.SIGNED && !hasNull(from, from + count)) {
      long[] wholes = new long[count];
      Arrays.setAll(wholes, i -> integer(from + i));
      return i -> Long.toString(wholes[i]);
    }
    @Nullable Object[] values = new Object[count];
    Arrays.setAll(values, i -> value(from + i));
    return i -> TypedCells.spell(values[i]);
  }

  /** Returns a copy of some rows' numbers, if each has one that is less than 2^53 in size. */
  @Nullable IntToDoubleFunction numbers(int from, int count) {
    if (!hasNumbers(from, count)) {
      return null;
    }
    double[] numbers = new double[count];
    for (int i = 0; i < count; i++) {
      numbers[i] = number(from + i);
      if (!isExact(numbers[i])) {
        return null;
      }
    }
    return i -> numbers[i];
  }

  /** Sets one axis of some rows' vectors, or returns false where {@link #numbers} is null. */
  boolean copyTo(Object[] vectors, int axis, int from) {
    boolean exact = hasNumbers(from, vectors.length);
    for (int i = 0; exact && i < vectors.length; i++) {
      double number = number(from + i);
      exact = isExact(number);
      if (vectors[i] instanceof float[] floats) {
        floats[axis] = (float) number;
      } else {
        ((double[]) vectors[i])[axis] = number;
      }
    }
    return exact;
  }

  private boolean hasNumbers(int from, int count) {
    return (type == Type.SIGNED
            || type == Type.FLOAT
            || (type == Type.UNSIGNED && width < Long.BYTES))
        && !hasNull(from, from + count);
  }

  private double number(long row) {
    return type == Type.FLOAT ? fraction(row) : (double) integer(row);
  }

  private static boolean isExact(double number) {
    return Math.abs(number) < RowNumbers.EXACT_INTEGERS;
  }

  /** Returns a view of some rows, if each is a list of the numbers that {@code wanted} holds. */
  @SuppressWarnings("unchecked") // The items' width says which array T is.
  <T> @Nullable IntFunction<T> vectors(int from, int count, VectorType<T> wanted) {
    int wantedWidth = wanted == VectorType.FLOATS ? Float.BYTES : Double.BYTES;
    if (items == null
        || items.type != Type.FLOAT
        || items.width != wantedWidth
        || hasNull(from, from + count)
        || items.hasNull(start(from), start(from + count))) {
      return null;
    }
    for (int row = from; row < from + count; row++) {
      if (start(row) == start(row + 1)) {
        return null;
      }
    }
    ArrowColumn numbers = Objects.requireNonNull(items);
    return i -> {
      long start = start(from + i);
      return (T) numbers.fractions(start, (int) (start(from + i + 1) - start));
    };
  }
}
