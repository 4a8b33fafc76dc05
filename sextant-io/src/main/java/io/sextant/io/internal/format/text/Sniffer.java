package io.sextant.io.internal.format.text;

import io.sextant.io.InputException;
import io.sextant.io.internal.record.ColumnNames;
import io.sextant.io.internal.record.Content;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.stream.NumberText;
import io.sextant.io.internal.tabular.CellRules;
import io.sextant.io.internal.tabular.Row;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells the format and the delimiter of text from its first lines. */
public final class Sniffer {
  /** On a tie the earlier wins, so a blank that follows every comma belongs to the delimiter. */
  private static final List<String> DELIMITERS = List.of("\t", "; ", ";", "|", ", ", ",");

  private static final Pattern COMMA_OUTSIDE_NUMBER = Pattern.compile("(?<!\\d),|,(?!\\d)");
  private static final int ROWS = 50;

  private Sniffer() {}

  /** Picks the format of text whose name does not give one. */
  public static TextFormat format(Input input, ReadOptions options) throws IOException {
    if (options.delimiter != null) {
      return TextFormat.CSV;
    }
    boolean numbersAllowed = !options.content.isNeverNumbers();
    if (options.choosesColumns() && delimiter(input, options).isPresent()) {
      return TextFormat.CSV;
    } else if (options.content.isHex()) {
      return TextFormat.HEX;
    }
    if (numbersAllowed) {
      if (isTableOfR(input, options)) {
        return TextFormat.CSV;
      }
      if (areSeveralNumbers(splitAtBlanks(input), options)) {
        return TextFormat.VECTORS;
      }
      Optional<WordVectors> words = WordVectors.find(input, options);
      if (words.isPresent()) {
        words.get().refuseIfDoubtful(input.name(), options);
        return TextFormat.VECTORS;
      }
      for (String delimiter : DELIMITERS) {
        if (areSeveralNumbers(split(input, delimiter, options), options)) {
          return TextFormat.CSV;
        }
      }
    }
    if (options.content == Content.DISTANCES) {
      return delimiter(input, options).isPresent() ? TextFormat.CSV : TextFormat.VECTORS;
    }
    boolean vectors = options.content == Content.NUMBERS || (numbersAllowed && options.id != null);
    return vectors ? TextFormat.VECTORS : TextFormat.LINES;
  }

  /** Says whether queries are bare texts or vectors, with none of the data's columns to choose. */
  public static boolean isPlainList(Input input, ReadOptions options) throws IOException {
    String delimiter = options.delimiter;
    Optional<String> found = delimiter == null ? delimiter(input, options) : Optional.of(delimiter);
    List<Row> rows = found.isPresent() ? split(input, found.get(), options) : List.of();
    List<String> names = options.columns;
    if (options.content.isNeverNumbers()) {
      return Row.usualWidth(rows) < 2 && !startsWithName(input, names);
    }
    List<Row> cells = rows.isEmpty() ? splitAtBlanks(input) : rows;
    // Names need a header, so a first row of numbers shows that they are not meant for this file.
    String id = options.id;
    boolean byName =
        names.isEmpty()
            ? id == null || ColumnNames.hasName(List.of(id))
            : ColumnNames.hasName(names);
    return byName && !cells.isEmpty() && areSeveralNumbers(cells.subList(0, 1), options);
  }

  private static boolean startsWithName(Input input, List<String> names) throws IOException {
    Row first = new LineRows(new StringReader(input.head()), false).next();
    return first != null && ColumnNames.firstNameIsIn(first.cells(), names);
  }

  /** Returns the delimiter that splits the most rows alike, if any splits half of them. */
  static Optional<String> delimiter(Input input, ReadOptions options) throws IOException {
    if (input.head().startsWith(Row.EXCEL_HINT)) {
      String hinted =
          input.head().lines().findFirst().orElseThrow().substring(Row.EXCEL_HINT.length());
      if (DELIMITERS.contains(hinted)) {
        return Optional.of(hinted);
      }
    }
    if (isTableOfR(input, options)) {
      return Optional.of(" ");
    }
    String best = null;
    String rival = null;
    int bestScore = 0;
    for (String delimiter : DELIMITERS) {
      int score = rowsSplitAlike(split(input, delimiter, options), options.anyLength);
      if (score > bestScore) {
        best = delimiter;
        bestScore = score;
        rival = null;
      } else if (best != null && score == bestScore && competes(delimiter, best, input.head())) {
        rival = delimiter;
      }
    }
    if (best != null && rival != null) {
      throw new InputException(
          input.name(),
          ("both " + InputErrors.quote(best) + " and " + InputErrors.quote(rival))
              + " split the rows evenly; choose one with `delimiter`");
    }
    return Optional.ofNullable(best);
  }

  /** By default, R's write.table separates cells by spaces, and quotes the header and row names. */
  private static boolean isTableOfR(Input input, ReadOptions options) throws IOException {
    if (!input.head().startsWith("\"") || options.rules.isLegacy()) {
      return false;
    }
    List<Row> rows = split(input, " ", options);
    int names = rows.size() > 1 ? rows.getFirst().width() : 0;
    return names > 1
        && rows.getFirst().quoted().cardinality() == names
        && rows.stream().skip(1).allMatch(row -> row.width() == names + 1 && row.quoted().get(0));
  }

  /** Tabs are never part of text, and commas between digits are decimal: {@code 1,5;2,5}. */
  private static boolean competes(String delimiter, String best, String head) {
    return !best.startsWith(delimiter)
        && !best.equals("\t")
        && (!delimiter.equals(",") || COMMA_OUTSIDE_NUMBER.matcher(head).find());
  }

  private static int rowsSplitAlike(List<Row> rows, boolean anyLength) {
    int width = Row.usualWidth(rows);
    int alike = 0;
    for (Row row : rows) {
      alike += (anyLength ? row.width() > 1 : row.width() == width) ? 1 : 0;
    }
    return (anyLength || width > 1) && 2 * alike >= rows.size() ? alike : 0;
  }

  /** Half of the rows are enough, so that a header or a bad row does not turn numbers into text. */
  private static boolean areSeveralNumbers(List<Row> rows, ReadOptions options) {
    int numeric = 0;
    int missing = 0;
    for (Row row : rows) {
      int width = row.filledWidth();
      int numbers = 0;
      while (numbers < width && NumberText.looksNumeric(row.cell(numbers))) {
        numbers++;
      }
      if (width > 1 && numbers == width) {
        numeric++;
      } else if (width > 1 && row.cells().stream().allMatch(CellRules::isUsuallyMissing)) {
        missing += options.rules.isLegacy() ? 0 : 1;
      }
    }
    return numeric > 0
        && 2 * numeric >= rows.size() - missing
        && !(options.guessesNumbers
            && NumberText.areCodes(rows.stream().flatMap(row -> row.cells().stream()).toList()));
  }

  private static List<Row> splitAtBlanks(Input input) throws IOException {
    return sample(new LineRows(new StringReader(input.head()), true));
  }

  private static List<Row> split(Input input, String delimiter, ReadOptions options)
      throws IOException {
    ReadOptions quiet = options.copy();
    quiet.notes = _ -> {};
    String head = input.head();
    return head.contains(delimiter)
            && (!DelimitedRows.isPadded(delimiter) || startsPadded(head, delimiter))
        ? sample(DelimitedRows.of(input.name(), new StringReader(head), delimiter, quiet))
        : List.of();
  }

  /** Says whether a blank follows every mark in the first line that has the mark. */
  private static boolean startsPadded(String head, String delimiter) {
    String mark = delimiter.strip();
    String first = head.lines().filter(line -> line.contains(mark)).findFirst().orElse("");
    return !first.replace(delimiter, "").contains(mark);
  }

  static List<Row> sample(Row.Cursor cursor) throws IOException {
    List<Row> rows = new ArrayList<>();
    try {
      for (Row row; rows.size() < ROWS && (row = cursor.next()) != null; ) {
        rows.add(row);
      }
      return rows;
    } catch (InputException e) {
      // A wrong delimiter, or the end of the head, broke a quoted cell. Judge by the rows before.
      return rows;
    }
  }
}
