package io.sextant.table.internal;

import io.sextant.internal.metric.DeclaredBuiltIn;
import io.sextant.internal.metric.sum.WeightedSum;
import io.sextant.io.ColumnBatch;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.metric.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The columns {@code distance_C}, which end the results of a sum: each field's own distance, before
 * its weight. A cell is empty where either record lacks the field.
 *
 * @param names one for each field, or none if the metric is no sum of fields
 */
public record FieldDistances<T>(List<String> names, Metric<T> metric) {
  /** Returns a field's distance between two records, or NaN if either lacks it. */
  public static <T> double between(Metric<T> sum, int field, T left, T right) {
    return between(
        ((WeightedSum<T>) DeclaredBuiltIn.functionOf(sum)).parts().get(field), left, right);
  }

  private static <T, P> double between(Part<T, P> part, T left, T right) {
    return part.isMissingFrom(left) || part.isMissingFrom(right)
        ? Double.NaN
        : part.metric().distance(part.getter().apply(left), part.getter().apply(right));
  }

  /**
   * Adds the columns to a batch. The rows' objects are fetched at once, since a saved index may be
   * closed before the batch is read.
   *
   * @param unpaired the rows that hold no pair, whose cells are empty
   */
  public ColumnBatch addTo(
      ColumnBatch batch, IntFunction<T> lefts, IntFunction<T> rights, IntPredicate unpaired) {
    if (names.isEmpty()) {
      return batch;
    }
    List<@Nullable T> left = objects(batch.size(), lefts, unpaired);
    List<@Nullable T> right = objects(batch.size(), rights, unpaired);
    for (int place = 0; place < names.size(); place++) {
      int field = place;
      IntToDoubleFunction cells =
          row -> {
            T one = left.get(row);
            T other = right.get(row);
            return one == null || other == null ? Double.NaN : between(metric, field, one, other);
          };
      // Several threads write cells, which a user's function may not allow.
      if (!metric.facts().contains(Fact.THREAD_SAFE)) {
        double[] measured = IntStream.range(0, batch.size()).mapToDouble(cells).toArray();
        cells = row -> measured[row];
      }
      batch.number(freeName(names.get(field), batch.names()), cells);
    }
    return batch;
  }

  private List<@Nullable T> objects(int rows, IntFunction<T> side, IntPredicate unpaired) {
    List<@Nullable T> objects = new ArrayList<>(rows);
    for (int row = 0; row < rows; row++) {
      objects.add(unpaired.test(row) ? null : side.apply(row));
    }
    return objects;
  }

  /** A name that is taken, as where two fields compare one column, gains a number. */
  public static String freeName(String name, List<String> taken) {
    String free = name;
    for (int number = 2; taken.stream().anyMatch(free::equalsIgnoreCase); number++) {
      free = name + "_" + number;
    }
    return free;
  }
}
