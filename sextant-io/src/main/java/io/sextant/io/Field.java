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
 * @param place whether the numbers are a latitude and a longitude, as for {@link DataReader#places}
 * @param integers whether the bits are hashes in decimal, as for {@link
 *     DataReader#expectingIntegers}
 * @param optional whether a record keeps its object if these cells are empty, as long as it has
 *     another field. The empty text then stands for this one, whatever its type.
 */
public record Field(
    List<String> columns, DataType<?> type, boolean place, boolean integers, boolean optional) {
  /** Copies the list, and refuses any other type. */
  public Field {
    if (!List.of(DataType.TEXT, VectorType.DOUBLES, DataType.BITS).contains(type)) {
      throw new IllegalArgumentException("a field cannot hold " + type);
    } else if (integers && type != DataType.BITS) {
      throw new IllegalArgumentException("a field of integer hashes holds bits, not " + type);
    } else if (place && type != VectorType.DOUBLES) {
      throw new IllegalArgumentException("a field of places holds numbers, not " + type);
    }
    columns = List.copyOf(columns);
  }

  /** Creates a field that every record needs. */
  public Field(List<String> columns, DataType<?> type, boolean place, boolean integers) {
    this(columns, type, place, integers, false);
  }

  /** Creates a field that may be a place. */
  public Field(List<String> columns, DataType<?> type, boolean place) {
    this(columns, type, place, false);
  }

  /** Creates a field of text, of numbers or of hex digits. */
  public Field(List<String> columns, DataType<?> type) {
    this(columns, type, false);
  }

  /** Returns whether the columns make a vector. */
  public boolean numeric() {
    return type instanceof VectorType;
  }
}
