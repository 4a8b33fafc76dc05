package io.sextant.io.internal.record;

import io.sextant.io.DataReader;
import io.sextant.io.Field;
import io.sextant.io.internal.tabular.Columns;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link DataReader} was told, as the formats see it.
 *
 * @param header whether there is a header; null if the rows must show it
 * @param fields the parts of a record, if it has several; {@code columns} then lists all of theirs
 * @param roles the columns of each role that has any
 * @param anyLength whether rows of numbers may differ in length
 * @param queries whether the options were meant for another file first, so that this one may lack
 *     the id column and kept ones, or have no columns at all
 * @param notes hears of rows that were skipped, or may be misread
 */
public record ReadOptions(
    Content content,
    @Nullable String delimiter,
    @Nullable String sheet,
    @Nullable Boolean header,
    List<String> columns,
    List<Field> fields,
    @Nullable String id,
    List<String> keep,
    Map<ColumnRole, List<String>> roles,
    boolean anyLength,
    boolean queries,
    Consumer<String> notes) {

  public boolean choosesColumns() {
    return !columns.isEmpty() || id != null || !keep.isEmpty() || !roles.isEmpty();
  }

  /** Returns the columns that every file must have. */
  public List<String> required() {
    List<String> required = new ArrayList<>(columns);
    roles.values().forEach(required::addAll);
    return required;
  }

  /** Returns every column that an option chooses. */
  public List<String> chosen() {
    List<String> chosen = required();
    chosen.addAll(keep);
    chosen.addAll(id == null ? List.of() : List.of(id));
    return chosen;
  }

  /** Says whether a column that appears only further down would be among those compared. */
  public boolean takesAllColumns() {
    return columns.isEmpty() || columns.stream().anyMatch(column -> column.strip().endsWith("-"));
  }

  /** Says whether a header is declared, or is needed to find a column by name. */
  public boolean asksForHeader() {
    return Boolean.TRUE.equals(header) || !Columns.names(chosen()).isEmpty();
  }

  public ReadOptions withContent(Content content) {
    return new ReadOptions(
        content, delimiter, sheet, header, columns, fields, id, keep, roles, anyLength, queries,
        notes);
  }

  public ReadOptions asNumbers(boolean header, @Nullable String id) {
    return new ReadOptions(
        Content.NUMBERS,
        delimiter,
        sheet,
        header,
        columns,
        fields,
        id,
        keep,
        roles,
        anyLength,
        queries,
        notes);
  }

  public ReadOptions withoutColumns() {
    return new ReadOptions(
        content, delimiter, sheet, null, List.of(), List.of(), null, List.of(), roles, anyLength,
        queries, notes);
  }

  /** A plain list has no header unless one is declared, or a column is chosen by name. */
  public ReadOptions withHeaderOnlyIfAsked() {
    return header != null || !Columns.names(required()).isEmpty() ? this : withoutHeader();
  }

  public ReadOptions withoutHeader() {
    return new ReadOptions(
        content, delimiter, sheet, false, columns, fields, id, keep, roles, anyLength, queries,
        notes);
  }
}
