package io.sextant.io.internal.tabular;

import io.sextant.io.ColumnType;
import io.sextant.io.internal.stream.NumberText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A row of a table, and the lines where it starts and ends, or 0 if the format has none. A row of a
 * text file is never wholly blank.
 *
 * @param cells text, or {@link TypedCells} that hold values
 * @param quoted the cells that stood in quotes
 */
public record Row(long line, long lastLine, List<String> cells, BitSet quoted) {
  /** Shared by the rows without quotes, and never changed. */
  public static final BitSet NO_QUOTES = new BitSet(0);

  /** Starts a first line such as {@code sep=;}, which tells Excel the delimiter. */
  public static final String EXCEL_HINT = "sep=";

  public Row(long line, List<String> cells) {
    this(line, line, cells, NO_QUOTES);
  }

  /** A file's rows in turn. A format that is a table needs to supply nothing else. */
  public interface Cursor {
    /** Returns the next row, or null at the end. */
    @Nullable Row next() throws IOException;

    /** Returns what a column in use has held so far. */
    default ColumnType type(int column) {
      return ColumnType.TEXT;
    }
  }

  public int width() {
    return cells.size();
  }

  /** Returns a cell, or an empty one past the row's end. */
  public String cell(int column) {
    return column < cells.size() ? cells.get(column) : "";
  }

  boolean isQuoted(int column) {
    return quoted.get(column);
  }

  boolean isTyped() {
    return cells instanceof TypedCells;
  }

  /** Returns a header with the empty first cell that R leaves out. */
  Row withCorner() {
    List<String> all = new ArrayList<>(cells);
    all.addFirst("");
    return new Row(line, lastLine, all, NO_QUOTES);
  }

  /** Returns a cell's {@linkplain TypedCells#value value}, or null in a row of text. */
  public @Nullable Object value(int column) {
    return cells instanceof TypedCells typed && column < typed.size() ? typed.value(column) : null;
  }

  /** Returns the finite number that a cell holds or spells, or else NaN. */
  double number(int column, boolean decimalComma) {
    if (cells instanceof TypedCells typed && column < typed.size()) {
      double number = typed.number(column);
      if (Double.isFinite(number)) {
        return number;
      } else if (!(typed.value(column) instanceof String)) {
        return Double.NaN;
      }
    }
    return NumberText.parse(cell(column), decimalComma);
  }

  public boolean isBlank(int column) {
    return (cells instanceof TypedCells typed && column < typed.size())
        ? typed.isEmpty(column)
        : cell(column).isBlank();
  }

  /** Returns the width less any blank cells at the end. */
  public int filledWidth() {
    int width = cells.size();
    while (width > 0 && isBlank(width - 1)) {
      width--;
    }
    return width;
  }

  /** Returns the width that most of {@code rows} have: the greatest, on a tie. */
  public static int usualWidth(List<Row> rows) {
    Map<Integer, Integer> counts = new HashMap<>();
    int usual = 0;
    for (Row row : rows) {
      counts.put(row.width(), counts.getOrDefault(row.width(), 0) + 1);
      int lead = counts.getOrDefault(row.width(), 0) - counts.getOrDefault(usual, 0);
      if (lead > 0 || (lead == 0 && row.width() > usual)) {
        usual = row.width();
      }
    }
    return usual;
  }
}
