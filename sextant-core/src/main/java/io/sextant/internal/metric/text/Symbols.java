package io.sextant.internal.metric.text;

import io.sextant.internal.storage.Sequences;

/** A reusable buffer for one text's symbols. */
public final class Symbols {
  public int[] values = {};
  public int length;

  /** Returns the buffer, grown to at least {@code capacity} and with its content undefined. */
  public int[] reserve(int capacity) {
    if (values.length < capacity) {
      values = new int[Math.max(capacity, values.length + values.length / 2)];
    }
    return values;
  }

  /** Loads a row, and returns this buffer. */
  public Symbols load(Sequences rows, int row) {
    length = rows.length(row);
    rows.values().read(rows.start(row), length, reserve(length));
    return this;
  }
}
