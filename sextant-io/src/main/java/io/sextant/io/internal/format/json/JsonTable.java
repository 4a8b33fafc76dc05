package io.sextant.io.internal.format.json;

import io.sextant.io.ColumnType;
import io.sextant.io.Header;
import io.sextant.io.InputException;
import io.sextant.io.internal.record.ColumnNames;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.stream.Limits;
import io.sextant.io.internal.stream.NumberText;
import io.sextant.io.internal.stream.VectorText;
import io.sextant.io.internal.tabular.Row;
import io.sextant.io.internal.tabular.TableLayout;
import io.sextant.io.internal.tabular.TypedCells;
import io.sextant.io.internal.tabular.TypedTable;
import io.sextant.io.internal.tabular.TypedTable.CellKind;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * JSON records as a table. Its columns are the keys of the first records, by their dotted paths. To
 * find a key that an option names, it reads as far ahead as it must.
 */
final class JsonTable implements Row.Cursor {
  /** The one column of records that are not objects. */
  private static final String BARE = "value";

  private static final int SAMPLE_ROWS = 100;

  /** Keys that no option needs are known only to be listed in a message. */
  private static final int SPARE_KEYS = 32;

  private static final ColumnType BOOLEAN = ColumnType.of(Header.Type.BOOLEAN);

  private final String file;
  private final JsonRecords records;
  private final JsonRecords.CellReader body = this::read;
  private final JsonValues values = new JsonValues();
  private final Deque<Row> ahead = new ArrayDeque<>();

  private final List<String> names = new ArrayList<>();
  private final Map<String, Integer> columnOfPath = new HashMap<>();

  /** The paths of the objects that hold columns. */
  private final Set<String> parents = new HashSet<>();

  private final ReadOptions options;
  private final boolean onlyNamed;
  private final boolean takesAll;

  /** The columns whose cells are read. */
  private BitSet wanted = new BitSet();

  private boolean settled;
  private @Nullable Boolean bare;

  private long line;
  private @Nullable Object[] cells = {};
  private final BitSet given = new BitSet();
  private int filledBeyond;

  /** The type of each column's values so far, if it has had any. */
  private final List<@Nullable ColumnType> types = new ArrayList<>();

  private JsonTable(Input input, ReadOptions options) throws IOException {
    this.options = options;
    file = input.name();
    records = new JsonRecords(input, options);
    takesAll = options.takesAllColumns();
    onlyNamed =
        !options.columns.isEmpty()
            && ColumnNames.split(options.wanted(), List.of()).stream()
                .noneMatch(ColumnNames::isPosition);
  }

  static Records<?> open(Input input, ReadOptions options) throws IOException {
    return new JsonTable(input, options).open();
  }

  private Records<?> open() throws IOException {
    readAhead();
    boolean plainQueries =
        Boolean.TRUE.equals(bare)
            && options.queries
            && options.fields.isEmpty()
            && options.roles.isEmpty();
    List<Row> sample = List.copyOf(ahead);
    if (names.isEmpty() && !sample.isEmpty()) {
      throw new InputException(file, "its first records have no keys");
    }
    if (bare != null && bare.equals(options.header) && !options.shared) {
      throw new InputException(
          file, "only the keys of JSON objects name columns, so leave out `header=" + bare + "`");
    }
    List<CellKind> kinds = new ArrayList<>();
    for (int column = 0; column < names.size(); column++) {
      kinds.add(wanted.get(column) ? kindOf(sample, column) : CellKind.TEXT);
    }
    return new TypedTable(names, kinds)
        .open(
            file,
            plainQueries ? options.withoutColumns() : options,
            used -> {
              wanted = used;
              settled = true;
              return this;
            });
  }

  /** Reads until each named key has come, and each compared one has shown what it holds. */
  private void readAhead() throws IOException {
    BitSet filled = new BitSet();
    boolean awaited = true;
    int progress = -1;
    while (ahead.size() < SAMPLE_ROWS || (awaited && !Boolean.TRUE.equals(bare))) {
      Row row = records.next(body);
      if (row == null) {
        return;
      }
      ahead.add(row);
      given.stream().filter(column -> !row.isBlank(column)).forEach(filled::set);
      if (progress < names.size() + filled.cardinality()) {
        progress = names.size() + filled.cardinality();
        awaited = awaits(options.wanted(), _ -> true) || awaits(options.columns, filled::get);
      }
    }
  }

  private boolean awaits(List<String> choices, IntPredicate hasCome) {
    return ColumnNames.split(choices, names).stream()
        .filter(part -> !ColumnNames.isPosition(part))
        .anyMatch(name -> ColumnNames.find(names, name).stream().noneMatch(hasCome::test));
  }

  /** Half of the filled cells are enough, so that a bad cell is reported as one. */
  private CellKind kindOf(List<Row> rows, int column) {
    List<Row> filled = rows.stream().filter(r -> !r.isBlank(column)).limit(SAMPLE_ROWS).toList();
    long lists = filled.stream().filter(row -> isNumbers(row.value(column))).count();
    if (lists > 0 && 2 * lists >= filled.size()) {
      return CellKind.NUMBERS;
    }
    List<String> texts = filled.stream().map(row -> row.cell(column)).toList();
    if (!options.rules.isLegacy() && VectorText.areVectors(texts)) {
      return CellKind.NUMBERS;
    } else if (options.guessesNumbers && NumberText.areCodes(texts)) {
      return CellKind.TEXT;
    }
    return TableLayout.isNumeric(filled, column) ? CellKind.NUMBER : CellKind.TEXT;
  }

  /** Some programs put numbers in quotes. */
  private static boolean isNumbers(@Nullable Object value) {
    return value instanceof double[]
        || (value instanceof List<?> items
            && items.stream().allMatch(item -> NumberText.looksNumeric(TypedCells.spell(item))));
  }

  @Override
  public @Nullable Row next() throws IOException {
    return ahead.isEmpty() ? records.next(body) : ahead.poll();
  }

  private TypedCells read(JsonParser json, long start) throws InputException {
    line = start;
    cells = new Object[names.size()];
    given.clear();
    filledBeyond = 0;
    boolean isObject = json.currentToken() == JsonToken.START_OBJECT;
    if (json.currentToken() != JsonToken.VALUE_NULL) {
      if (bare != null && bare == isObject) {
        throw error("of this record and those above, some are JSON objects and some are not");
      }
      bare = !isObject;
      if (isObject) {
        readKeys(json, "");
      } else {
        readValue(json, BARE);
      }
    }
    @Nullable Object[] row = cells;
    int beyond = filledBeyond;
    return new TypedCells() {
      @Override
      public int filledBeyond() {
        return beyond;
      }

      @Override
      public @Nullable Object value(int column) {
        return column < row.length ? row[column] : null;
      }

      // Grows with the keys that are found further down.
      @Override
      public int size() {
        return names.size();
      }
    };
  }

  private void readKeys(JsonParser json, String prefix) throws InputException {
    for (String key; (key = json.nextName()) != null; ) {
      json.nextToken();
      readValue(json, prefix.isEmpty() ? key : prefix.concat(key));
    }
  }

  private void readValue(JsonParser json, String path) throws InputException {
    boolean isObject = json.currentToken() == JsonToken.START_OBJECT;
    Integer known = columnOfPath.get(path);
    int column = known != null ? known : add(path, json.currentToken());
    boolean descends =
        isObject && (!settled || takesAll || options.countsFilled || parents.contains(path));
    if (column >= 0 && wanted.get(column)) {
      if (given.get(column)) {
        throw error("the record has the key " + InputErrors.quote(path) + " twice; remove one");
      }
      given.set(column);
      boolean isBoolean = json.currentToken().isBoolean();
      Object value = values.read(json);
      if (value != null) {
        noteType(column, value, isBoolean);
      }
      cells = column < cells.length ? cells : Arrays.copyOf(cells, 2 * column + 1);
      cells[column] = value;
      if (descends) {
        try (JsonParser again = JsonValues.parser(new StringReader(String.valueOf(value)))) {
          again.nextToken();
          readKeys(again, path + ".");
        }
      }
    } else if (descends) {
      readKeys(json, path + ".");
    } else if (options.countsFilled) {
      filledBeyond += TypedCells.spell(values.read(json)).isBlank() ? 0 : 1;
    } else {
      json.skipChildren();
    }
  }

  private void noteType(int column, Object value, boolean isBoolean) {
    ColumnType type = isBoolean ? BOOLEAN : ColumnType.TEXT;
    if (value instanceof Number && !(value instanceof BigInteger)) {
      type = value instanceof Long ? ColumnType.INTEGER : ColumnType.NUMBER;
    }
    ColumnType known = types.get(column);
    types.set(column, known == null ? type : known.or(type));
  }

  @Override
  public ColumnType type(int column) {
    return Objects.requireNonNullElse(types.get(column), ColumnType.TEXT);
  }

  /** Returns the column of a new key, or -1 if it gets none. */
  private int add(String path, JsonToken value) throws InputException {
    boolean isObject = value == JsonToken.START_OBJECT;
    if (settled) {
      if (takesAll && !isObject && value != JsonToken.VALUE_NULL) {
        throw error(
            ("the key " + InputErrors.quote(path) + " first appears here;")
                + " name the keys to compare with `column`");
      }
      return -1;
    }
    List<String> key = List.of(path);
    boolean named =
        ColumnNames.split(options.wanted(), key).stream()
            .anyMatch(part -> !ColumnNames.find(key, part).isEmpty());
    boolean needed =
        named || (!isObject && (!onlyNamed || options.countsFilled || Boolean.TRUE.equals(bare)));
    if (!needed && (isObject || names.size() >= SPARE_KEYS)) {
      return -1;
    } else if (names.size() == Limits.COLUMNS) {
      throw error("the records pass the limit of " + Limits.COLUMNS + " keys");
    }
    int column = names.size();
    names.add(path);
    types.add(null);
    columnOfPath.put(path, column);
    wanted.set(column, needed);
    for (int dot = path.indexOf('.'); dot >= 0; dot = path.indexOf('.', dot + 1)) {
      parents.add(path.substring(0, dot));
    }
    return column;
  }

  private InputException error(String problem) {
    return InputErrors.atLine(file, line, problem);
  }
}
