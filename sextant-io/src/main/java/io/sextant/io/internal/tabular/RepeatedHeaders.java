package io.sextant.io.internal.tabular;

import io.sextant.io.internal.stream.NumberText;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A table's rows, less the copies of its header that joining files leaves among them. */
final class RepeatedHeaders implements Row.Cursor {
  private final String file;
  private final Row header;
  private final Row.Cursor rows;
  private final Consumer<String> notes;

  /** A record may well equal one name, or a header of numbers. */
  private final boolean couldBeRecord;

  private boolean told;

  private RepeatedHeaders(String file, Row header, Row.Cursor rows, Consumer<String> notes) {
    this.file = file;
    this.header = header;
    this.rows = rows;
    this.notes = notes;
    couldBeRecord =
        header.cells().stream()
                .filter(cell -> !cell.isBlank() && !NumberText.looksNumeric(cell))
                .count()
            < 2;
  }

  /** Removes the copies from {@code sample}, and returns the {@code rest} without them. */
  static Row.Cursor leaveOut(
      String file, TableLayout layout, List<Row> sample, Row.Cursor rest, Consumer<String> notes) {
    Row header = layout.columns().header();
    if (header == null) {
      return rest;
    }
    RepeatedHeaders repeats = new RepeatedHeaders(file, header, rest, notes);
    sample.subList(layout.start(), sample.size()).removeIf(repeats::skips);
    return repeats;
  }

  @Override
  public @Nullable Row next() throws IOException {
    Row row = rows.next();
    while (row != null && skips(row)) {
      row = rows.next();
    }
    return row;
  }

  private boolean skips(Row row) {
    if (!repeatsHeader(row)) {
      return false;
    } else if (!told) {
      told = true;
      notes.accept(
          (file + ": line " + row.line() + " repeats the header")
              + (couldBeRecord
                  ? ", but is read as a record; if it is none, remove it"
                  : ", and is skipped, as any later copy is"));
    }
    return !couldBeRecord;
  }

  private boolean repeatsHeader(Row row) {
    String first = row.cell(0);
    // A later file's byte-order mark stays, and keeps the quotes after it from being read as such.
    String unmarked = first.startsWith("\uFEFF") ? first.substring(1).replace("\"", "") : first;
    boolean same = unmarked.equals(header.cell(0));
    for (int column = 1; same && column < Math.max(row.width(), header.width()); column++) {
      same = row.cell(column).equals(header.cell(column));
    }
    return same;
  }
}
