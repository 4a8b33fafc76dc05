package io.sextant.io.internal.tabular;

import io.sextant.io.internal.stream.Utf8Texts;
import io.sextant.metric.VectorType;
import java.io.IOException;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a format that decodes a batch of each column at once. It can hand over a column's
 * batch whole, as a view that stays good for ever, cannot fail, and serves any thread. Where a cell
 * is in doubt it gives null instead, and the batch is then read a row at a time.
 */
public interface BatchCursor extends Row.Cursor {
  /** Returns the number of rows in the batch that starts at the next row, or 0 if none does. */
  int batchAhead() throws IOException;

  /** Returns that batch's strings, if the column stores text. */
  @Nullable Utf8Texts texts(int column);

  /** Returns what {@link Row#cell} would for each row of that batch. */
  @Nullable IntFunction<String> cells(int column);

  /** Returns that batch's numbers, if every cell holds one that is less than 2^53 in size. */
  @Nullable IntToDoubleFunction numbers(int column);

  /**
   * Returns that batch's vectors, if the cursor can make them faster than from {@link #numbers}.
   */
  default <T> @Nullable IntFunction<T> vectors(int[] columns, VectorType<T> type) {
    return null;
  }

  /** Moves past that batch. */
  void skipBatch();
}
