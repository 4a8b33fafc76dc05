package io.sextant.io;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Finds a table's header among its first rows. Where the rows leave it open, it refuses to guess.
 */
final class HeaderFinder {
  static final int NONE = -1;

  private enum Verdict {
    HEADER,
    DATA,
    UNSURE
  }

  private HeaderFinder() {}

  /** Returns the header's position in {@code rows}, or {@link #NONE}. Rows above it are titles. */
  static int find(String file, List<Row> rows, ReadOptions options) throws InputException {
    if (Boolean.FALSE.equals(options.header())) {
      return NONE;
    }
    int titles = countTitles(rows);
    List<String> names = new ArrayList<>(Columns.names(options.required()));
    List<String> labels = new ArrayList<>(options.keep());
    Optional.ofNullable(options.id()).ifPresent(labels::add);
    for (String label : Columns.names(labels)) {
      if (!options.queries() || !Columns.find(rows.get(titles), label).isEmpty()) {
        names.add(label);
      }
    }
    if (!names.isEmpty()) {
      for (int row = titles; row >= 0; row--) {
        if (!Columns.find(rows.get(row), names.getFirst()).isEmpty()) {
          return row;
        }
      }
      return titles;
    }
    if (options.content().isHex() && options.header() == null) {
      return hasHeaderAboveHex(file, rows.subList(titles, rows.size()), options) ? titles : NONE;
    }
    Verdict belowTitles = judge(rows, titles);
    if (belowTitles == Verdict.HEADER) {
      return titles;
    }
    if (options.header() != null) {
      return belowTitles == Verdict.DATA ? Math.max(0, titles - 1) : titles;
    }
    return switch (titles == 0 ? belowTitles : judge(rows, 0)) {
      case HEADER -> 0;
      case DATA -> NONE;
      case UNSURE ->
          throw InputException.atLine(
              file,
              rows.getFirst().line(),
              "cannot tell whether the row that starts with "
                  + InputException.quote(rows.getFirst().cell(0))
                  + " is a header; pass --header or --no-header");
    };
  }

  /** Counts the rows at the top that are too short, or too empty, to be part of the table. */
  private static int countTitles(List<Row> rows) {
    int width = Row.usualWidth(rows);
    for (int position = 0; position < rows.size(); position++) {
      Row row = rows.get(position);
      boolean sparse = row.width() < width || (width > 1 && row.filledWidth() == 1);
      // A header lacks the delimiter that some programs leave at the end of every row.
      boolean spansNext =
          position + 1 < rows.size()
              && row.filledWidth() > 1
              && row.filledWidth() >= rows.get(position + 1).filledWidth()
              && rows.get(position + 1).width() == width;
      if (!sparse || spansNext || Numbers.looksNumeric(row.cell(0))) {
        return position;
      }
    }
    return 0;
  }

  /** A name is not hex. Unlike a spoilt hash, it has no digit, nor the length of the one below. */
  private static boolean hasHeaderAboveHex(String file, List<Row> rows, ReadOptions options)
      throws InputException {
    Row first = rows.getFirst();
    List<Integer> chosen =
        new Columns(file, null, Row.usualWidth(rows)).resolve(options.columns(), "--column");
    int column = chosen.isEmpty() ? first.filledWidth() - 1 : chosen.getFirst();
    return rows.size() > 1
        && !Hex.isHex(first.cell(column))
        && !rows.get(1).cell(column).isBlank()
        && Hex.isHex(rows.get(1).cell(column))
        && first.cell(column).chars().noneMatch(Character::isDigit)
        && first.cell(column).length() != rows.get(1).cell(column).length();
  }

  /** Words above columns of numbers make a header, and numbers above them make data. */
  private static Verdict judge(List<Row> rows, int position) {
    Row first = rows.get(position);
    List<Row> below = rows.subList(position + 1, rows.size());
    int words = 0;
    int numbers = 0;
    int counting = 0;
    for (int column = 0; column < first.width(); column++) {
      String cell = first.cell(column);
      if (Numbers.looksNumeric(cell)) {
        numbers++;
        counting += cell.equals(Integer.toString(counting)) ? 1 : 0;
      } else if (TableLayout.isNumeric(below, column) && (column == 0 || !cell.isBlank())) {
        words++;
      }
    }
    // pandas names columns 0, 1, 2, which stands out above fractions.
    boolean numbered =
        counting == numbers
            && counting > 2
            && !below.isEmpty()
            && below.getFirst().cell(first.width() - 1).contains(".");
    if (numbers == 0) {
      return words > 0 || !Columns.find(first, "id").isEmpty() ? Verdict.HEADER : Verdict.UNSURE;
    }
    if (words > 0) {
      return numbered ? Verdict.HEADER : Verdict.UNSURE;
    }
    return numbered ? Verdict.UNSURE : Verdict.DATA;
  }
}
