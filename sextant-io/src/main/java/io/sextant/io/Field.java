package io.sextant.io;

import io.sextant.metric.DataType;
import io.sextant.metric.VectorType;
import java.util.List;

/**
 * Columns that make one part of a record, for a weighted sum.
 *
 * @param columns names, numbers or ranges, as {@link DataReader#columns} takes them
 * @param type {@link DataType#TEXT}, {@link VectorType#DOUBLES}, or {@link DataType#BITS} for cells
 *     of hex digits
 */
public record Field(List<String> columns, DataType<?> type) {
  /** Copies the list, and refuses any other type. */
  public Field {
    if (!List.of(DataType.TEXT, VectorType.DOUBLES, DataType.BITS).contains(type)) {
      throw new IllegalArgumentException("a field cannot hold " + type);
    }
    columns = List.copyOf(columns);
  }

  public boolean numeric() {
    return type instanceof VectorType;
  }
}
