package io.sextant.io.internal.format.xlsx;

import io.sextant.io.internal.stream.Limits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.CellAddress;

/**
 * How references to a sheet change when some of its rows are removed. Rows count from 1. A formula
 * can be kept only if its value cannot change, since nothing here works it out again.
 *
 * @param tables the names of the sheet's tables, in lower case
 * @param firstRecord the first row that might be removed
 * @param removed the rows that are, in rising order
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record SheetReferences(String sheet, Set<String> tables, int firstRecord, int[] removed) {
  private static final String COLUMN = "\\$?[A-Z]{1,3}";
  private static final String ROW = "\\$?\\d{1,7}";
  private static final String WORD = "[\\p{L}\\p{N}_.\\\\]";
  private static final String CELL = COLUMN + ROW;
  private static final String AREA =
      String.join("|", CELL + ":" + CELL, COLUMN + ":" + COLUMN, ROW + ":" + ROW, CELL);

  /** Quoted text, an area after any sheet's name, a function or a name, or a table's column. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "\"[^\"]*+\""
              + ("|((?:'[^']*+')++!|(?:\\[\\d++])?" + WORD + "++(?::" + WORD + "++)?!)?")
              + ("(" + AREA + ")(?!" + WORD + "|[(\\[!])")
              + ("|(" + WORD + "++)(\\(|\\[(?:\\[#This Row])?)?")
              + "|\\[[^\\[\\]]*+]");

  private static final Pattern CORNER =
      Pattern.compile("(?=[$\\w])(" + COLUMN + ")?(" + ROW + ")?");

  /** Functions that read cells which they do not name. */
  private static final Set<String> ROAMING = Set.of("offset", "indirect");

  /** Functions that tell where a cell lies. */
  private static final Set<String> POSITIONAL = Set.of("row", "cell");

  boolean isRemoved(int row) {
    return Arrays.binarySearch(removed, row) >= 0;
  }

  /** Returns a row's new number; for a removed one, that of the next. */
  int moved(int row) {
    int found = Arrays.binarySearch(removed, row);
    return row - (found >= 0 ? found : -found - 1);
  }

  /** Returns the first and the last row of an area such as {@code A2:C9} or {@code A:C}. */
  static int[] rowsOf(String area) {
    int[] rows =
        CORNER
            .matcher(area)
            .results()
            .filter(corner -> corner.group(2) != null)
            .mapToInt(corner -> Integer.parseInt(corner.group(2).replace("$", "")))
            .sorted()
            .toArray();
    return rows.length == 0
        ? new int[] {1, Limits.SHEET_ROWS}
        : new int[] {rows[0], rows[rows.length - 1]};
  }

  /** Returns the top left corner of a list of areas, to which the formula of a rule is relative. */
  static CellAddress cornerOf(String areas) {
    int row = Limits.SHEET_ROWS;
    int column = Limits.SHEET_COLUMNS;
    for (MatchResult corner : CORNER.matcher(areas).results().toList()) {
      row = Math.min(row, rowsOf(corner.group())[0]);
      column = Math.min(column, corner.group(1) == null ? 0 : columnOf(corner.group(1)));
    }
    return new CellAddress(row - 1, column);
  }

  private static int columnOf(String letters) {
    return new CellAddress(letters.replace("$", "") + "1").getColumn();
  }

  boolean reachesRecords(String area) {
    return rowsOf(area)[1] >= firstRecord;
  }

  /** Returns what is left of a list of areas with blanks between them. */
  String shrink(String areas) {
    StringJoiner left = new StringJoiner(" ");
    for (String area : areas.strip().split(" +", -1)) {
      int[] rows = rowsOf(area);
      int first = moved(rows[0]);
      int last = rows[1] == Limits.SHEET_ROWS ? rows[1] : moved(rows[1] + 1) - 1;
      if (first <= last) {
        int colon = area.indexOf(':') + 1;
        left.add(withRow(area.substring(0, colon), first) + withRow(area.substring(colon), last));
      }
    }
    return left.toString();
  }

  private static String withRow(String corners, int row) {
    return corners.replaceAll("\\d++", Integer.toString(row));
  }

  /** Shrinks this sheet's areas in a setting such as the print area. */
  String shrinkIn(String formula) {
    return TOKEN
        .matcher(formula)
        .replaceAll(token -> {
          boolean ours = token.group(1) != null && namesSheet(token.group(1));
          String area = ours ? shrink(token.group(2)) : "";
          return Matcher.quoteReplacement(
              ours ? token.group(1) + (area.isEmpty() ? "#REF!" : area) : token.group());
        });
  }

  /**
   * Says whether a formula has the same value whichever records are removed.
   *
   * @param row its row in this sheet, or 0 if it lies elsewhere
   */
  boolean isSteady(String formula, int row) {
    for (MatchResult token : TOKEN.matcher(formula).results().toList()) {
      String area = token.group(2);
      if (area != null) {
        boolean ours = token.group(1) == null ? row > 0 : namesSheet(token.group(1));
        if (ours && reachesRecords(area) && !isOwnRow(area, row)) {
          return false;
        }
      } else if (token.group(3) != null) {
        String word = token.group(3).toLowerCase(Locale.ROOT);
        boolean unsteady =
            token.group().endsWith("(")
                ? ROAMING.contains(word) || (row > 0 && POSITIONAL.contains(word))
                : tables.contains(word) && (row == 0 || !token.group().endsWith("Row]"));
        if (unsteady) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean isOwnRow(String area, int row) {
    return Arrays.equals(rowsOf(area), new int[] {row, row}) && !area.matches(".*\\$\\d.*");
  }

  /** A span of sheets, as in {@code Jan:Dec!A1}, might hold this one. */
  private boolean namesSheet(String prefix) {
    String name = prefix.replaceAll("^'|'?!$", "").replace("''", "'");
    return name.equalsIgnoreCase(sheet) || name.contains(":");
  }

  /** Returns a steady formula of this sheet as it reads once its row is {@code to}. */
  String follow(String formula, int row, int to) {
    return to == row ? formula : shift(formula, to - row, 0, row);
  }

  /** Returns a formula as it reads when it is copied from one cell to another. */
  String copy(String formula, CellAddress from, CellAddress to) {
    return shift(formula, to.getRow() - from.getRow(), to.getColumn() - from.getColumn(), 0);
  }

  /** Shifts the relative references: all of them, or else those to this sheet's {@code onlyRow}. */
  private String shift(String formula, int down, int right, int onlyRow) {
    return TOKEN
        .matcher(formula)
        .replaceAll(token -> {
          String area = token.group(2);
          String prefix = token.group(1) == null ? "" : token.group(1);
          boolean moves =
              area != null
                  && (onlyRow == 0
                      || ((prefix.isEmpty() || namesSheet(prefix)) && isOwnRow(area, onlyRow)));
          return Matcher.quoteReplacement(
              moves ? prefix + shiftArea(area, down, right) : token.group());
        });
  }

  private static String shiftArea(String area, int down, int right) {
    List<String> corners = new ArrayList<>();
    for (MatchResult corner : CORNER.matcher(area).results().toList()) {
      String column = corner.group(1) == null ? "" : corner.group(1);
      String row = corner.group(2) == null ? "" : corner.group(2);
      corners.add(
          (isFixed(column) ? column : CellAddress.convertNumToColString(columnOf(column) + right))
              + (isFixed(row) ? row : Integer.toString(Integer.parseInt(row) + down)));
    }
    return String.join(":", corners);
  }

  private static boolean isFixed(String coordinate) {
    return coordinate.isEmpty() || coordinate.startsWith("$");
  }
}
