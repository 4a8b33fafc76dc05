package io.sextant.io.internal.record;

import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** Many records of a table at once, as views of their columns. Each view takes a row's number. */
public record RecordViews<T>(
    int size,
    Compared<T> compared,
    @Nullable IntFunction<String> ids,
    List<IntFunction<String>> kept,
    @Nullable IntToLongFunction lines) {

  /** The rows that have an object, and the objects. */
  public static final class Compared<T> {
    public final int[] rows;

    /** It takes a place in {@link #rows}. */
    public final IntFunction<T> objects;

    /** The texts as they were written, by row, where the object is a cleaned copy. */
    public final SortedMap<Integer, String> written = new TreeMap<>();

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
}
