package io.sextant.io.internal.record;

import io.sextant.internal.text.Cleaning;
import io.sextant.io.Field;
import io.sextant.metric.VectorType;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A reader's settings, as the formats see them. A new setting is one more field. A format that
 * reads by other settings changes a {@link #copy}.
 */
public final class ReadOptions implements Cloneable {
  public Content content = Content.ANY;
  public Charset encoding = StandardCharsets.UTF_8;
  public @Nullable String delimiter;
  public @Nullable String sheet;

  /** Whether there is a header; null if the rows must show it. */
  public @Nullable Boolean header;

  /** The choices of compared columns, as they were typed. With fields, all of theirs. */
  public List<String> columns = List.of();

  public List<Field> fields = List.of();
  public @Nullable String id;
  public List<String> keep = List.of();

  /** The columns of each role that has any. */
  public Map<ColumnRole, List<String>> roles = Map.of();

  /** What a record must pass to have an object. */
  public List<Condition> conditions = List.of();

  /** Whether a condition is dropped if the file lacks its column. */
  public boolean conditionsOptional;

  /** The spellings of a missing value that were given to this reader, or null. */
  public @Nullable List<String> missing;

  /** The type that vectors are converted to, or null if they keep the file's. */
  public @Nullable VectorType<?> vectorType;

  /** The letters in a fragment, or 0 if texts stay whole. */
  public int fragments;

  public long limit = Long.MAX_VALUE;

  /** Whether rows of numbers may differ in length. */
  public boolean anyLength;

  public Cleaning cleaning = Cleaning.NONE;

  public int threads = Runtime.getRuntime().availableProcessors();

  /** Whether the compared vector is a latitude and a longitude. */
  public boolean places;

  /** Whether the columns pair with an earlier file's in the order chosen, whatever their names. */
  public boolean pairedByPosition;

  /** Whether the numbers are rows of a distance matrix, whose columns have rules of their own. */
  public boolean distances;

  /** Whether the file is a plain list, with one text on each line, rather than a table. */
  public boolean plainList;

  /** Whether only their looks say that cells are numbers, and neither a metric nor a format. */
  public boolean guessesNumbers;

  /** Whether spaces separate the cells, as in a list of vectors. */
  public boolean splitAtBlanks;

  public ReadRules rules = ReadRules.LATEST;

  /**
   * Whether the settings were meant for another file first, so that this one may lack the id column
   * and kept ones, or have no columns at all.
   */
  public boolean queries;

  /** Whether another file may use the settings that this one's format has no use for. */
  public boolean shared;

  /** Whether the records are data, as those that a saved index gains, and not queries. */
  public boolean moreData;

  /** Whether all columns have the role {@link ColumnRole#COMPLETE}. */
  public boolean countsFilled;

  /** Whether a copy will be asked for, so that a format can refuse before any work. */
  public boolean toBeCopied;

  /** Is told of rows that were skipped, or may be misread. */
  public Consumer<String> notes = _ -> {};

  public ReadOptions copy() {
    try {
      return (ReadOptions) super.clone();
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  public boolean choosesColumns() {
    return !chosen().isEmpty();
  }

  /** Returns the columns that every file must have. */
  public List<String> required() {
    List<String> required = new ArrayList<>(columns);
    roles.values().forEach(required::addAll);
    required.addAll(conditionsOptional ? List.of() : conditionColumns());
    return required;
  }

  public List<String> conditionColumns() {
    return conditions.stream().map(Condition::column).toList();
  }

  /** Returns every choice of columns, and those that conditions read if the file has them. */
  public List<String> wanted() {
    List<String> wanted = chosen();
    wanted.addAll(conditionsOptional ? conditionColumns() : List.of());
    return wanted;
  }

  /** Returns every choice of columns. */
  public List<String> chosen() {
    List<String> chosen = required();
    chosen.addAll(keep);
    chosen.addAll(id == null ? List.of() : List.of(id));
    return chosen;
  }

  /** Says whether a column that appears only further down would be among those compared. */
  public boolean takesAllColumns() {
    return columns.isEmpty()
        || ColumnNames.split(columns, List.of()).stream().anyMatch(c -> c.strip().endsWith("-"));
  }

  /** Says whether a header is declared, or is needed to find a column by name. */
  public boolean asksForHeader() {
    return Boolean.TRUE.equals(header) || ColumnNames.hasName(chosen());
  }

  public ReadOptions withContent(Content content) {
    ReadOptions changed = copy();
    changed.content = content;
    return changed;
  }

  public ReadOptions asNumbers(boolean header, @Nullable String id) {
    ReadOptions changed = withContent(Content.NUMBERS);
    changed.header = header;
    changed.id = id;
    changed.distances = content == Content.DISTANCES;
    return changed;
  }

  public ReadOptions withoutColumns() {
    ReadOptions changed = copy();
    changed.header = null;
    changed.columns = List.of();
    changed.fields = List.of();
    changed.id = null;
    changed.keep = List.of();
    return changed;
  }

  public ReadOptions withoutHeader() {
    ReadOptions changed = copy();
    changed.header = false;
    return changed;
  }
}
