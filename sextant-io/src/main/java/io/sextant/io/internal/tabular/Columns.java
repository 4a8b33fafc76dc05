package io.sextant.io.internal.tabular;

import io.sextant.internal.metric.edit.Typos;
import io.sextant.io.InputException;
import io.sextant.io.internal.stream.InputErrors;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table's columns, to be chosen by name, by number from 1, or by a range such as 2-141. */
public final class Columns {
  private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9})?)?");
  private static final int NAMES_SHOWN = 12;

  private final String file;
  private final @Nullable Row header;
  private final int width;

  Columns(String file, @Nullable Row header, int width) {
    this.file = file;
    this.header = header;
    this.width = width;
  }

  /** Returns those of {@code choices} that only a header can explain. */
  public static List<String> names(List<String> choices) {
    List<String> names = new ArrayList<>();
    for (String choice : choices) {
      if (!RANGE.matcher(choice.strip()).matches()) {
        names.add(choice);
      }
    }
    return names;
  }

  /** Returns the cells of {@code row} that spell {@code name}: exactly if any do, else loosely. */
  public static List<Integer> find(Row row, String name) {
    List<Integer> exact = new ArrayList<>();
    List<Integer> loose = new ArrayList<>();
    String folded = fold(name);
    for (int column = 0; column < row.width(); column++) {
      if (row.cell(column).equals(name)) {
        exact.add(column);
      } else if (fold(row.cell(column)).equals(folded)) {
        loose.add(column);
      }
    }
    return exact.isEmpty() ? loose : exact;
  }

  private static String fold(String name) {
    return tidy(Normalizer.normalize(name, Normalizer.Form.NFKC).replace('_', ' '))
        .toLowerCase(Locale.ROOT);
  }

  /** Drops outer blanks and invisible marks, and makes one space of any other run of blanks. */
  private static String tidy(String name) {
    StringBuilder tidy = new StringBuilder();
    boolean gap = false;
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (Character.isWhitespace(c) || Character.isSpaceChar(c)) {
        gap = !tidy.isEmpty();
      } else if (Character.getType(c) != Character.FORMAT) {
        tidy.append(gap ? " " : "").append(c);
        gap = false;
      }
    }
    return tidy.toString();
  }

  @Nullable Row header() {
    return header;
  }

  public int width() {
    return width;
  }

  /** Returns the header's name for a column, or else one made of its number. */
  String name(int column) {
    return header == null || header.cell(column).isBlank()
        ? "column_" + (column + 1)
        : header.cell(column).strip();
  }

  /**
   * Says whether the header calls a column "id", or leaves the first unnamed as pandas and R do.
   */
  boolean isLabel(int column) {
    return header != null
        && (fold(header.cell(column)).equals("id") || (column == 0 && header.cell(0).isBlank()));
  }

  boolean has(String choice) {
    return names(List.of(choice)).isEmpty() || (header != null && !find(header, choice).isEmpty());
  }

  /** Returns the positions, from 0, of the columns that {@code option} chose. */
  List<Integer> resolve(List<String> choices, String option) throws InputException {
    List<Integer> chosen = new ArrayList<>();
    for (String choice : choices) {
      Matcher range = RANGE.matcher(choice.strip());
      if (range.matches()) {
        int first = Integer.parseInt(range.group(1));
        int open = choice.contains("-") ? width : first;
        int last = range.group(2) == null ? open : Integer.parseInt(range.group(2));
        if (first < 1 || last > width || first > last) {
          throw new InputException(
              file, option + " " + choice + " does not fit: the columns run from 1 to " + width);
        }
        for (int column = first; column <= last; column++) {
          chosen.add(column - 1);
        }
      } else {
        chosen.add(byName(choice, option));
      }
    }
    return chosen;
  }

  private int byName(String name, String option) throws InputException {
    String asked = option + " " + InputErrors.quote(name);
    if (header == null) {
      throw new InputException(file, asked + " needs a header; give the column's number from 1");
    }
    List<Integer> found = find(header, name);
    if (found.isEmpty()) {
      List<String> names = IntStream.range(0, width).mapToObj(this::name).toList();
      String guess = Typos.guess(name, names).map("; "::concat).orElse("");
      throw InputErrors.atLine(
              file, header.line(), asked + " is not in the header, which has " + this + guess)
          .lackingColumnOf(option);
    } else if (found.size() > 1) {
      throw InputErrors.atLine(
          file, header.line(), asked + " names several columns; give the column's number from 1");
    }
    return found.getFirst();
  }

  /** Lists the columns for a message. */
  @Override
  public String toString() {
    if (header == null) {
      return "1 to " + width;
    }
    StringJoiner list = new StringJoiner(", ", "", width > NAMES_SHOWN ? ", ..." : "");
    for (int column = 0; column < Math.min(width, NAMES_SHOWN); column++) {
      list.add(InputErrors.quote(header.cell(column)));
    }
    return list.toString();
  }
}
