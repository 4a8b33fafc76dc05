package io.sextant.io.internal.tabular;

import io.sextant.io.InputException;
import io.sextant.io.internal.record.ColumnNames;
import io.sextant.io.internal.record.Hex;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.stream.NumberText;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds a table's header among its first rows. If they leave it open, it refuses to guess. */
final class HeaderFinder {
  /** How far down a row of names is looked for. */
  private static final int MOST_TITLES = 20;

  /** What programs write for a missing number. It is no column's name. */
  private static final Set<String> MISSING =
      Set.of("na", "n/a", "#n/a", "#div/0!", "#value!", "null", "none", "\\n", "-", "--", "?", ".");

  /**
   * The rows above a table's records.
   *
   * @param start how many there are, the header included
   * @param guessed whether only words above numbers speak for the header
   */
  record Top(int start, List<Row> titles, @Nullable Row header, boolean guessed) {
    static final Top NOTHING = new Top(0, List.of(), null, false);

    static Top withHeader(List<Row> rows, int position, boolean guessed) {
      return new Top(position + 1, rows.subList(0, position), rows.get(position), guessed);
    }
  }

  private enum Verdict {
    HEADER,
    DATA,
    UNSURE
  }

  private HeaderFinder() {}

  static boolean isMissing(String cell) {
    return MISSING.contains(cell.strip().toLowerCase(Locale.ROOT));
  }

  /**
   * Finds R's row names: a first column that the header has no cell for. It gives the header in
   * {@code rows} that cell, and returns the options that read them.
   */
  static ReadOptions settleRowNames(String file, List<Row> rows, ReadOptions options) {
    if (rows.size() < 2 || Boolean.FALSE.equals(options.header) || !hasRowNames(rows, options)) {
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

  private static boolean hasRowNames(List<Row> rows, ReadOptions options) {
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
        || judge(body, 0) == Verdict.HEADER) {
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

  static Top find(String file, List<Row> rows, ReadOptions options) throws InputException {
    Row first = rows.getFirst();
    if (rows.size() > 1 && first.cell(0).equals(Row.EXCEL_HINT) && first.filledWidth() == 1) {
      Top top = findInTable(file, rows.subList(1, rows.size()), options);
      return new Top(top.start + 1, top.titles, top.header, top.guessed);
    }
    return findInTable(file, rows, options);
  }

  private static Top findInTable(String file, List<Row> rows, ReadOptions options)
      throws InputException {
    if (Boolean.FALSE.equals(options.header)) {
      return Top.NOTHING;
    }
    int titles = countTitles(rows);
    List<String> names = options.required();
    List<String> all = options.chosen();
    for (String label : all.subList(names.size(), all.size())) {
      if (!options.queries || ColumnNames.firstNameIsIn(rows.get(titles).cells(), List.of(label))) {
        names.add(label);
      }
    }
    for (String tested :
        options.conditionsOptional ? options.conditionColumns() : List.<String>of()) {
      if (ColumnNames.firstNameIsIn(rows.get(titles).cells(), List.of(tested))) {
        names.add(tested);
      }
    }
    if (ColumnNames.hasName(names)) {
      return Top.withHeader(rows, rowNaming(names, rows, titles), false);
    } else if (all.stream().anyMatch(choice -> isNameOfDigits(choice, rows.get(titles)))) {
      return Top.withHeader(rows, titles, false);
    } else if (options.header != null) {
      return Top.withHeader(rows, declared(file, rows, titles, options), false);
    } else if (options.content.isHex()) {
      return hasHeaderAboveHex(file, rows.subList(titles, rows.size()), options)
          ? Top.withHeader(rows, titles, false)
          : Top.NOTHING;
    }
    return guess(file, rows, titles, options);
  }

  /** Says whether a choice such as 2019 or 1-2 is a name in {@code row}, and not a position. */
  private static boolean isNameOfDigits(String choice, Row row) {
    return row.cells().contains(choice)
        && (choice.matches("\\d+-\\d+")
            || (choice.matches("\\d{4,9}") && Integer.parseInt(choice) > row.width()));
  }

  /** Returns the header that has the first name, or else the likeliest, for a message to list. */
  private static int rowNaming(List<String> names, List<Row> rows, int titles) {
    for (int row = titles; row >= 0; row--) {
      if (ColumnNames.firstNameIsIn(rows.get(row).cells(), names)) {
        return row;
      }
    }
    // Details of an export, or names of groups, fill fewer cells than the header below them.
    int fullest = filledCells(rows.get(titles));
    for (int row = titles + 1; row < Math.min(rows.size(), MOST_TITLES); row++) {
      int filled = filledCells(rows.get(row));
      if (filled > fullest && ColumnNames.firstNameIsIn(rows.get(row).cells(), names)) {
        return row;
      }
      fullest = Math.max(fullest, filled);
    }
    return titles;
  }

  private static int filledCells(Row row) {
    return (int) row.cells().stream().filter(cell -> !cell.isBlank()).count();
  }

  /** Returns the header that {@code header=true} speaks of. */
  private static int declared(String file, List<Row> rows, int titles, ReadOptions options)
      throws InputException {
    Verdict belowTitles = judge(rows, titles, options);
    int header = belowTitles == Verdict.DATA ? Math.max(0, titles - 1) : titles;
    // A padded title looks just like a header, or a record, whose later cells are empty.
    if (header > 0
        && belowTitles != Verdict.HEADER
        && rows.get(header - 1).width() >= Row.usualWidth(rows)) {
      throw new InputException(
          file,
          ("cannot tell whether the header is line " + rows.getFirst().line())
              + (" or line " + rows.get(header).line())
              + "; choose a column by its name, or remove any title");
    }
    return header;
  }

  private static Top guess(String file, List<Row> rows, int titles, ReadOptions options)
      throws InputException {
    Verdict belowTitles = judge(rows, titles, options);
    if (belowTitles == Verdict.DATA && titles > 0 && areTitlesAboveNumbers(rows, titles)) {
      return new Top(titles, rows.subList(0, titles), null, false);
    }
    int header = belowTitles == Verdict.HEADER ? titles : 0;
    Row row = rows.get(header);
    return switch (header == titles ? belowTitles : judge(rows, 0, options)) {
      case HEADER -> Top.withHeader(rows, header, ColumnNames.find(row.cells(), "id").isEmpty());
      case DATA -> Top.NOTHING;
      case UNSURE ->
          throw InputErrors.atLine(
              file,
              row.line(),
              ("cannot tell whether the row that starts with " + InputErrors.quote(row.cell(0)))
                  + " is a header; pass `header=true` or `header=false`");
    };
  }

  /** A lone word is neither a header for several numbers, nor a record like them. */
  private static boolean areTitlesAboveNumbers(List<Row> rows, int titles) {
    return NumberText.looksNumeric(rows.get(titles).cell(0))
        && rows.subList(0, titles).stream()
            .allMatch(row -> row.width() == 1 && Character.isLetter(row.cell(0).charAt(0)));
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
      if (!sparse || spansNext || NumberText.looksNumeric(row.cell(0))) {
        return position;
      }
    }
    return 0;
  }

  /** A name is not hex. Unlike a damaged hash, it has no digit, nor the length of the one below. */
  private static boolean hasHeaderAboveHex(String file, List<Row> rows, ReadOptions options)
      throws InputException {
    Row first = rows.getFirst();
    List<Integer> chosen =
        new Columns(file, null, Row.usualWidth(rows)).resolve(options.columns, "`column`");
    List<Integer> all =
        chosen.isEmpty() ? IntStream.range(0, first.width()).boxed().toList() : chosen;
    if (!options.rules.isLegacy() && BitCells.areFlags(rows.subList(1, rows.size()), all)) {
      return !BitCells.areFlags(List.of(first), all);
    }
    int column = chosen.isEmpty() ? first.filledWidth() - 1 : chosen.getFirst();
    if (rows.size() > 1 && rows.get(1).cell(column).startsWith("[")) {
      return !first.cell(column).startsWith("[");
    }
    return rows.size() > 1
        && !Hex.isHex(first.cell(column))
        && !rows.get(1).cell(column).isBlank()
        && Hex.isHex(rows.get(1).cell(column).replaceFirst("^-", ""))
        && first.cell(column).chars().noneMatch(Character::isDigit)
        && first.cell(column).length() != rows.get(1).cell(column).length();
  }

  /** Adds to the verdict that names may be numbers: pandas' 0, 1, 2, or a run of years. */
  private static Verdict judge(List<Row> rows, int position, ReadOptions options) {
    Verdict verdict = judge(rows, position);
    if (options.rules.isLegacy() || options.splitAtBlanks || position + 1 == rows.size()) {
      return verdict;
    }
    Row first = rows.get(position);
    boolean corner = first.isBlank(0);
    List<String> names = first.cells().subList(corner ? 1 : 0, Math.max(1, first.filledWidth()));
    boolean years = names.size() > 2 && names.getFirst().matches("(19|20)\\d\\d");
    int start = years ? Integer.parseInt(names.getFirst()) : 0;
    for (int column = 0; column < names.size(); column++) {
      if (!names.get(column).equals(Integer.toString(start + column))) {
        return verdict;
      }
    }
    if (corner) {
      return TableLayout.isNumeric(rows.subList(position + 1, rows.size()), 0) && names.size() > 1
          ? Verdict.HEADER
          : verdict == Verdict.DATA ? Verdict.UNSURE : verdict;
    }
    // A lone 0 is an ordinary first value of a column of whole numbers.
    boolean plain = names.size() == 1 && rows.get(position + 1).cell(0).matches("-?\\d+");
    return plain ? verdict : Verdict.UNSURE;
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
      if (NumberText.looksNumeric(cell)) {
        numbers++;
        counting += cell.equals(Integer.toString(counting)) ? 1 : 0;
      } else if (TableLayout.isNumeric(below, column)
          && (column == 0 || !cell.isBlank())
          && !isMissing(cell)) {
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
      return words > 0 || !ColumnNames.find(first.cells(), "id").isEmpty()
          ? Verdict.HEADER
          : Verdict.UNSURE;
    }
    if (words > 0) {
      return numbered ? Verdict.HEADER : Verdict.UNSURE;
    }
    return numbered ? Verdict.UNSURE : Verdict.DATA;
  }
}
