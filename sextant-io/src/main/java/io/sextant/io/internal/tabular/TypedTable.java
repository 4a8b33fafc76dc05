package io.sextant.io.internal.tabular;

import io.sextant.io.InputException;
import io.sextant.io.internal.record.Content;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table whose format names its columns and knows what they hold, so nothing is guessed from its
 * rows. These hold {@link TypedCells}, and have line 0 if the format has no lines.
 *
 * @param index the names of the columns in which pandas saved the labels of its rows
 */
public record TypedTable(List<String> names, List<TypedTable.CellKind> kinds, List<String> index) {
  /** Creates a table in which only a column's name can show that it is pandas' index. */
  public TypedTable(List<String> names, List<CellKind> kinds) {
    this(names, kinds, List.of());
  }

  /** What a column holds. It picks the default columns, and the type of the objects. */
  public enum CellKind {
    /** Strings, and all else that is compared as text: dates, booleans, lists of strings. */
    TEXT,
    /** Bytes, which are compared as bits. */
    BYTES,
    NUMBER,
    /** Numbers that a float holds exactly. */
    FLOAT,
    /** A list of numbers in each cell. */
    NUMBERS,
    /** A list, in each cell, of numbers that a float holds exactly. */
    FLOATS;

    public boolean isList() {
      return this == NUMBERS || this == FLOATS;
    }
  }

  /** Starts to read the rows, once it is known which columns will be asked for. */
  public interface RowOpener {
    Row.Cursor open(BitSet columns) throws IOException;
  }

  /** Returns the records that {@code options} choose. A row may be reused for the next. */
  public Records<?> open(String file, ReadOptions given, RowOpener rows) throws IOException {
    if (names.isEmpty()) {
      return TableRecords.open(file, () -> null, given);
    }
    ReadOptions options = settled(file, given, true);
    TableLayout layout = layout(file, options);
    return open(file, options, layout, rows.open(layout.used()));
  }

  /** Returns the options with the id that the table supplies: its index, if {@code byIndex}. */
  public ReadOptions settled(String file, ReadOptions given, boolean byIndex) {
    if (given.content == Content.DISTANCES) {
      return asMatrix(given);
    }
    return byIndex ? withIndex(file, given) : given;
  }

  /** Returns the columns that {@linkplain #settled settled} options choose. */
  public TableLayout layout(String file, ReadOptions options) throws InputException {
    Columns columns =
        new Columns(
            file,
            new Row(0, names),
            names.size(),
            column -> !options.rules.isLegacy() && isIndex(column));
    TableLayout layout =
        TableLayout.of(
            file, 0, columns, List.of(example()), options, column -> isDefault(column, options));
    List<CellKind> compared = layout.compared().stream().map(kinds::get).toList();
    if (options.columns.isEmpty()
        && compared.size() > 1
        && compared.stream().anyMatch(CellKind::isList)) {
      throw TableLayout.noColumnChosen(file, columns);
    }
    return layout;
  }

  /** Returns the records of rows that have the columns which {@code layout} uses. */
  public Records<?> open(String file, ReadOptions options, TableLayout layout, Row.Cursor rows)
      throws IOException {
    List<CellKind> compared = layout.compared().stream().map(kinds::get).toList();
    return TableRecords.typed(file, layout, compared, rows, options);
  }

  /** Returns a row that shows the layout which columns hold numbers. */
  private Row example() {
    List<String> cells = new ArrayList<>();
    for (CellKind kind : kinds) {
      cells.add(kind == CellKind.TEXT || kind == CellKind.BYTES ? "text" : "0");
    }
    return new Row(0, cells);
  }

  /** Says whether a column may be compared without being chosen. */
  private boolean isDefault(int column, ReadOptions options) {
    if (options.content == Content.NUMBERS && kinds.stream().anyMatch(CellKind::isList)) {
      return kinds.get(column).isList();
    }
    return names.size() == 1 || !isIndex(column);
  }

  /** Says whether pandas saved the labels of its rows in this column. */
  private boolean isIndex(int column) {
    return index.contains(names.get(column)) || names.get(column).startsWith("__index_level_");
  }

  /** An index is the id, unless another is chosen. */
  private ReadOptions withIndex(String file, ReadOptions options) {
    int[] levels = IntStream.range(0, names.size()).filter(this::isIndex).toArray();
    if (options.id != null || levels.length == 0 || options.rules.isLegacy()) {
      return options;
    } else if (levels.length > 1) {
      options.notes.accept(
          file + ": its index has several levels, so rows go by number; `id` chooses one level");
      return options;
    }
    ReadOptions changed = options.copy();
    changed.id = Integer.toString(levels[0] + 1);
    return changed;
  }

  /** The labels of a distance matrix are its only column of text, or else its index. */
  private ReadOptions asMatrix(ReadOptions options) {
    @Nullable String id = options.id;
    for (int column = 0; column < kinds.size() && options.columns.isEmpty(); column++) {
      if (id == null && (kinds.get(column) == CellKind.TEXT || isIndex(column))) {
        id = Integer.toString(column + 1);
      }
    }
    return options.asNumbers(true, id);
  }
}
