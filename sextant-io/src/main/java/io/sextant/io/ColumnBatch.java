package io.sextant.io;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of a table, as typed columns. A column is a view: a function from a row's number to its
 * cell. So it can lie in an array, in Arrow's buffers or in a data frame, and is never copied.
 *
 * {@snippet :
 * ColumnBatch firms =
 *     new ColumnBatch(names.size()).text("name", names::get).number("staff", row -> staff[row]);
 * }
 */
public final class ColumnBatch {
  private final int size;
  private final List<String> names = new ArrayList<>();
  private final List<Cells> columns = new ArrayList<>();
  private final Map<Integer, Integer> widths = new HashMap<>();
  private final List<String> index = new ArrayList<>();
  private final Map<Integer, Origin> origins = new HashMap<>();

  /**
   * Says that a column of results repeats cells of a table, which whoever holds that table can then
   * take from it.
   *
   * @param table its name
   * @param part {@link #ID}, {@link #TEXT}, or the number from 0 of a kept column
   * @param records gives the number of each row's record
   */
  public record Origin(String table, int part, IntUnaryOperator records) {
    /** The record's id. */
    public static final int ID = -1;

    /** The record's compared text. */
    public static final int TEXT = -2;
  }

  /**
   * A column of whole numbers or doubles may also give its cells unboxed.
   *
   * @param held what the cells stand for, if that was said
   * @param empty the rows whose cells are not asked for, if any
   */
  private record Cells(
      Class<?> type,
      IntFunction<? extends @Nullable Object> values,
      @Nullable IntToLongFunction integers,
      @Nullable IntToDoubleFunction numbers,
      @Nullable ColumnType held,
      @Nullable IntPredicate empty) {
    Cells(
        Class<?> type,
        IntFunction<? extends @Nullable Object> values,
        @Nullable IntToLongFunction integers,
        @Nullable IntToDoubleFunction numbers) {
      this(type, values, integers, numbers, null, null);
    }
  }

  /** Creates a batch of {@code size} rows, and no columns. */
  public ColumnBatch(int size) {
    this.size = size;
  }

  /** Adds a column of text, in which null is an empty cell. */
  public ColumnBatch text(String name, IntFunction<? extends @Nullable String> cells) {
    return add(name, new Cells(String.class, cells, null, null));
  }

  /** Adds a column of whole numbers. */
  public ColumnBatch integer(String name, IntToLongFunction cells) {
    return add(name, new Cells(Long.class, cells::applyAsLong, cells, null));
  }

  /** Adds a column of doubles, in which NaN is an empty cell. */
  public ColumnBatch number(String name, IntToDoubleFunction cells) {
    return add(name, new Cells(Double.class, cells::applyAsDouble, null, cells));
  }

  /**
   * Adds a column of any type, in which null is an empty cell. It is compared as a Parquet column
   * of that type is.
   *
   * @param type a class of numbers; {@code byte[]} for bits; {@code float[]}, {@code double[]}, or
   *     {@code long[]} for a vector; {@link List} for a set of words; or any class whose {@code
   *     toString} is the text to compare
   */
  public ColumnBatch values(
      String name, Class<?> type, IntFunction<? extends @Nullable Object> cells) {
    return add(name, new Cells(type, cells, null, null));
  }

  /**
   * Says that the last column's whole numbers, or those in its lists, were stored in so many bits:
   * 1 for booleans. That is the width of a hash, and by default 64.
   */
  public ColumnBatch storedIn(int bits) {
    widths.put(columns.size() - 1, bits);
    return this;
  }

  /**
   * Says that the last column labels the rows, as pandas' index does. It is then the default id.
   */
  public ColumnBatch asIndex() {
    index.add(names.getLast());
    return this;
  }

  /**
   * Says what the last column's cells stand for, where their class does not show it. Cells of text
   * are then {@linkplain ColumnType#parse parsed} when they are read, and keep their spelling in
   * formats that have no types.
   */
  public ColumnBatch holding(ColumnType type) {
    Cells last = columns.removeLast();
    columns.add(new Cells(last.type, last.values, last.integers, last.numbers, type, last.empty));
    return this;
  }

  /** Empties the last column in some rows, whose cells are then never asked for. */
  public ColumnBatch emptyIn(IntPredicate rows) {
    Cells last = columns.removeLast();
    columns.add(new Cells(last.type, last.values, last.integers, last.numbers, last.held, rows));
    return this;
  }

  /** Says where the last column's cells come from, if that is known. */
  public ColumnBatch takenFrom(@Nullable Origin origin) {
    if (origin != null) {
      origins.put(columns.size() - 1, origin);
    }
    return this;
  }

  /** Returns where a column's cells come from, if that was said. */
  public Optional<Origin> origin(int column) {
    return Optional.ofNullable(origins.get(column));
  }

  /** Returns whether a row was {@linkplain #emptyIn emptied}. */
  public IntPredicate emptied(int column) {
    return Objects.requireNonNullElse(columns.get(column).empty, _ -> false);
  }

  /** Returns the cells of a column that was added by {@link #integer}, or else null. */
  public @Nullable IntToLongFunction integers(int column) {
    return columns.get(column).integers;
  }

  /** Returns the cells of a column that was added by {@link #number}, or else null. */
  public @Nullable IntToDoubleFunction numbers(int column) {
    return columns.get(column).numbers;
  }

  /** Returns what a column's cells stand for. */
  public ColumnType columnType(int column) {
    Cells cells = columns.get(column);
    return cells.held != null ? cells.held : ColumnType.of(cells.type);
  }

  /** Returns the bits in which a column's whole numbers were stored. */
  public int storedBits(int column) {
    return widths.getOrDefault(column, Long.SIZE);
  }

  /** Returns the names of the columns that label the rows. */
  public List<String> index() {
    return Collections.unmodifiableList(index);
  }

  private ColumnBatch add(String name, Cells cells) {
    names.add(name);
    columns.add(cells);
    return this;
  }

  /** Returns batches that have the same columns, at least one, as a view of all their rows. */
  public static ColumnBatch concat(List<ColumnBatch> parts) {
    List<ColumnBatch> filled = parts.stream().filter(part -> part.size > 0).toList();
    int[] starts = new int[filled.size() + 1];
    for (int part = 0; part < filled.size(); part++) {
      starts[part + 1] = Math.addExact(starts[part], filled.get(part).size);
    }
    ColumnBatch first = parts.getFirst();
    ColumnBatch all = new ColumnBatch(starts[filled.size()]);
    IntStream.range(0, first.names.size())
        .forEach(column -> {
          all.values(
              first.names.get(column),
              first.columns.get(column).type,
              row -> {
                int found = Arrays.binarySearch(starts, row);
                int part = found >= 0 ? found : -found - 2;
                return filled.get(part).stored(column, row - starts[part]);
              });
          Optional.ofNullable(first.columns.get(column).held).ifPresent(all::holding);
        });
    return all;
  }

  /** Returns the number of rows. */
  public int size() {
    return size;
  }

  /** Returns the columns' names. */
  public List<String> names() {
    return Collections.unmodifiableList(names);
  }

  /** Returns the class of a column's cells. */
  public Class<?> type(int column) {
    Cells cells = columns.get(column);
    return cells.held != null && cells.type == String.class ? cells.held.javaClass() : cells.type;
  }

  /** Returns a cell, or null if it is empty. */
  public @Nullable Object get(int column, int row) {
    Object cell = stored(column, Objects.checkIndex(row, size));
    ColumnType held = columns.get(column).held;
    if (held != null && cell instanceof String text) {
      return held.parse(text);
    }
    return (cell instanceof Double number && number.isNaN())
            || (cell instanceof Float narrow && narrow.isNaN())
        ? null
        : cell;
  }

  private @Nullable Object stored(int column, int row) {
    Cells cells = columns.get(column);
    return cells.empty != null && cells.empty.test(row) ? null : cells.values.apply(row);
  }

  /** Returns the cells of the column with this name, which must have this class. */
  public <T> List<@Nullable T> column(String name, Class<T> type) {
    int column = names.indexOf(name);
    if (column < 0) {
      throw new IllegalArgumentException("there is no column '" + name + "' among " + names);
    }
    List<@Nullable T> cells = new ArrayList<>(size);
    for (int row = 0; row < size; row++) {
      cells.add(type.cast(get(column, row)));
    }
    return cells;
  }

  /**
   * Returns the columns as a file of results has them: what is not a number is text, unless it is
   * {@linkplain #holding said} to hold more.
   */
  public Header header() {
    Header header = new Header();
    for (int column = 0; column < names.size(); column++) {
      String name = names.get(column);
      Cells cells = columns.get(column);
      boolean typed = cells.held != null || cells.type == Long.class || cells.type == Double.class;
      header.add(typed ? columnType(column) : ColumnType.TEXT, name);
    }
    return header;
  }

  /** Writes the rows to a table that has this {@link #header}, and leaves it open. */
  public void writeTo(TableWriter table) throws IOException {
    for (int row = 0; row < size; row++) {
      writeRow(row, table);
    }
  }

  /** As {@link #writeTo}, for one row. */
  public void writeRow(int row, TableWriter table) throws IOException {
    for (Cells cells : columns) {
      if (cells.empty != null && cells.empty.test(row)) {
        table.empty();
      } else if (cells.integers != null) {
        table.integer(cells.integers.applyAsLong(row));
      } else if (cells.numbers != null) {
        write(table, cells.numbers.applyAsDouble(row));
      } else {
        write(table, cells, cells.values.apply(row));
      }
    }
    table.endRow();
  }

  private static void write(TableWriter table, double number) throws IOException {
    var _ = Double.isNaN(number) ? table.empty() : table.number(number);
  }

  private static void write(TableWriter table, Cells cells, @Nullable Object cell)
      throws IOException {
    if (cell == null) {
      table.empty();
    } else if (cells.held != null) {
      table.typed(cells.held, cell.toString());
    } else if (cells.type == Long.class) {
      table.integer((Long) cell);
    } else if (cells.type == Double.class) {
      write(table, (Double) cell);
    } else {
      table.text(cell.toString());
    }
  }
}
