package io.sextant.cli.terminal;

import io.sextant.io.ColumnBatch;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Text for a terminal, built from top to bottom. No text given to it can steer the terminal. */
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

  /** Adds a table. A column is aligned to the right if it starts with a number. */
  public Screen table(ColumnBatch rows) {
    List<StringBuilder> lines = Stream.generate(StringBuilder::new).limit(rows.size() + 1).toList();
    for (int column = 0; column < rows.names().size(); column++) {
      List<String> cells = new ArrayList<>(List.of(safe(rows.names().get(column))));
      for (int row = 0; row < rows.size(); row++) {
        cells.add(spell(rows.get(column, row)));
      }
      int widest = cells.stream().mapToInt(Screen::width).max().orElseThrow();
      boolean numeric = rows.size() > 0 && rows.get(column, 0) instanceof Number;
      for (int line = 0; line < cells.size(); line++) {
        String cell = cells.get(line);
        String padding = " ".repeat(widest - width(cell));
        lines.get(line).append("  ").append(numeric ? padding + cell : cell + padding);
      }
    }
    lines.forEach(text -> line(text.toString()));
    return this;
  }

  private static String spell(@Nullable Object cell) {
    return switch (cell) {
      case null -> "";
      case Long whole -> count(whole);
      case Double number -> rounded(number, 6);
      case Object text -> safe(cut(text.toString()));
    };
  }

  @Override
  public String toString() {
    return out.toString();
  }
}
