package io.sextant.internal.metric.series;

import io.sextant.internal.storage.Sequences;

/** Copies one packed series at a time into an array. It is not thread-safe. */
final class RowReader {
  private final Sequences rows;

  /** The row last read, and then numbers that mean nothing. */
  double[] values = {};

  RowReader(Sequences rows) {
    this.rows = rows;
  }

  /** Reads a row, and returns how many numbers it has. */
  int read(int row) {
    int count = rows.length(row);
    if (values.length < count) {
      values = new double[count];
    }
    rows.values().column().read(rows.start(row) * Double.BYTES, values, count);
    return count;
  }
}
