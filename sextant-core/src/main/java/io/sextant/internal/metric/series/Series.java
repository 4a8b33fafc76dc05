package io.sextant.internal.metric.series;

import io.sextant.internal.metric.vector.VectorChecks;
import io.sextant.metric.VectorType;

/** A series as an array of doubles, in which the numbers of each point lie together. */
final class Series {
  private Series() {}

  /** Checks a series, and returns its numbers. */
  static <T> double[] widen(VectorType<T> type, SeriesDistance measure, T series) {
    double[] values = new double[type.length(series)];
    measure.checkCount(values.length);
    type.toDoubles(series, values);
    VectorChecks.check(values);
    return values;
  }

  /** Copies points to an array for each axis, at {@code first}, {@code first + step} and so on. */
  static void splitAxes(double[] values, int points, double[][] axes, int first, int step) {
    for (int axis = 0; axis < axes.length; axis++) {
      double[] out = axes[axis];
      for (int point = 0; point < points; point++) {
        out[first + point * step] = values[point * axes.length + axis];
      }
    }
  }
}
