package io.sextant.io.internal.tabular;

import io.sextant.internal.text.Cleaning;
import io.sextant.io.InputException;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.stream.NumberText;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the compared and key cells of one table: it cleans their blanks, and empties and counts
 * those that spell a missing value.
 */
public final class CellRules {
  private static final Set<String> USUAL =
      Set.of("NULL", "null", "\\N", "N/A", "#N/A", "<NA>", "NaN", "nan", "NA", "None");
  static final int LONGEST_USUAL = 4;

  /** These may be Namibia or a town, unless their column or the file's quotes show otherwise. */
  private static final Set<String> DOUBTFUL = Set.of("NA", "None");

  /** The words that R leaves unquoted, besides NA. */
  private static final Set<String> BARE_WORDS = Set.of("TRUE", "FALSE", "True", "False");

  private static final String ZERO_WIDTH_SPACES = "\u200B\u2060\uFEFF\u180E";

  private final String file;
  final Consumer<String> notes;
  private final boolean cleans;
  private final Cleaning cleaning;
  private final @Nullable Set<String> given;
  private final boolean quotesText;
  private final BitSet numeric = new BitSet();

  private final Map<String, Long> counts = new LinkedHashMap<>();
  private final BitSet countedInRow = new BitSet();
  private final Set<String> doubts = new HashSet<>();
  private @Nullable InputException refusal;

  /** Creates the rules for a table whose first records are {@code sample}. */
  public CellRules(String file, List<Row> sample, ReadOptions options) {
    this.file = file;
    notes = options.notes;
    cleaning = options.cleaning;
    cleans = !options.rules.isLegacy() && !options.plainList;
    List<String> spellings = options.rules.missing();
    given = spellings == null ? null : Set.copyOf(spellings);
    quotesText = quotesText(sample);
  }

  /** Says whether a cell is one of the usual spellings of a missing number. */
  public static boolean isUsuallyMissing(String cell) {
    return USUAL.contains(cell);
  }

  /** Says whether quotes stand around all text, and not only where a delimiter needs them. */
  private static boolean quotesText(List<Row> rows) {
    boolean needless = false;
    for (Row row : rows) {
      for (int column = 0; column < row.width(); column++) {
        String cell = row.cell(column);
        boolean word = !cell.isEmpty() && Character.isLetter(cell.charAt(0));
        if (word && row.isQuoted(column)) {
          needless = needless || cell.chars().allMatch(c -> "\",;|\t\r\n".indexOf(c) < 0);
        } else if (word
            && !USUAL.contains(cell)
            && !BARE_WORDS.contains(cell)
            && !NumberText.looksNumeric(cell)) {
          return false;
        }
      }
    }
    return needless;
  }

  /** Returns a cell with a plain space for each Unicode one, and no outer or zero-width ones. */
  static String clean(String cell) {
    int at = 0;
    while (at < cell.length() && cell.charAt(at) < '\u00A0') {
      at++;
    }
    while (at < cell.length() && !isHiddenBlank(cell.charAt(at))) {
      at++;
    }
    if (at == cell.length()) {
      return cell.strip();
    }
    StringBuilder clean = new StringBuilder(cell.length());
    for (int i = 0; i < cell.length(); i++) {
      char c = cell.charAt(i);
      if (ZERO_WIDTH_SPACES.indexOf(c) < 0) {
        clean.append(Character.isSpaceChar(c) ? ' ' : c);
      }
    }
    return clean.toString().strip();
  }

  private static boolean isHiddenBlank(char c) {
    return c == '\u00A0'
        || (c >= '\u1680' && c <= '\u3000' && Character.isSpaceChar(c))
        || (c >= '\u180E' && ZERO_WIDTH_SPACES.indexOf(c) >= 0);
  }

  /** Says whether cells are cleaned. Those of plain lists, and under 0.1.0's rules, are not. */
  boolean cleans() {
    return cleans;
  }

  /** Says whether spellings were given, which may then be those of numbers or typed values. */
  boolean hasOwnSpellings() {
    return given != null && !given.isEmpty();
  }

  /** Says that a column holds numbers, lists of them, or bits. */
  void markNumeric(int column) {
    numeric.set(column);
  }

  /** Returns a row without the cells that may be missing values, to judge its columns by. */
  Row withoutMissing(Row row) {
    String[] cells = new String[row.width()];
    for (int column = 0; column < cells.length; column++) {
      String cell = cleans ? clean(row.cell(column)) : row.cell(column);
      cells[column] = spellsMissing(row, column, cell) ? "" : cell;
    }
    return new Row(row.line(), List.of(cells));
  }

  private boolean spellsMissing(Row row, int column, String cell) {
    boolean listed =
        given == null
            ? cleans && cell.length() <= LONGEST_USUAL && USUAL.contains(cell) && !row.isTyped()
            : !given.isEmpty() && given.contains(cell.strip());
    return listed && !row.isQuoted(column);
  }

  /** Returns a cell of the present row as it is compared. It is empty if the value is missing. */
  public String text(Row row, int column) {
    return text(row, column, row.cell(column));
  }

  String text(Row row, int column, String written) {
    String cell = cleans ? clean(written) : written;
    if (!spellsMissing(row, column, cell)) {
      return cell;
    }
    boolean doubtful =
        given == null && DOUBTFUL.contains(cell) && !quotesText && !numeric.get(column);
    if (!countedInRow.get(column)) {
      countedInRow.set(column);
      if (!doubtful) {
        counts.merge(cell.strip(), 1L, Long::sum);
      } else if (!doubts.add(column + cell)) {
        refusal =
            InputErrors.atLine(
                file,
                row.line(),
                (InputErrors.quote(cell) + " repeats in column " + (column + 1))
                    + (". If it stands for a missing value, pass `missing=" + cell + "`;")
                    + " if it is text, pass `missing=`");
      }
    }
    return doubtful ? cell : "";
  }

  /** Says whether a cell of the present row has no value. */
  boolean isEmpty(Row row, int column) {
    if (row.isTyped() && row.isBlank(column)) {
      return true;
    } else if (row.isTyped() && numeric.get(column) && !hasOwnSpellings()) {
      return false; // Spelling a stored number would take longer than reading it.
    }
    String text = text(row, column);
    return text.isBlank() || (numeric.get(column) ? text.equals("[]") : cleaning.empties(text));
  }

  /** Ends the present row, and refuses it if it repeated a doubtful spelling. */
  public void endRow() throws InputException {
    countedInRow.clear();
    if (refusal != null) {
      throw refusal;
    }
  }

  /** Ends the table, with a note that counts its missing values. */
  public void finish() throws InputException {
    endRow();
    if (!counts.isEmpty()) {
      StringJoiner list = new StringJoiner(", ");
      counts.forEach((spelling, count) -> list.add(count + " " + InputErrors.quote(spelling)));
      notes.accept(
          (file + ": cells that spell a missing value are read as empty: " + list)
              + (given == null ? "; `missing` replaces the list of spellings" : ""));
      counts.clear();
    }
  }
}
