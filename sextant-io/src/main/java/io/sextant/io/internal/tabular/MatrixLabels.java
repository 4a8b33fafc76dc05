package io.sextant.io.internal.tabular;

import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.stream.NumberText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;

/**
 * Finds the labels above and beside a distance matrix. They may be numbers, and the cell in the
 * corner may be missing, so the rules for other tables do not serve.
 */
final class MatrixLabels {
  private MatrixLabels() {}

  /** Makes {@code rows} the start of a plain table, and returns the options that read it. */
  static ReadOptions settle(String file, List<Row> rows, ReadOptions options) {
    List<Row> titles = new ArrayList<>();
    while (rows.size() > 1 && isTitle(rows)) {
      titles.add(rows.removeFirst());
    }
    titles.removeIf(title -> !isWord(title.cell(0)));
    TableNotes.skippedTitles(file, titles, options.notes);
    if (rows.isEmpty()) {
      return options.asNumbers(false, options.id);
    }
    Row top = rows.getFirst();
    Row next = rows.get(Math.min(1, rows.size() - 1));
    // R leaves the corner out, and so does a blank one among cells that blanks separate.
    boolean lacksCorner =
        top.filledWidth() + 1 == next.filledWidth()
            && (isWord(top.cell(0)) || next.cell(0).equals(top.cell(0)))
            && (isMostlyWords(top) || next.cell(0).equals(top.cell(0)));
    boolean header =
        options.header != null
            ? options.header
            : lacksCorner
                || isMostlyWords(top)
                || ((isCorner(top.cell(0)) || headsLabels(top, next)) && couldBeLabels(top));
    if (header && lacksCorner) {
      rows.set(0, top.withCorner());
    }
    boolean labelled =
        header
            ? lacksCorner || isCorner(top.cell(0)) || isWord(next.cell(0)) || headsLabels(top, next)
            : rows.stream().filter(row -> isWord(row.cell(0))).count() * 2 > rows.size();
    boolean chosen = options.id != null || !options.columns.isEmpty();
    return options.asNumbers(header, labelled && !chosen ? "1" : options.id);
  }

  /** A title fills one cell. So does the count of objects above a matrix in PHYLIP's layout. */
  private static boolean isTitle(List<Row> rows) {
    Row top = rows.getFirst();
    int width = Row.usualWidth(rows);
    boolean count =
        top.cell(0).strip().equals(Integer.toString(width - 1)) && isWord(rows.get(1).cell(0));
    return width > 2 && top.filledWidth() == 1 && (count || isWord(top.cell(0)));
  }

  private static boolean isCorner(String cell) {
    return cell.isBlank() || cell.strip().equalsIgnoreCase("id");
  }

  /** Says whether a named corner stands before the label that also starts the next row. */
  private static boolean headsLabels(Row top, Row next) {
    return isWord(top.cell(0)) && top.cell(1).equals(next.cell(0));
  }

  /**
   * A matrix whose first entry is blank or damaged looks like one with labels. Fractions or repeats
   * in the first row show that it is not.
   */
  private static boolean couldBeLabels(Row top) {
    List<String> cells = top.cells().subList(1, top.filledWidth());
    return new HashSet<>(cells).size() == cells.size()
        && cells.stream().allMatch(cell -> isWord(cell) || cell.strip().matches("\\d+"));
  }

  /** Most, so that a row of numbers with a few "NA" is reported as that. */
  private static boolean isMostlyWords(Row row) {
    long words = row.cells().stream().skip(1).filter(MatrixLabels::isWord).count();
    return words > 0 && 2 * words > row.filledWidth() - 1;
  }

  private static boolean isWord(String cell) {
    return !cell.isBlank() && !NumberText.looksNumeric(cell);
  }
}
