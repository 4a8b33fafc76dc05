package io.sextant.io;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** Writes a table of results, a cell at a time. Closing it finishes the table, not the stream. */
public interface TableWriter extends Closeable {
  /** Writes a cell that stays text, whatever it looks like. */
  TableWriter text(String value) throws IOException;

  /** Writes a cell of text for each of {@code values}. */
  default TableWriter texts(List<String> values) throws IOException {
    for (String value : values) {
      text(value);
    }
    return this;
  }

  /** Writes a record's cell as a value of its type, or as that text if the format has no types. */
  default TableWriter typed(ColumnType type, String cell) throws IOException {
    return text(cell);
  }

  /** Writes a count or a rank. */
  TableWriter integer(long value) throws IOException;

  /** Writes a number, so that it reads back as the same double. */
  TableWriter number(double value) throws IOException;

  /** Writes a cell that has no value, in a column of any type. */
  default TableWriter empty() throws IOException {
    return text("");
  }

  /** Ends a row, which must have a cell for each column. */
  void endRow() throws IOException;

  /** Returns how many cells of CSV got an apostrophe, so that no spreadsheet runs them. */
  default long guardedCells() {
    return 0;
  }

  /** A table whose rows may also be formatted on other threads, and then appended. */
  interface Divisible extends TableWriter {
    /** Returns a formatter for one thread. Any thread may call this. */
    Formatter newFormatter();
  }

  /** Formats rows in memory. */
  interface Formatter {
    /** Returns the writer that takes the rows. It needs no closing. */
    TableWriter cells();

    /** Returns about how much memory the rows take. */
    long bytes();

    /** Hands over the rows so far, and starts afresh. */
    Part takePart() throws IOException;
  }

  /** Formatted rows. */
  interface Part {
    /** Adds the rows to their table, on the thread that writes it. */
    void append() throws IOException;
  }
}
