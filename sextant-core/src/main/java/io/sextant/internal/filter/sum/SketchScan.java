package io.sextant.internal.filter.sum;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Adds up the fields' bounds for every row, on one thread. At a wide radius each field alone finds
 * too many rows, while few rows are near in all of them at once.
 */
final class SketchScan<T> {
  static final int BLOCK = 512;

  /** The time for each field to start on a query, and to bound a row. */
  static final double QUERY_NANOS = 1500;

  static final double ROW_NANOS = 0.8;

  private final List<FieldSketch<T, ?>.Query> fields = new ArrayList<>();
  private final double[] sums = new double[BLOCK];
  private double given;

  SketchScan(List<FieldSketch<T, ?>> sketches) {
    sketches.forEach(sketch -> fields.add(sketch.new Query()));
  }

  void start(T query) {
    given = 0;
    for (FieldSketch<T, ?>.Query field : fields) {
      field.start(query);
      given += field.given();
    }
  }

  /**
   * Returns the sums for at most {@link #BLOCK} rows, in an array that the next call overwrites.
   * {@link Splits#roundedDown} makes a lower bound of each.
   */
  double[] sums(int firstRow, int count) {
    Arrays.fill(sums, 0, count, given);
    for (FieldSketch<T, ?>.Query field : fields) {
      field.addTo(sums, firstRow, count);
    }
    return sums;
  }
}
