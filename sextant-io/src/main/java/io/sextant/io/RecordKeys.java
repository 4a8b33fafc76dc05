package io.sextant.io;

import io.sextant.internal.text.Cleaning;
import io.sextant.io.internal.record.ColumnRole;
import io.sextant.io.internal.record.Condition;
import io.sextant.io.internal.record.KeySpelling;
import io.sextant.io.internal.record.PackedList;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.RecordFilter;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.record.Selection;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.join.MatchKeys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The cells that say which objects may match, and how many each stands for. Every list has an entry
 * for each of a dataset's {@linkplain Dataset#objects objects}, or is empty if no such column was
 * chosen. Keys are composed (NFC), have no outer blanks, and are cleaned as the text is. A whole
 * number, a moment or a boolean has one spelling: {@code 94110.0} is {@code 94110}.
 */
public final class RecordKeys {
  private final String file;
  private final Cleaning cleaning;
  private final RecordFilter filter;
  private final List<String> conditions;
  private final boolean asSpelled;
  private final Map<String, String> known = new HashMap<>();
  private final List<String> same = new ArrayList<>();
  private final List<List<String>> different = new ArrayList<>();
  final PackedList<String> preferred = new PackedList<>();
  private long[] counts = {};
  private int counted;
  private int lacking;
  private int excluded;

  /** Refuses columns of keys that are not as many as those of an earlier file. */
  RecordKeys(String file, Selection chosen, ReadOptions options) throws InputException {
    this.file = file;
    cleaning = options.cleaning;
    filter = new RecordFilter(file, chosen, cleaning);
    conditions = chosen.conditions().stream().map(Condition::text).toList();
    asSpelled = options.rules.isLegacy();
    checkWidth(ColumnRole.SAME, chosen.same(), options.rules.same());
    checkWidth(ColumnRole.DIFFERENT, chosen.different(), options.rules.different());
  }

  private void checkWidth(ColumnRole role, int own, int earlier) throws InputException {
    if (own > 0 && earlier > 0 && own != earlier) {
      throw new InputException(
          file,
          ("the key of " + role.option + " has " + own + (own == 1 ? " column" : " columns"))
              + (" here, but " + earlier + " in the first file; choose as many in each"));
    }
  }

  /**
   * Adds the cells of the record that {@code cursor} is on, or returns false if it fails a
   * condition or a key is empty.
   */
  boolean add(Records<?> cursor) throws InputException {
    if (!filter.passes(cursor)) {
      excluded++;
      return false;
    }
    List<String> agreeing = cursor.cells(ColumnRole.SAME);
    List<String> differing = cursor.cells(ColumnRole.DIFFERENT);
    if (hasBlank(agreeing) || hasBlank(differing)) {
      lacking++;
      return false;
    }
    if (!agreeing.isEmpty()) {
      same.add(key(agreeing));
    }
    for (int column = 0; column < differing.size(); column++) {
      if (column == different.size()) {
        different.add(new ArrayList<>());
      }
      different.get(column).add(key(differing.subList(column, column + 1)));
    }
    cursor.cells(ColumnRole.PREFER).forEach(preferred::append);
    cursor.cells(ColumnRole.COMPLETE).forEach(preferred::append);
    List<String> count = cursor.cells(ColumnRole.COUNT);
    if (!count.isEmpty()) {
      addCount(count.getFirst(), cursor);
    }
    return true;
  }

  /** Returns the cells that {@link Dataset#preference} orders. */
  public List<String> preferred() {
    return Collections.unmodifiableList(preferred);
  }

  private static boolean hasBlank(List<String> cells) {
    for (String cell : cells) {
      if (cell.isBlank()) {
        return true;
      }
    }
    return false;
  }

  /** Equal keys share one string. No cell holds the NUL that joins several. */
  private String key(List<String> cells) {
    String joined = spelling(cells.getFirst());
    for (int i = 1; i < cells.size(); i++) {
      joined = joined + '\0' + spelling(cells.get(i));
    }
    return known.computeIfAbsent(joined, first -> first);
  }

  private String spelling(String cell) {
    return KeySpelling.cleaned(asSpelled ? cell.strip() : KeySpelling.of(cell.strip()), cleaning);
  }

  /** Says whether both have {@link #same} keys but none in common, so that nothing can match. */
  public boolean sharesNoneWith(RecordKeys other) {
    return !same.isEmpty()
        && !other.same.isEmpty()
        && Collections.disjoint(new HashSet<>(same), other.same);
  }

  private void addCount(String cell, Records<?> cursor) throws InputException {
    Matcher whole = CountText.FORM.matcher(cell.strip());
    if (!whole.matches()) {
      throw cursor.error(
          file,
          (cell.isBlank() ? "the empty cell" : InputErrors.quote(cell))
              + " is not a count. Write a whole number from 1, with no thousands separators");
    }
    if (counted == counts.length) {
      counts = Arrays.copyOf(counts, Math.max(16, 2 * counted));
    }
    counts[counted++] = Long.parseLong(whole.group(1));
  }

  /** Compiled only if there are counts. */
  private static final class CountText {
    /** pandas writes 12.0, but 12.000 may be twelve thousand. */
    static final Pattern FORM = Pattern.compile("0*([1-9]\\d{0,14})(?:\\.00?)?");
  }

  /** Returns keys that are equal where objects agree in all the {@link DataReader#same} columns. */
  public List<String> same() {
    return Collections.unmodifiableList(same);
  }

  /** Returns the keys of each {@link DataReader#different} column, or none without objects. */
  public List<List<String>> different() {
    return different.stream().map(Collections::unmodifiableList).toList();
  }

  /** Returns all the keys, as joins and clusterings take them. */
  public MatchKeys forMatching() {
    return new MatchKeys(same().isEmpty() ? null : same(), different());
  }

  /** Returns the numbers in the {@link DataReader#counts} column. */
  public long[] counts() {
    return Arrays.copyOf(counts, counted);
  }

  /** Returns the {@linkplain DataReader#where conditions} that the records were tested by. */
  public List<String> conditions() {
    return conditions;
  }

  int excluded() {
    return excluded;
  }

  /** Returns how many records have no object only because one of their keys is empty. */
  public int lacking() {
    return lacking;
  }
}
