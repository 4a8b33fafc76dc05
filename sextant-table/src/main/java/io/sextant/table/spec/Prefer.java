package io.sextant.table.spec;

import java.io.Serializable;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Which record represents a group: the one with the greatest or least cell in a column, or with the
 * most cells filled.
 *
 * @param column null for the most cells filled
 */
public record Prefer(@Nullable String column, boolean least) implements Serializable {
  /** Follows a table's name in the note that its column is empty. */
  public static final String NO_VALUES =
      ": no record has a value for `prefer`, so the first is preferred";

  /** Takes {@code max:C}, {@code min:C} or {@code complete}. */
  public static Prefer parse(String text) {
    String[] parts = text.split(":", 2);
    String word = parts[0].strip().toLowerCase(Locale.ROOT);
    if (parts.length == 1 && word.equals("complete")) {
      return new Prefer(null, false);
    }
    UsageException.check(
        parts.length == 2 && !parts[1].isBlank() && (word.equals("max") || word.equals("min")),
        "`prefer` takes max:COLUMN, min:COLUMN or complete, not '" + text + "'");
    return new Prefer(parts[1], word.equals("min"));
  }

  /** Returns the text that {@link #parse} takes. */
  @Override
  public String toString() {
    return column == null ? "complete" : (least ? "min:" : "max:") + column;
  }
}
