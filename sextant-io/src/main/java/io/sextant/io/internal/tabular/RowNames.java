package io.sextant.io.internal.tabular;

import io.sextant.io.internal.record.ColumnNames;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.stream.NumberText;
import java.util.List;

/** Finds R's row names: a first column that the header has no cell for. */
final class RowNames {
  private RowNames() {}

  /** Gives the header in {@code rows} its missing cell, and returns the options that read them. */
  static ReadOptions settle(String file, List<Row> rows, ReadOptions options) {
    if (rows.size() < 2 || Boolean.FALSE.equals(options.header) || !arePresent(rows, options)) {
      return options;
    }
    rows.set(0, rows.getFirst().withCorner());
    options.notes.accept(
        file + ": the header has no cell for the first column, which is taken for R's row names");
    ReadOptions named = options.copy();
    named.header = true;
    named.id = options.id == null ? "1" : options.id;
    return named;
  }

  private static boolean arePresent(List<Row> rows, ReadOptions options) {
    Row header = rows.getFirst();
    int width = header.width();
    List<Row> body = rows.subList(1, rows.size());
    if (body.stream().anyMatch(row -> row.width() != width + 1 || row.isBlank(0))
        || body.stream().allMatch(row -> row.isBlank(width))
        || body.stream().anyMatch(row -> row.cell(0).matches("-?\\d*\\.\\d+") && !row.isQuoted(0))
        || body.stream().map(row -> row.cell(0)).distinct().count() < body.size()
        || header.cells().stream().anyMatch(String::isBlank)) {
      return false;
    }
    // A short title may stand above a table that has a header of its own.
    if (ColumnNames.firstNameIsIn(body.getFirst().cells(), options.chosen())
        || HeaderFinder.startsWithHeader(body)) {
      return false;
    } else if (header.isQuoted(0) && body.getFirst().isQuoted(0)) {
      return true;
    }
    boolean named = ColumnNames.firstNameIsIn(header.cells(), options.chosen());
    boolean words = width > 1 && header.cells().stream().noneMatch(NumberText::looksNumeric);
    // Unquoted commas in a name or a number also give each row one cell too many.
    List<String> values = body.stream().flatMap(row -> row.cells().stream().skip(1)).toList();
    boolean numbers =
        values.stream().allMatch(cell -> NumberText.looksNumeric(cell) || cell.equals("NA"));
    return "\t".equals(options.delimiter)
        ? named || (words && (numbers || options.header != null))
        : (named || words) && numbers && values.stream().anyMatch(cell -> cell.contains("."));
  }
}
