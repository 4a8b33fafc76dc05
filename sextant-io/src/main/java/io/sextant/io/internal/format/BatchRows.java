package io.sextant.io.internal.format;

import io.sextant.io.ColumnBatch;
import io.sextant.io.ColumnType;
import io.sextant.io.internal.record.IntegerType;
import io.sextant.io.internal.record.ReadOptions;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.tabular.Row;
import io.sextant.io.internal.tabular.TypedCells;
import io.sextant.io.internal.tabular.TypedTable;
import io.sextant.io.internal.tabular.TypedTable.CellKind;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of column batches that lie in memory. */
public final class BatchRows extends TypedCells implements Row.Cursor {
  private final Iterator<ColumnBatch> rest;
  private final Row row = new Row(0, this);
  private ColumnBatch batch;
  private int[] used = {};
  private int next;

  /** A column's function may be costly, so it is called once for each row. */
  private final @Nullable Object[] values;

  private BatchRows(Iterator<ColumnBatch> batches) {
    rest = batches;
    batch = batches.hasNext() ? batches.next() : new ColumnBatch(0);
    values = new Object[batch.names().size()];
  }

  /** Returns the records that {@code options} choose. */
  public static Records<?> open(String name, Iterable<ColumnBatch> batches, ReadOptions options)
      throws IOException {
    BatchRows rows = new BatchRows(batches.iterator());
    List<CellKind> kinds =
        IntStream.range(0, rows.size())
            .mapToObj(column -> kindOf(rows.batch.type(column)))
            .toList();
    return new TypedTable(rows.batch.names(), kinds, rows.batch.index())
        .open(
            name,
            options,
            chosen -> {
              rows.used = chosen.stream().toArray();
              return rows;
            });
  }

  private static CellKind kindOf(Class<?> type) {
    if (type == float[].class) {
      return CellKind.FLOATS;
    } else if (type == double[].class || type == long[].class) {
      return CellKind.NUMBERS;
    } else if (type == Float.class) {
      return CellKind.FLOAT;
    }
    return type == byte[].class
        ? CellKind.BYTES
        : Number.class.isAssignableFrom(type) ? CellKind.NUMBER : CellKind.TEXT;
  }

  @Override
  public @Nullable Row next() {
    while (next == batch.size()) {
      if (!rest.hasNext()) {
        return null;
      }
      ColumnBatch later = rest.next();
      if (later != batch && !later.names().equals(batch.names())) {
        throw new IllegalArgumentException(
            "a batch has the columns " + later.names() + ", not " + batch.names());
      }
      batch = later;
      next = 0;
    }
    for (int column : used) {
      values[column] = batch.get(column, next);
    }
    next++;
    return row;
  }

  @Override
  public @Nullable Object value(int column) {
    return values[column];
  }

  @Override
  public ColumnType type(int column) {
    return batch.columnType(column);
  }

  @Override
  public IntegerType integerType(int column) {
    int bits = batch.storedBits(column);
    Class<?> type = batch.type(column);
    boolean whole = type == Long.class || type == long[].class || type == BigDecimal.class;
    return bits == 1
        ? IntegerType.BOOLEAN
        : whole
            ? new IntegerType(bits, false)
            : kindOf(type) == CellKind.TEXT ? IntegerType.UNKNOWN : IntegerType.NONE;
  }

  @Override
  public int size() {
    return values.length;
  }
}
