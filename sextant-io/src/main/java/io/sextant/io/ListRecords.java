package io.sextant.io;

import io.sextant.metric.DataType;
import io.sextant.metric.VectorType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A typed table's rows as vectors that stay floats, or as series that lists hold. */
final class ListRecords<T> extends TableRecords<T> {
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
    double[] numbers = vector(compared);
    int length = numbers.length;
    while (anyLength && length > 0 && Double.isNaN(numbers[length - 1])) {
      length--;
    }
    if (length == 0) {
      return null;
    }
    double[] kept = length == numbers.length ? numbers : Arrays.copyOf(numbers, length);
    return type == VectorType.DOUBLES ? (T) kept : type.fromDoubles(kept);
  }
}
