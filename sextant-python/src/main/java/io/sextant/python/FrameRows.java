package io.sextant.python;

import io.sextant.io.ColumnType;
import io.sextant.io.internal.record.IntegerType;
import io.sextant.io.internal.stream.Utf8Texts;
import io.sextant.io.internal.tabular.BatchCursor;
import io.sextant.io.internal.tabular.Row;
import io.sextant.io.internal.tabular.TypedCells;
import io.sextant.metric.VectorType;
import io.sextant.run.Progress;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A cursor on the rows of a {@link Frame}. A column that was not loaded is empty. */
final class FrameRows extends TypedCells implements BatchCursor {
  private static final int BATCH_ROWS = 1 << 12;

  /** From so many columns on, vectors are filled in tiles of rows, which stay in the cache. */
  private static final int WIDE = 8;

  private static final int TILE_ROWS = 128;

  private final @Nullable ArrowColumn[] columns;
  private final int[] loaded;
  private final @Nullable Object[] values;
  private final int rows;
  private final Progress reading;
  private final Row row = new Row(0, this);
  private int next;

  FrameRows(@Nullable ArrowColumn[] columns, int rows, Progress reading) {
    this.columns = columns;
    this.rows = rows;
    this.reading = reading;
    loaded = IntStream.range(0, columns.length).filter(i -> columns[i] != null).toArray();
    values = new Object[columns.length];
  }

  @Override
  public @Nullable Row next() {
    if (next == rows) {
      return null;
    }
    for (int i : loaded) {
      ArrowColumn column = columns[i];
      values[i] = column == null ? null : column.value(next);
    }
    advance(1);
    return row;
  }

  private void advance(int count) {
    next += count;
    if (next % BATCH_ROWS == 0 || next == rows) {
      reading.update("reading", next, rows);
    }
  }

  @Override
  public int batchAhead() {
    return next % BATCH_ROWS == 0 ? Math.min(BATCH_ROWS, rows - next) : 0;
  }

  @Override
  public void skipBatch() {
    advance(batchAhead());
  }

  @Override
  public @Nullable Utf8Texts texts(int column) {
    ArrowColumn read = columns[column];
    return read != null ? read.texts(next, batchAhead()) : null;
  }

  @Override
  public @Nullable IntFunction<String> cells(int column) {
    ArrowColumn read = columns[column];
    return read != null ? read.cells(next, batchAhead()) : _ -> "";
  }

  @Override
  public @Nullable IntToDoubleFunction numbers(int column) {
    ArrowColumn read = columns[column];
    return read != null ? read.numbers(next, batchAhead()) : null;
  }

  @Override
  @SuppressWarnings("unchecked") // The type says which array T is.
  public <T> @Nullable IntFunction<T> vectors(int[] chosen, VectorType<T> type) {
    int count = batchAhead();
    if (chosen.length == 1) {
      return Objects.requireNonNull(columns[chosen[0]]).vectors(next, count, type);
    } else if (chosen.length < WIDE) {
      return null;
    }
    Object[] vectors = new Object[count];
    Arrays.setAll(
        vectors,
        _ -> type == VectorType.FLOATS ? new float[chosen.length] : new double[chosen.length]);
    for (int start = 0; start < count; start += TILE_ROWS) {
      Object[] tile = Arrays.copyOfRange(vectors, start, Math.min(count, start + TILE_ROWS));
      for (int axis = 0; axis < chosen.length; axis++) {
        if (!Objects.requireNonNull(columns[chosen[axis]]).copyTo(tile, axis, next + start)) {
          return null;
        }
      }
    }
    return i -> (T) vectors[i];
  }

  @Override
  public @Nullable Object value(int column) {
    return values[column];
  }

  @Override
  public ColumnType type(int column) {
    ArrowColumn read = columns[column];
    return read != null ? read.columnType() : ColumnType.TEXT;
  }

  @Override
  public IntegerType integerType(int column) {
    ArrowColumn read = columns[column];
    return read != null ? read.integerType() : IntegerType.UNKNOWN;
  }

  @Override
  public int size() {
    return columns.length;
  }
}
