package io.sextant.io;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A row of a text file, and the lines where it starts and ends. Never wholly blank. */
record Row(long line, long lastLine, List<String> cells) {
  Row(long line, List<String> cells) {
    this(line, line, cells);
  }

  /** A file's rows in turn. A format that is a table needs to supply nothing else. */
  interface Cursor {
    /** Returns the next row, or null at the end. */
    @Nullable Row next() throws IOException;
  }

  int width() {
    return cells.size();
  }

  /** Returns a cell, or an empty one past the row's end. */
  String cell(int column) {
    return column < cells.size() ? cells.get(column) : "";
  }

  /** Returns the width less any blank cells at the end. */
  int filledWidth() {
    int width = cells.size();
    while (width > 0 && cells.get(width - 1).isBlank()) {
      width--;
    }
    return width;
  }

  /** Returns the width that most of {@code rows} have: the greatest, on a tie. */
  static int usualWidth(List<Row> rows) {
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
