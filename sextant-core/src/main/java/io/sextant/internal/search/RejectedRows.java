package io.sextant.internal.search;

import java.util.function.IntToDoubleFunction;

/**
 * The rows with the highest bounds among those that one query has rejected. They are the likeliest
 * to expose a query that is closer to everything than a metric allows, as when a function skips an
 * empty field.
 */
public final class RejectedRows {
  private static final int KEPT = 16;
  private static final int SAMPLED = 32;

  // In falling order of bound, with a spare place at the end.
  final int[] rows = new int[KEPT + 1];
  final double[] bounds = new double[KEPT + 1];
  int size;

  public void clear() {
    size = 0;
  }

  /** Adds a row, if its bound is above the cut-off. */
  public void add(int row, double bound, double cutoff) {
    if (bound <= cutoff) {
      return;
    }
    int place = size;
    for (; place > 0 && bounds[place - 1] < bound; place--) {
      rows[place] = rows[place - 1];
      bounds[place] = bounds[place - 1];
    }
    rows[place] = row;
    bounds[place] = bound;
    size = Math.min(size + 1, KEPT);
  }

  /** Adds those of a few evenly spaced rows, among {@code count}, that are above the cut-off. */
  public void addSample(int count, IntToDoubleFunction boundOf, double cutoff) {
    int sampled = Math.min(count, SAMPLED);
    for (long i = 0; i < sampled; i++) {
      int row = (int) (i * count / sampled);
      add(row, boundOf.applyAsDouble(row), cutoff);
    }
  }

  /** Returns whether the row at {@code place} also stands at an earlier one. */
  boolean repeats(int place) {
    int first = 0;
    while (rows[first] != rows[place]) {
      first++;
    }
    return first < place;
  }
}
