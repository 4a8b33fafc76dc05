package io.sextant.io.internal.tabular;

import io.sextant.internal.metric.edit.Typos;
import io.sextant.io.InputException;
import io.sextant.io.internal.record.ColumnNames;
import io.sextant.io.internal.stream.InputErrors;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table's columns, to be chosen by name, by number from 1, or by a range such as 2-141. */
public final class Columns {
  private static final int NAMES_SHOWN = 12;

  private final String file;
  private final @Nullable Row header;
  private final List<String> names;
  private final int width;
  private final IntPredicate index;

  Columns(String file, @Nullable Row header, int width) {
    this(file, header, width, _ -> false);
  }

  /** An open range, such as 2-, passes over the columns that are an {@code index} of the rows. */
  Columns(String file, @Nullable Row header, int width, IntPredicate index) {
    this.index = index;
    this.file = file;
    this.header = header;
    this.names = header == null ? List.of() : header.cells();
    this.width = width;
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

  List<String> names(List<Integer> columns) {
    return columns.stream().map(this::name).toList();
  }

  /** Says whether the header calls a column "id", or leaves the first unnamed, like R or pandas. */
  boolean isLabel(int column) {
    return header != null
        && (ColumnNames.fold(header.cell(column)).equals("id")
            || (column == 0 && header.cell(0).isBlank()));
  }

  /** Returns the single names, numbers and ranges that {@code choices} list. */
  List<String> split(List<String> choices) {
    return ColumnNames.split(choices, names);
  }

  /** Returns the columns that have {@code name}. */
  List<Integer> find(String name) {
    return ColumnNames.find(names, name);
  }

  /** Says whether the header has every name in {@code choice}. */
  boolean has(String choice) {
    return split(List.of(choice)).stream()
        .allMatch(part -> ColumnNames.isPosition(part) || !find(part).isEmpty());
  }

  /** Returns the positions, from 0, of the columns that {@code option} chose. */
  List<Integer> resolve(List<String> choices, String option) throws InputException {
    List<Integer> chosen = new ArrayList<>();
    for (String part : split(choices)) {
      Matcher range = ColumnNames.RANGE.matcher(part.strip());
      if (!range.matches()) {
        chosen.add(byName(part, option));
        continue;
      }
      int first = Integer.parseInt(range.group(1));
      int open = part.contains("-") ? width : first;
      int last = range.group(2) == null ? open : Integer.parseInt(range.group(2));
      boolean fits = first >= 1 && last <= width && first <= last;
      if ((!fits || part.contains("-")) && !find(part).isEmpty()) {
        chosen.add(byName(part, option));
      } else if (fits) {
        IntStream.range(first - 1, last)
            .filter(column -> !part.strip().endsWith("-") || !index.test(column))
            .forEach(chosen::add);
      } else {
        throw new InputException(
            file, option + " " + part + " does not fit: the columns run from 1 to " + width);
      }
    }
    return chosen;
  }

  private int byName(String name, String option) throws InputException {
    String asked = option + " " + InputErrors.quote(name);
    if (header == null) {
      throw new InputException(file, asked + " needs a header; give the column's number from 1");
    }
    List<Integer> found = find(name);
    if (found.isEmpty()) {
      List<String> all = IntStream.range(0, width).mapToObj(this::name).toList();
      String guess = Typos.guess(name, all).map("; "::concat).orElse("");
      throw InputErrors.atLine(
              file, header.line(), asked + " is not in the header, which has " + this + guess)
          .lackingColumnOf(option);
    } else if (found.size() > 1) {
      throw InputErrors.atLine(
          file, header.line(), asked + " names several columns; give the column's number from 1");
    }
    return found.getFirst();
  }

  /** Lists the first few of {@code names} for a message. */
  public static String list(List<String> names) {
    StringJoiner list = new StringJoiner(", ", "", names.size() > NAMES_SHOWN ? ", ..." : "");
    names.stream().limit(NAMES_SHOWN).map(InputErrors::quote).forEach(list::add);
    return list.toString();
  }

  /** Lists the columns for a message. */
  @Override
  public String toString() {
    return header == null ? "1 to " + width : list(names.subList(0, Math.min(width, names.size())));
  }
}
