package io.sextant.internal.metric.series;

import io.sextant.internal.metric.vector.Coordinates;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Column;
import io.sextant.internal.storage.Numbers;
import io.sextant.internal.storage.Sequences;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.VectorType;
import java.util.List;

/** Packed series of any lengths. The numbers of {@code rows} are the bits of doubles. */
record Series<T>(VectorType<T> type, Sequences rows) {
  static <T> Series<T> pack(VectorType<T> type, List<? extends T> items, Workers workers) {
    int[] lengths = new int[items.size()];
    long total = 0;
    for (int row = 0; row < lengths.length; row++) {
      lengths[row] = type.length(items.get(row));
      total += lengths[row];
    }
    Column column = Column.allocate(total * Double.BYTES);
    Sequences rows = Sequences.of(lengths, new Numbers(column, Double.BYTES, -1), workers);
    for (int row = 0; row < lengths.length; row++) {
      workers.checkCancelled();
      try {
        column.write(rows.start(row) * Double.BYTES, widen(type, items.get(row)), 0, lengths[row]);
      } catch (InvalidObjectException fault) {
        throw fault.at("item", row);
      }
    }
    return new Series<>(type, rows);
  }

  /** Checks a series, and returns its numbers. */
  static <T> double[] widen(VectorType<T> type, T series) {
    double[] values = new double[type.length(series)];
    type.toDoubles(series, values);
    Coordinates.check(values);
    return values;
  }

  /** Copies a row to the start of {@code out}. */
  void read(int row, double[] out) {
    rows.values().column().read(rows.start(row) * Double.BYTES, out, rows.length(row));
  }

  T get(int row) {
    double[] values = new double[rows.length(row)];
    read(row, values);
    return type.fromDoubles(values);
  }
}
