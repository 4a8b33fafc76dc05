package io.sextant.io.internal.format.parquet;

import dev.hardwood.Validity;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.LayerKind;
import io.sextant.io.ColumnType;
import io.sextant.io.internal.record.IntegerType;
import io.sextant.io.internal.stream.Utf8Texts;
import io.sextant.io.internal.tabular.BatchCursor;
import io.sextant.io.internal.tabular.RowNumbers;
import io.sextant.io.internal.tabular.TypedCells;
import io.sextant.io.internal.tabular.TypedTable.CellKind;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** A cursor on one leaf column of a Parquet file. Lists of lists are laid end to end. */
final class ParquetColumn {
  private final ColumnReader reader;
  final IntegerType integerType;
  final ColumnType type;
  private final CellKind kind;
  private final boolean list;

  /** The offsets of each level of lists in the batch, from the outermost. */
  private final List<int[]> levels = new ArrayList<>();

  private IntFunction<?> items = _ -> "";
  private Validity present = Validity.NO_NULLS;

  /** The batch as it is stored, where that needs no conversion. */
  private float @Nullable [] floats;

  private double @Nullable [] doubles;
  private long @Nullable [] integers;

  private int row;

  /** The row's value, unless it is a plain float or double. */
  private @Nullable Object value;

  private boolean plain;

  ParquetColumn(ColumnReader reader) {
    this.reader = reader;
    kind = ParquetValues.kind(reader.getColumnSchema());
    integerType = ParquetValues.integerType(reader.getColumnSchema());
    type = ParquetValues.columnType(reader.getColumnSchema());
    list = reader.getColumnSchema().maxRepetitionLevel() > 0;
  }

  /** Moves to a row of the batch. */
  void moveTo(int row) {
    this.row = row;
    if (!plain) {
      value = list ? list() : item(row);
    }
  }

  /** Takes the batch that the reader has moved to. */
  void takeBatch() {
    present = reader.getLeafValidity();
    items = ParquetValues.of(reader);
    switch (reader.getColumnSchema().type()) {
      case FLOAT -> floats = reader.getFloats();
      case DOUBLE -> doubles = reader.getDoubles();
      default -> integers = ParquetValues.plainIntegers(reader);
    }
    plain = !list && (floats != null || doubles != null);
    levels.clear();
    for (int layer = 0; layer < reader.getLayerCount(); layer++) {
      if (reader.getLayerKind(layer) == LayerKind.REPEATED) {
        levels.add(reader.getLayerOffsets(layer));
      }
    }
  }

  /** Returns the row's {@linkplain TypedCells#value value}. */
  @Nullable Object value() {
    return plain ? numberOrNull(item(row)) : value;
  }

  /** Arrow and Spark keep NaN apart from null, but pandas means the same by both. */
  private static @Nullable Object numberOrNull(@Nullable Object item) {
    return item instanceof Number number && !Double.isNaN(number.doubleValue()) ? item : null;
  }

  /** Returns the row's number, or NaN. */
  double number() {
    if (!plain) {
      return value instanceof Number number ? number.doubleValue() : Double.NaN;
    } else if (present.isNull(row)) {
      return Double.NaN;
    }
    return doubles != null ? doubles[row] : floats != null ? floats[row] : Double.NaN;
  }

  /** See {@link BatchCursor#texts}. Hardwood gives a null no bytes, and never reuses an array. */
  @Nullable Utf8Texts texts() {
    return list || !ParquetValues.isText(reader.getColumnSchema())
        ? null
        : Utf8Texts.checked(
            reader.getBinaryValues(),
            reader.getBinaryStarts(),
            reader.getBinaryEnds(),
            reader.getRecordCount());
  }

  /** See {@link BatchCursor#cells}. */
  @Nullable IntFunction<String> cells() {
    if (storedNumbers() == null) {
      Utf8Texts texts = texts();
      return texts == null ? null : texts::get;
    }
    Validity stored = present;
    IntFunction<?> numbers = items;
    return i -> TypedCells.spell(stored.isNull(i) ? null : numberOrNull(numbers.apply(i)));
  }

  /** See {@link BatchCursor#numbers}. */
  @Nullable IntToDoubleFunction numbers() {
    IntToDoubleFunction numbers = storedNumbers();
    if (numbers == null || present.hasNulls()) {
      return null;
    }
    int count = reader.getRecordCount();
    for (int i = 0; i < count; i++) {
      if (!(Math.abs(numbers.applyAsDouble(i)) < RowNumbers.EXACT_INTEGERS)) {
        return null;
      }
    }
    return numbers;
  }

  /** The view holds this batch's array, while the fields move on to the next. */
  private @Nullable IntToDoubleFunction storedNumbers() {
    if (list) {
      return null;
    } else if (doubles != null) {
      double[] stored = doubles;
      return i -> stored[i];
    } else if (floats != null) {
      float[] stored = floats;
      return i -> stored[i];
    }
    long[] stored = integers;
    return stored == null ? null : i -> (double) stored[i];
  }

  private @Nullable Object item(int index) {
    return present.isNull(index) ? null : items.apply(index);
  }

  private Object list() {
    int start = row;
    int end = row + 1;
    for (int[] offsets : levels) {
      start = offsets[start];
      end = offsets[end];
    }
    boolean whole = !present.hasNulls() || present.nextNull(start, end) < 0;
    if (whole && floats != null) {
      return Arrays.copyOfRange(floats, start, end);
    } else if (whole && doubles != null) {
      return Arrays.copyOfRange(doubles, start, end);
    } else if (whole && integers != null) {
      return Arrays.copyOfRange(integers, start, end);
    }
    List<@Nullable Object> values = new ArrayList<>(end - start);
    for (int index = start; index < end; index++) {
      values.add(item(index));
    }
    if (!kind.isList()) {
      return values;
    } else if (values.stream().allMatch(Long.class::isInstance)) {
      return values.stream().mapToLong(Long.class::cast).toArray();
    } else if (values.stream().anyMatch(BigInteger.class::isInstance)) {
      return values; // They still serve as words, but doubles would round them.
    }
    return values.stream().mapToDouble(ParquetColumn::toNumber).toArray();
  }

  private static double toNumber(@Nullable Object item) {
    if (item instanceof Boolean set) {
      return set ? 1 : 0;
    }
    return item instanceof Number number ? number.doubleValue() : Double.NaN;
  }
}
