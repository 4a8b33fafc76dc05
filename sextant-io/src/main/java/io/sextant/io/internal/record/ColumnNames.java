package io.sextant.io.internal.record;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Matches what a user typed to the names in a header. A choice lists names, numbers and ranges,
 * with commas between. A name in double quotes is never taken for anything else.
 */
public final class ColumnNames {
  /** A column's number from 1, or a range such as 2-141 or 2-. */
  public static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9})?)?");

  private ColumnNames() {}

  /** Splits choices at those commas that are neither in quotes nor in a name of {@code header}. */
  public static List<String> split(List<String> choices, List<String> header) {
    List<String> parts = new ArrayList<>();
    List<String> withCommas = header.stream().filter(name -> name.contains(",")).toList();
    for (String choice : choices) {
      int start = 0;
      do {
        int end = endOfPart(choice, start, withCommas);
        parts.add(choice.substring(start, end));
        start = end + 1;
      } while (start < choice.length());
    }
    return parts;
  }

  /** The longest name wins, and then the shortest quoted text. */
  private static int endOfPart(String choice, int start, List<String> namesWithCommas) {
    int last = namesWithCommas.isEmpty() ? -1 : choice.length();
    for (int end = last; end > start; end = choice.lastIndexOf(',', end - 1)) {
      if (!spelling(namesWithCommas, choice.substring(start, end)).isEmpty()) {
        return end;
      }
    }
    int first = nextComma(choice, start);
    boolean opens = choice.substring(start, first).strip().startsWith("\"");
    for (int end = first; opens; end = nextComma(choice, end + 1)) {
      if (isQuoted(choice.substring(start, end).strip())) {
        return end;
      }
      opens = end < choice.length();
    }
    return first;
  }

  private static int nextComma(String choice, int from) {
    int comma = choice.indexOf(',', from);
    return comma < 0 ? choice.length() : comma;
  }

  private static boolean isQuoted(String part) {
    return part.length() > 1
        && part.startsWith("\"")
        && part.endsWith("\"")
        && !part.substring(1, part.length() - 1).replace("\"\"", "").contains("\"");
  }

  /** Says whether one part of a choice reads as a number or a range. */
  public static boolean isPosition(String part) {
    return RANGE.matcher(part.strip()).matches();
  }

  /** Says whether only a header can explain one of {@code choices}. */
  public static boolean hasName(List<String> choices) {
    return !split(choices, List.of()).stream().allMatch(ColumnNames::isPosition);
  }

  /** Says whether the first name in {@code choices} is one of {@code cells}. */
  public static boolean firstNameIsIn(List<String> cells, List<String> choices) {
    for (String part : split(choices, cells)) {
      if (!isPosition(part)) {
        return !find(cells, part).isEmpty();
      }
    }
    return false;
  }

  /** Returns the positions in {@code header} of a name, which may be in quotes. */
  public static List<Integer> find(List<String> header, String name) {
    List<Integer> found = spelling(header, name);
    String outer = name.strip();
    return found.isEmpty() && isQuoted(outer)
        ? spelling(header, outer.substring(1, outer.length() - 1).replace("\"\"", "\""))
        : found;
  }

  /** Returns the cells that spell {@code name}: exactly if any do, else loosely. */
  private static List<Integer> spelling(List<String> header, String name) {
    List<Integer> exact = new ArrayList<>();
    List<Integer> loose = new ArrayList<>();
    String folded = fold(name);
    for (int column = 0; column < header.size(); column++) {
      if (header.get(column).equals(name)) {
        exact.add(column);
      } else if (fold(header.get(column)).equals(folded)) {
        loose.add(column);
      }
    }
    return exact.isEmpty() ? loose : exact;
  }

  /** Returns a name in lower case, without invisible marks, and with single spaces inside it. */
  public static String fold(String name) {
    StringBuilder tidy = new StringBuilder();
    boolean gap = false;
    String plain = Normalizer.normalize(name, Normalizer.Form.NFKC);
    for (int i = 0; i < plain.length(); i++) {
      char c = plain.charAt(i);
      if (c == '_' || Character.isWhitespace(c) || Character.isSpaceChar(c)) {
        gap = !tidy.isEmpty();
      } else if (Character.getType(c) != Character.FORMAT) {
        tidy.append(gap ? " " : "").append(c);
        gap = false;
      }
    }
    return tidy.toString().toLowerCase(Locale.ROOT);
  }
}
