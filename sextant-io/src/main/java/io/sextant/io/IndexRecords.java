package io.sextant.io;

import io.sextant.Entry;
import io.sextant.io.internal.record.ColumnNames;
import io.sextant.io.internal.record.ColumnRole;
import io.sextant.io.internal.record.Condition;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.ReadRules;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.record.Selection;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.tabular.CellRules;
import io.sextant.io.internal.tabular.Row;
import io.sextant.metric.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import org.jspecify.annotations.Nullable;

/** The objects of a saved index as records, in the order in which they were added. */
final class IndexRecords<T> implements Records<T> {
  // A condition may also test these two, whose cells follow the kept ones.
  private final int idPlace;
  private final int textPlace;

  private final SavedIndex<T> saved;
  private final PrimitiveIterator.OfLong ids;
  private final Map<ColumnRole, List<Integer>> places = new HashMap<>();
  private final CellRules rules;
  private final List<Condition> conditions = new ArrayList<>();
  private long id;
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
    idPlace = saved.keptNames().size();
    textPlace = idPlace + 1;
    for (Condition condition : options.conditions) {
      int place = testedPlace(condition.column());
      if (place >= 0) {
        conditions.add(condition);
        places.computeIfAbsent(ColumnRole.WHERE, _ -> new ArrayList<>()).add(place);
      } else if (!options.conditionsOptional) {
        throw lacking(condition.column(), ColumnRole.WHERE);
      }
    }
  }

  private int testedPlace(String column) {
    IndexSettings settings = saved.settings();
    String idColumn = settings.id();
    List<List<String>> compared = ReadRules.of(settings.notes()).names();
    if (keptPlace(column) >= 0) {
      return keptPlace(column);
    } else if (idColumn != null && !ColumnNames.find(List.of(idColumn), column).isEmpty()) {
      return idPlace;
    }
    boolean oneText =
        saved.isText()
            && compared.size() == 1
            && compared.getFirst().size() == 1
            && settings.fragments() == 0;
    return oneText && !ColumnNames.find(compared.getFirst(), column).isEmpty() ? textPlace : -1;
  }

  private int placeOf(String column, ColumnRole role) throws InputException {
    int place = keptPlace(column);
    if (place < 0) {
      throw lacking(column, role);
    }
    return place;
  }

  /** A kept column goes by its name, or by the number that it was kept by. */
  private int keptPlace(String column) {
    List<String> names = saved.keptNames();
    List<String> given = ColumnNames.split(saved.settings().keep(), names);
    List<Integer> named = ColumnNames.find(names, column);
    if (!named.isEmpty()) {
      return named.getFirst();
    } else if (given.size() == names.size() && given.contains(column)) {
      return given.indexOf(column);
    }
    return -1;
  }

  private InputException lacking(String column, ColumnRole role) {
    return new InputException(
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
    entry = null;
    id = ids.hasNext() ? ids.nextLong() : -1;
    return id >= 0;
  }

  /** Returns the index's own id of the record. */
  long position() {
    return id;
  }

  @Override
  public InputException error(String file, String problem) {
    return new InputException(file + ", id " + id(), problem);
  }

  @Override
  public T object() {
    return entry().item();
  }

  @Override
  public String written() {
    return saved.label(id).text();
  }

  @Override
  public void finish() throws InputException {
    rules.finish();
  }

  @Override
  public List<String> cells(ColumnRole role) {
    List<Integer> found = places.get(role);
    if (found == null) {
      return List.of();
    }
    List<String> cells = saved.index().cellsOf(id);
    if (Collections.max(found) >= idPlace) {
      Labelled.Label label = saved.label(id);
      cells = new ArrayList<>(label.kept());
      Collections.addAll(cells, label.id(), label.text());
    }
    Row row = new Row(0, cells);
    List<String> texts = new ArrayList<>(found.size());
    found.forEach(column -> texts.add(rules.text(row, column)));
    return texts;
  }

  @Override
  public @Nullable String id() {
    return entry().key();
  }

  @Override
  public Selection selection() {
    int same = places.getOrDefault(ColumnRole.SAME, List.of()).size();
    int different = places.getOrDefault(ColumnRole.DIFFERENT, List.of()).size();
    return new Selection(
        "", List.of(), saved.keptNames(), List.of(), same, different, conditions, false);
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
    if (entry == null) {
      entry = saved.index().entry(id).orElseThrow();
    }
    return entry;
  }
}
