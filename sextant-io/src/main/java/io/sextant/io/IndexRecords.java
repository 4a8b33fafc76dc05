package io.sextant.io;

import io.sextant.Entry;
import io.sextant.io.internal.record.ColumnNames;
import io.sextant.io.internal.record.ColumnRole;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.record.Selection;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.tabular.CellRules;
import io.sextant.io.internal.tabular.Row;
import io.sextant.metric.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PrimitiveIterator;
import org.jspecify.annotations.Nullable;

/** The objects of a saved index as records, in the order in which they were added. */
final class IndexRecords<T> implements Records<T> {
  private final SavedIndex<T> saved;
  private final PrimitiveIterator.OfLong ids;
  private final Map<ColumnRole, List<Integer>> places = new HashMap<>();
  private final CellRules rules;
  private @Nullable Entry<T> entry;

  /** The columns of the roles in {@code options} must be among the kept ones. */
  IndexRecords(SavedIndex<T> saved, PrimitiveIterator.OfLong ids, ReadOptions options)
      throws InputException {
    this.saved = saved;
    this.ids = ids;
    rules = new CellRules(saved.name(), List.of(), options);
    if (options.countsFilled) {
      throw new InputException(
          saved.name(),
          "an index lacks the other columns that "
              + ColumnRole.COMPLETE.option
              + " counts; name the file");
    }
    for (Map.Entry<ColumnRole, List<String>> role : options.roles.entrySet()) {
      List<Integer> found = new ArrayList<>();
      for (String column : ColumnNames.split(role.getValue(), saved.keptNames())) {
        found.add(placeOf(column, role.getKey()));
      }
      places.put(role.getKey(), found);
    }
  }

  /** A kept column goes by its name, or by the number that it was kept by. */
  private int placeOf(String column, ColumnRole role) throws InputException {
    List<String> names = saved.keptNames();
    List<String> given = ColumnNames.split(saved.settings().keep(), names);
    List<Integer> named = ColumnNames.find(names, column);
    if (!named.isEmpty()) {
      return named.getFirst();
    } else if (given.size() == names.size() && given.contains(column)) {
      return given.indexOf(column);
    }
    throw new InputException(
        saved.name(),
        ("the index has no column " + InputErrors.quote(column) + " for " + role.option)
            + "; it has only those that `keep` named when it was built");
  }

  @Override
  public DataType<T> type() {
    return saved.type();
  }

  @Override
  public boolean next() throws InputException {
    rules.endRow();
    entry = ids.hasNext() ? saved.index().entry(ids.nextLong()).orElseThrow() : null;
    return entry != null;
  }

  @Override
  public T object() {
    return entry().item();
  }

  @Override
  public String written() {
    return saved.label(entry()).text();
  }

  @Override
  public void finish() throws InputException {
    rules.finish();
  }

  @Override
  public List<String> cells(ColumnRole role) {
    List<Integer> found = places.get(role);
    return found == null
        ? List.of()
        : found.stream().map(column -> rules.text(new Row(0, entry().cells()), column)).toList();
  }

  @Override
  public @Nullable String id() {
    return entry().key();
  }

  @Override
  public Selection selection() {
    int same = places.getOrDefault(ColumnRole.SAME, List.of()).size();
    int different = places.getOrDefault(ColumnRole.DIFFERENT, List.of()).size();
    return new Selection("", List.of(), saved.keptNames(), List.of(), same, different, false);
  }

  @Override
  public ColumnType idType() {
    return saved.idType();
  }

  @Override
  public ColumnType keptType(int column) {
    return saved.keptTypes().get(column);
  }

  @Override
  public String kept(int column) {
    return entry().cells().get(column);
  }

  private Entry<T> entry() {
    return Objects.requireNonNull(entry);
  }
}
