package io.sextant.io.internal.tabular;

import io.sextant.io.Field;
import io.sextant.io.InputException;
import io.sextant.io.internal.record.ColumnNames;
import io.sextant.io.internal.record.ColumnRole;
import io.sextant.io.internal.record.Condition;
import io.sextant.io.internal.record.Content;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Selection;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.stream.Limits;
import io.sextant.io.internal.stream.NumberText;
import io.sextant.io.internal.stream.VectorText;
import io.sextant.metric.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which cells of a table's rows mean what, as its first rows and the options show.
 *
 * @param start how many rows come before the first record
 * @param fields the positions of each field's columns, if the record has fields
 * @param id the position of the id column, or -1
 * @param guessed whether only their looks say if the compared cells are numbers
 */
public record TableLayout(
    int start,
    Columns columns,
    List<Integer> compared,
    List<List<Integer>> fields,
    int id,
    List<Integer> kept,
    Map<ColumnRole, List<Integer>> roles,
    boolean numeric,
    boolean decimalComma,
    boolean guessed,
    Selection selection,
    CellRules cells) {

  private static final int COLUMNS_NAMED = 6;

  static TableLayout of(String file, List<Row> rows, ReadOptions options) throws InputException {
    if (rows.isEmpty()) {
      boolean numeric = options.content == Content.NUMBERS;
      return new TableLayout(
          0,
          new Columns(file, null, 0),
          List.of(),
          List.of(),
          -1,
          List.of(),
          Map.of(),
          numeric,
          false,
          false,
          Selection.NONE,
          new CellRules(file, rows, options));
    }
    HeaderFinder.Top top = HeaderFinder.find(file, rows, options);
    List<Row> data = rows.subList(top.start(), rows.size());
    Row header = top.header();
    Row first = header == null ? data.getFirst() : header;
    if (first.width() > Limits.CELLS) {
      throw InputErrors.atLine(file, first.line(), "the row passes " + Limits.ofCells());
    }
    // Spreadsheets save empty columns at the right.
    int width = first.filledWidth();
    for (Row row : data) {
      width = Math.max(width, Math.min(first.width(), row.filledWidth()));
    }
    Columns columns = new Columns(file, header, width);
    TableLayout layout = of(file, top.start(), columns, data, options, _ -> true);
    TableNotes.skippedTitles(file, top.titles(), options.notes);
    // Where numbers are compared, a row of words could not have been a record.
    if (top.guessed() && !layout.numeric) {
      TableNotes.guessedHeader(file, first, options.notes);
    }
    return layout;
  }

  /**
   * Lays out a table whose header is settled.
   *
   * @param sample some of its records
   * @param isDefault says whether a column may be compared without being chosen
   */
  static TableLayout of(
      String file,
      int start,
      Columns columns,
      List<Row> sample,
      ReadOptions options,
      IntPredicate isDefault)
      throws InputException {
    CellRules cells = new CellRules(file, sample, options);
    List<Row> data = sample.stream().map(cells::withoutMissing).toList();
    int id = findId(file, columns, options);
    List<String> keep = columns.split(options.keep);
    List<String> present = keep.stream().filter(c -> !options.queries || columns.has(c)).toList();
    List<Integer> kept = new ArrayList<>();
    for (String column : present) {
      kept.addAll(columns.resolve(List.of(column), "`keep`"));
    }
    Map<ColumnRole, List<Integer>> roles = new EnumMap<>(ColumnRole.class);
    Set<Integer> used = new HashSet<>(kept);
    for (Map.Entry<ColumnRole, List<String>> role : options.roles.entrySet()) {
      List<Integer> found = columns.resolve(role.getValue(), role.getKey().option);
      boolean single = role.getKey() == ColumnRole.COUNT || role.getKey() == ColumnRole.PREFER;
      if (single && found.size() > 1) {
        throw new InputException(file, role.getKey().option + " takes one column");
      }
      roles.put(role.getKey(), found);
      used.addAll(found);
    }
    if (options.countsFilled) {
      roles.put(ColumnRole.COMPLETE, IntStream.range(0, columns.width()).boxed().toList());
    }
    List<Condition> conditions =
        options.conditions.stream()
            .filter(condition -> !options.conditionsOptional || columns.has(condition.column()))
            .toList();
    List<Integer> tested = testedColumns(file, columns, conditions, options);
    List<Integer> onlyTested = tested.stream().filter(c -> c != id && !used.contains(c)).toList();
    if (!tested.isEmpty()) {
      roles.put(ColumnRole.WHERE, tested);
      used.addAll(tested);
    }
    ColumnOrder order = new ColumnOrder(file, columns, options);
    List<List<Integer>> fields = new ArrayList<>();
    List<Integer> numericFields = new ArrayList<>();
    for (Field field : options.fields) {
      fields.add(order.of(fields.size(), columns.resolve(field.columns(), "`field`")));
      numericFields.addAll(field.numeric() ? fields.getLast() : List.of());
      if (field.type() != DataType.TEXT) {
        fields.getLast().forEach(cells::markNumeric);
      }
    }
    boolean chosen = !options.columns.isEmpty();
    List<Integer> compared =
        chosen
            ? columns.resolve(options.columns, "`column`")
            : others(columns, id, used).stream().filter(isDefault::test).toList();
    if (!chosen && mayBeCoordinates(data, compared, onlyTested, columns, isDefault)) {
      throw noColumnChosen(file, columns);
    }
    boolean numeric =
        options.content == Content.NUMBERS
            || (options.content == Content.ANY && makeVector(data, compared, options));
    if (!chosen
        && (compared.isEmpty()
            || (compared.size() > 1 && !numeric && !BitCells.areSought(options)))) {
      throw noColumnChosen(file, columns);
    } else if (options.content == Content.ANY
        && compared.size() > 1
        && !numeric
        && fields.isEmpty()) {
      NumbersWithUnits.refuse(file, columns, data, compared);
    }
    boolean decimalComma =
        hasDecimalComma(data, numeric && fields.isEmpty() ? compared : numericFields);
    compared = fields.isEmpty() ? order.of(0, compared) : compared;
    if (fields.isEmpty() && (numeric || options.content.isHex())) {
      compared.forEach(cells::markNumeric);
    } else {
      used.addAll(compared);
    }
    used.addAll(roles.getOrDefault(ColumnRole.COMPLETE, List.of()));
    used.stream().filter(column -> isNumeric(data, column)).forEach(cells::markNumeric);
    noteNumbersInHeader(file, columns, options);
    Selection selection =
        new Selection(
            subject(columns, compared, options),
            columns.names(compared),
            columns.names(kept),
            columns.header() == null || options.distances
                ? List.of()
                : (fields.isEmpty() ? Stream.of(compared) : fields.stream())
                    .map(columns::names)
                    .toList(),
            roles.getOrDefault(ColumnRole.SAME, List.of()).size(),
            roles.getOrDefault(ColumnRole.DIFFERENT, List.of()).size(),
            conditions,
            present.size() < keep.size());
    return new TableLayout(
        start,
        columns,
        compared,
        fields,
        id,
        kept,
        roles,
        numeric,
        decimalComma,
        options.guessesNumbers,
        selection,
        cells);
  }

  private static List<Integer> testedColumns(
      String file, Columns columns, List<Condition> conditions, ReadOptions options)
      throws InputException {
    List<Integer> tested = new ArrayList<>();
    for (Condition condition : conditions) {
      List<Integer> found = columns.resolve(List.of(condition.column()), ColumnRole.WHERE.option);
      if (found.size() != 1) {
        throw new InputException(file, "each `where` tests one column, not " + condition.column());
      } else if (options.distances) {
        throw new InputException(
            file, "a distance matrix must stay square, so it takes no `where`");
      }
      tested.addAll(found);
    }
    return tested;
  }

  /** Among columns of numbers, only the user knows whether one that is tested is also compared. */
  private static boolean mayBeCoordinates(
      List<Row> data,
      List<Integer> compared,
      List<Integer> tested,
      Columns columns,
      IntPredicate isDefault) {
    return tested.stream()
            .anyMatch(c ->
                isDefault.test(c)
                    && !columns.isLabel(c)
                    && !compared.contains(c)
                    && isNumeric(data, c))
        && compared.stream().allMatch(column -> isNumeric(data, column));
  }

  /** Says in a few words what is compared, or nothing if that is a whole row of numbers. */
  private static String subject(Columns columns, List<Integer> compared, ReadOptions options) {
    if (columns.header() == null && compared.size() == columns.width()) {
      return options.plainList ? "each line" : "";
    } else if (compared.size() > COLUMNS_NAMED) {
      return compared.size() + " columns";
    }
    return (compared.size() == 1 ? "the column " : "the columns ")
        + (columns.header() == null
            ? String.join(", ", compared.stream().map(c -> Integer.toString(c + 1)).toList())
            : Columns.list(columns.names(compared)));
  }

  /** A number chooses by position, which may surprise where it is also another column's name. */
  private static void noteNumbersInHeader(String file, Columns columns, ReadOptions options) {
    for (String part : columns.split(options.chosen())) {
      boolean number = ColumnNames.isPosition(part) && !part.contains("-");
      int column = number ? Integer.parseInt(part.strip()) - 1 : -1;
      List<Integer> named =
          column >= 0 && column < columns.width() ? columns.find(part) : List.of();
      if (!named.isEmpty() && !named.contains(column) && !options.distances) {
        options.notes.accept(
            (file + ": " + part + " counts columns from 1, so it chooses ")
                + InputErrors.quote(columns.name(column))
                + ("; for the column named " + part + ", write it in double quotes"));
        return;
      }
    }
  }

  /** Returns the columns that have any use. */
  public BitSet used() {
    BitSet used = new BitSet();
    compared.forEach(used::set);
    kept.forEach(used::set);
    roles.values().forEach(role -> role.forEach(used::set));
    if (id >= 0) {
      used.set(id);
    }
    return used;
  }

  static InputException noColumnChosen(String file, Columns columns) {
    return new InputException(
        file, "say which column to compare with `column`; the columns are " + columns);
  }

  /** Half of the filled cells are enough, so that a bad cell is reported as one. */
  public static boolean isNumeric(List<Row> rows, int column) {
    int numbers = 0;
    int filled = 0;
    for (Row row : rows) {
      filled += row.cell(column).isBlank() ? 0 : 1;
      numbers += NumberText.looksNumeric(row.cell(column)) ? 1 : 0;
    }
    return numbers > 0 && 2 * numbers >= filled;
  }

  private static int findId(String file, Columns columns, ReadOptions options)
      throws InputException {
    String id = options.id;
    if (id == null || (options.queries && !columns.has(id))) {
      return -1;
    }
    List<Integer> found = columns.resolve(List.of(id), "`id`");
    if (found.size() > 1) {
      throw new InputException(file, "`id` takes one column, not " + id);
    }
    return found.getFirst();
  }

  /** Returns the columns that have no other use, or the only column. */
  private static List<Integer> others(Columns columns, int id, Set<Integer> used) {
    if (columns.width() == 1) {
      return List.of(0);
    }
    List<Integer> others = new ArrayList<>();
    for (int column = 0; column < columns.width(); column++) {
      if (column != id && !used.contains(column) && !columns.isLabel(column)) {
        others.add(column);
      }
    }
    return others;
  }

  /** One column of numbers is text, so that postcodes stay postcodes. */
  private static boolean makeVector(List<Row> rows, List<Integer> columns, ReadOptions options) {
    List<String> all = new ArrayList<>();
    boolean lists = false;
    for (int column : columns) {
      List<String> cells = rows.stream().map(row -> row.cell(column)).toList();
      all.addAll(cells);
      if (!rows.isEmpty() && !isNumeric(rows, column)) {
        lists = !options.plainList && !options.rules.isLegacy() && VectorText.areVectors(cells);
        if (!lists) {
          return false;
        }
      }
    }
    return lists || (columns.size() > 1 && !(options.guessesNumbers && NumberText.areCodes(all)));
  }

  private static boolean hasDecimalComma(List<Row> rows, List<Integer> columns) {
    for (Row row : rows) {
      for (int column : columns) {
        if (NumberText.hasDecimalComma(row.cell(column))) {
          return true;
        }
      }
    }
    return false;
  }
}
