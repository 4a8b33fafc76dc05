package io.sextant.io.internal.record;

import io.sextant.internal.text.Cleaning;
import io.sextant.io.InputException;
import java.util.List;
import java.util.function.Predicate;

/** Tests the records of one table by the conditions whose columns it has. */
public final class RecordFilter {
  private final String file;
  private final List<Predicate<String>> tests;

  public RecordFilter(String file, Selection chosen, Cleaning cleaning) {
    this.file = file;
    tests = chosen.conditions().stream().map(condition -> condition.test(cleaning)).toList();
  }

  /** Says whether the record that {@code cursor} is on passes them all. */
  public boolean passes(Records<?> cursor) throws InputException {
    List<String> cells = tests.isEmpty() ? List.of() : cursor.cells(ColumnRole.WHERE);
    try {
      for (int i = 0; i < cells.size(); i++) {
        if (!tests.get(i).test(cells.get(i))) {
          return false;
        }
      }
      return true;
    } catch (IllegalArgumentException e) {
      throw cursor.error(file, String.valueOf(e.getMessage()));
    }
  }
}
