package io.sextant.io.internal.tabular;

import io.sextant.io.InputException;
import io.sextant.io.internal.record.RecordViews.Compared;
import io.sextant.metric.DataType;
import io.sextant.metric.VectorType;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** A typed table's rows as vectors that stay floats, or as series that lists hold. */
public final class ListRecords<T> extends TableRecords<T> {
  private final VectorType<T> type;
  private final boolean anyLength;

  ListRecords(
      String file, TableLayout layout, Row.Cursor rows, VectorType<T> type, boolean anyLength) {
    super(file, layout, List.of(), rows);
    this.type = type;
    this.anyLength = anyLength;
  }

  @Override
  public DataType<T> type() {
    return type;
  }

  @Override
  @SuppressWarnings("unchecked") // The type says which array T is.
  public @Nullable T object() throws InputException {
    // The index finds any NaN in a list that is passed on whole, and names its row.
    Object only = compared.length == 1 && !anyLength ? row.value(compared[0]) : null;
    if (type == VectorType.FLOATS && only instanceof float[] list) {
      return list.length == 0 ? null : (T) list;
    } else if (type == VectorType.DOUBLES && only instanceof double[] list) {
      return list.length == 0 ? null : (T) list;
    } else if (isEmpty(compared)) {
      return null;
    }
    double[] numbers = anyLength ? withoutPadding(vector(compared)) : vector(compared);
    return numbers == null || numbers.length == 0 ? null : as(type, numbers);
  }

  /** Returns a series less any NaN at its end, or null if nothing is left. */
  public static double @Nullable [] withoutPadding(double[] series) {
    int length = series.length;
    while (length > 0 && Double.isNaN(series[length - 1])) {
      length--;
    }
    return length == 0 ? null : length == series.length ? series : Arrays.copyOf(series, length);
  }

  @Override
  @Nullable Compared<T> objects(BatchCursor cursor, int size) {
    IntFunction<T> whole = anyLength ? null : cursor.vectors(compared, type);
    if (whole != null) {
      return new Compared<>(size, _ -> false, whole);
    }
    IntToDoubleFunction[] columns = new IntToDoubleFunction[compared.length];
    for (int i = 0; i < columns.length; i++) {
      IntToDoubleFunction numbers = cursor.numbers(compared[i]);
      if (numbers == null) {
        return null;
      }
      columns[i] = numbers;
    }
    return new Compared<>(size, _ -> columns.length == 0, across(columns, type));
  }

  /** It is static so that the view does not keep the file's reader alive. */
  private static <T> IntFunction<T> across(IntToDoubleFunction[] columns, VectorType<T> type) {
    return row -> {
      double[] numbers = new double[columns.length];
      for (int i = 0; i < numbers.length; i++) {
        numbers[i] = columns[i].applyAsDouble(row);
      }
      return as(type, numbers);
    };
  }

  @SuppressWarnings("unchecked") // The type says which array T is.
  private static <T> T as(VectorType<T> type, double[] numbers) {
    return type == VectorType.DOUBLES ? (T) numbers : type.fromDoubles(numbers);
  }
}
