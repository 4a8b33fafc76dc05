package io.sextant.internal.kernel.align;

import io.sextant.internal.storage.Column;
import java.util.Optional;

final class PlainSeriesKernels implements SeriesKernels {
  static final SeriesKernels INSTANCE = new PlainSeriesKernels();

  private PlainSeriesKernels() {}

  @Override
  public void fill(StepCosts costs, Diagonal d, int from, int to) {
    for (int i = from; i <= to; i++) {
      int j = i + d.shift;
      double pair = costs.pair(d.a, i, d.b, j, Math.abs(d.lead(i)));
      double skipA = costs.squared() ? pair : costs.skip(d.a, i, i - 1, d.b, j);
      double skipB = costs.squared() ? pair : costs.skip(d.b, j, j + 1, d.a, i);
      d.next[i] =
          Math.min(
              costs.extend(d.before[i - 1], pair),
              Math.min(costs.extend(d.last[i - 1], skipA), costs.extend(d.last[i], skipB)));
    }
  }

  @Override
  public Optional<LaneTable> newLaneTable(StepCosts costs, int axes) {
    return Optional.empty();
  }

  @Override
  public double nearestSquare(double[][] a, int i, double[][] b, int from, int to, double enough) {
    double least = Double.POSITIVE_INFINITY;
    for (int j = from; j < to && least > enough; j++) {
      least = Math.min(least, StepCosts.square(a, i, b, j));
    }
    return least;
  }

  @Override
  public double squaresOutside(Column column, long at, int count, double[] lows, double[] highs) {
    double sum = 0;
    for (int i = 0; i < count; i++) {
      double number = column.getDouble(at + (long) i * Double.BYTES);
      double outside = number - Math.clamp(number, lows[i], highs[i]);
      sum += outside * outside;
    }
    return sum;
  }

  @Override
  public void raiseToGaps(double value, Column column, long at, int count, double[] out) {
    for (int i = 0; i < count; i++) {
      out[i] = Math.max(out[i], Math.abs(value - column.getDouble(at + (long) i * Double.BYTES)));
    }
  }
}
