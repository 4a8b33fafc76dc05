package io.sextant.io.internal.tabular;

import io.sextant.io.internal.stream.InputErrors;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;

/** Tells of the rows at a table's top and bottom that may not be what they were taken for. */
public final class TableNotes {
  private static final Set<String> FOOTERS =
      Set.of(
          "total",
          "totals",
          "grand total",
          "subtotal",
          "sum",
          "average",
          "mean",
          "source",
          "note",
          "notes");

  private TableNotes() {}

  public static void skippedTitles(String file, List<Row> titles, Consumer<String> notes) {
    if (!titles.isEmpty()) {
      Row first = titles.getFirst();
      String skipped =
          titles.size() == 1
              ? "line " + first.line() + " is"
              : "lines " + first.line() + " to " + titles.getLast().lastLine() + " are";
      notes.accept(
          file + ": " + skipped + " skipped as a title: " + InputErrors.quote(start(first)));
    }
  }

  static void guessedHeader(String file, Row header, Consumer<String> notes) {
    notes.accept(
        (file + ": line " + header.line() + ", which starts with ")
            + InputErrors.quote(start(header))
            + ", is taken for a header; `header=true` or `header=false` says whether it is one");
  }

  /** Such a row stays a record, since a firm or a word can have the same name. */
  static void lastRow(String file, Row row, Consumer<String> notes) {
    String start = start(row);
    int colon = start.indexOf(':');
    if (FOOTERS.contains(
        (colon < 0 ? start : start.substring(0, colon)).toLowerCase(Locale.ROOT))) {
      notes.accept(
          (file + ": line " + row.line() + " starts with " + InputErrors.quote(start))
              + " but is read as a record; if it is a footer, remove it or stop short with `limit`");
    }
  }

  private static String start(Row row) {
    for (String cell : row.cells()) {
      if (!cell.isBlank()) {
        return cell.strip();
      }
    }
    return "";
  }
}
