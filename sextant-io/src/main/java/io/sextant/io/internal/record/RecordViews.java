package io.sextant.io.internal.record;

import io.sextant.io.internal.tabular.BatchCursor;
import io.sextant.io.internal.tabular.TableLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Many records of a table at once, as views of their columns. Each view takes a row's number. */
public record RecordViews<T>(
    int size,
    Compared<T> compared,
    @Nullable IntFunction<String> ids,
    List<IntFunction<String>> kept) {

  /** The rows that have an object, and the objects. */
  public static final class Compared<T> {
    public final int[] rows;

    /** It takes a place in {@link #rows}. */
    public final IntFunction<T> objects;

    public Compared(int size, IntPredicate isEmpty, IntFunction<T> ofRow) {
      int[] found = new int[size];
      int count = 0;
      for (int row = 0; row < size; row++) {
        if (!isEmpty.test(row)) {
          found[count++] = row;
        }
      }
      rows = count == size ? found : Arrays.copyOf(found, count);
      objects = count == size ? ofRow : place -> ofRow.apply(rows[place]);
    }
  }

  /** Takes the cursor's next batch, or leaves it and returns null if it must be read by rows. */
  public static <T> @Nullable RecordViews<T> take(
      BatchCursor cursor, int size, Compared<T> compared, TableLayout layout) {
    IntFunction<String> ids = layout.id() < 0 ? null : cursor.cells(layout.id());
    if (ids == null && layout.id() >= 0) {
      return null;
    }
    List<IntFunction<String>> kept = new ArrayList<>();
    for (int column : layout.kept()) {
      IntFunction<String> cells = cursor.cells(column);
      if (cells == null) {
        return null;
      }
      kept.add(cells);
    }
    cursor.skipBatch();
    return new RecordViews<>(size, compared, ids, kept);
  }
}
