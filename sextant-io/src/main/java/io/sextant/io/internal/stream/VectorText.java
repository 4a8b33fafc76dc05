package io.sextant.io.internal.stream;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringTokenizer;

/** A vector in one cell, as Python, NumPy, DuckDB and PostgreSQL print them. */
public final class VectorText {
  private static final String OPENING = "[({";
  private static final String CLOSING = "])}";

  /** NumPy prints these around numbers, and "..." in place of the middle of a long array. */
  private static final Set<String> WRAPPERS =
      Set.of("array", "np.float16", "np.float32", "np.float64", "np.int32", "np.int64");

  private static final Set<String> GAPS = Set.of("nan", "NaN", "None", "null", "NULL", "...");

  private VectorText() {}

  /** Returns the items of a list, with those of inner lists; none if the cell is no list. */
  public static List<String> items(String cell) {
    String text = cell.strip();
    int kind = text.length() < 2 ? -1 : OPENING.indexOf(text.charAt(0));
    if (kind < 0) {
      return bareItems(text);
    } else if (text.charAt(text.length() - 1) != CLOSING.charAt(kind)) {
      return List.of();
    }
    List<String> items = new ArrayList<>();
    StringTokenizer words = new StringTokenizer(text, OPENING + CLOSING + ", \t\r\n");
    while (words.hasMoreTokens()) {
      String word = words.nextToken();
      if (!WRAPPERS.contains(word)) {
        items.add(word);
      }
    }
    // Accountants write a negative amount as (1,200).
    boolean amount =
        text.charAt(0) == '('
            && !text.contains(" ")
            && text.matches("\\(\\d{1,3}(,\\d{3})*(\\.\\d+)?\\)");
    return amount ? List.of() : List.copyOf(items);
  }

  /** Without brackets it takes two fractions, since 1,234.5 and 1 234.5 are single numbers. */
  private static List<String> bareItems(String text) {
    if (text.indexOf('.') == text.lastIndexOf('.')) {
      return List.of();
    }
    List<String> items = List.of(text.split("[,\\s]+", -1));
    return items.stream().anyMatch(item -> Double.isNaN(NumberText.parse(item, false)))
        ? List.of()
        : items;
  }

  /** Says whether an item stands for a number that is not there. */
  public static boolean isGap(String item) {
    return GAPS.contains(item);
  }

  /** Says whether at least half of the filled {@code cells} are lists of numbers. */
  public static boolean areVectors(List<String> cells) {
    List<String> filled = cells.stream().filter(c -> !c.isBlank() && !c.equals("[]")).toList();
    long vectors = filled.stream().filter(VectorText::isVector).count();
    return vectors > 0 && 2 * vectors >= filled.size();
  }

  private static boolean isVector(String cell) {
    List<String> items = items(cell);
    // The first few items show enough, and a long vector is not parsed twice.
    return !items.isEmpty()
        && items.stream()
            .limit(8)
            .allMatch(
                item -> isGap(item) || NumberText.looksNumeric(item.replaceFirst("\\.$", "")));
  }
}
