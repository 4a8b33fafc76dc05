package io.sextant.cli.terminal;

import io.sextant.io.ColumnBatch;
import io.sextant.io.TableWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Text for a terminal, built from top to bottom. No text that it is given can steer the terminal.
 */
public final class Screen {
  private static final int LONGEST_CELL = 100;

  private final StringBuilder out = new StringBuilder();

  /** Spells out the characters that would move the cursor, turn the text around, or not show. */
  public static String safe(String text) {
    StringBuilder safe = new StringBuilder();
    for (int letter : text.codePoints().toArray()) {
      switch (Character.getType(letter)) {
        case Character.CONTROL,
            Character.FORMAT,
            Character.LINE_SEPARATOR,
            Character.PARAGRAPH_SEPARATOR ->
            safe.append(String.format(Locale.ROOT, "<U+%04X>", letter));
        default -> safe.appendCodePoint(letter);
      }
    }
    return safe.toString();
  }

  /** Shortens a text that would fill the screen. */
  public static String cut(String text) {
    return width(text) <= LONGEST_CELL
        ? text
        : text.substring(0, text.offsetByCodePoints(0, LONGEST_CELL)) + "…";
  }

  private static int width(String text) {
    return text.codePointCount(0, text.length());
  }

  /** Returns a number that reads back the same. */
  public static String exact(double value) {
    return plain(BigDecimal.valueOf(value));
  }

  public static String rounded(double value, int digits) {
    return Double.isFinite(value)
        ? plain(BigDecimal.valueOf(value).round(new MathContext(digits)))
        : "∞";
  }

  private static String plain(BigDecimal value) {
    BigDecimal shortest = value.stripTrailingZeros();
    return Math.abs(shortest.precision() - shortest.scale()) < 10
        ? shortest.toPlainString()
        : shortest.toString();
  }

  public static String count(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  public Screen line(String text) {
    out.append(safe(text).stripTrailing()).append('\n');
    return this;
  }

  public Screen heading(String text) {
    return line("").line(text);
  }

  /** Adds a table. */
  public Screen table(ColumnBatch rows) throws IOException {
    try (TableWriter table = new AlignedTable(rows.names())) {
      rows.writeTo(table);
    }
    return this;
  }

  @Override
  public String toString() {
    return out.toString();
  }

  private final class AlignedTable implements TableWriter {
    private final List<List<String>> rows = new ArrayList<>();
    private final List<Boolean> numeric = new ArrayList<>();
    private List<String> row = new ArrayList<>();

    AlignedTable(List<String> columns) {
      rows.add(columns.stream().map(Screen::safe).toList());
    }

    private TableWriter cell(String text, boolean isNumber) {
      if (numeric.size() == row.size()) {
        numeric.add(isNumber);
      }
      row.add(text);
      return this;
    }

    @Override
    public TableWriter text(String value) {
      return cell(safe(cut(value)), false);
    }

    @Override
    public TableWriter integer(long value) {
      return cell(count(value), true);
    }

    @Override
    public TableWriter number(double value) {
      return cell(rounded(value, 6), true);
    }

    @Override
    public void endRow() {
      rows.add(row);
      row = new ArrayList<>();
    }

    @Override
    public void close() {
      int[] widths = new int[numeric.size()];
      for (List<String> cells : rows) {
        for (int column = 0; column < widths.length; column++) {
          widths[column] = Math.max(widths[column], width(cells.get(column)));
        }
      }
      for (List<String> cells : rows) {
        StringBuilder text = new StringBuilder();
        for (int column = 0; column < widths.length; column++) {
          String cell = cells.get(column);
          String padding = " ".repeat(widths[column] - width(cell));
          text.append("  ").append(numeric.get(column) ? padding + cell : cell + padding);
        }
        line(text.toString());
      }
    }
  }
}
