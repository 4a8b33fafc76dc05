package io.sextant.internal.kernel.align;

import io.sextant.internal.kernel.KernelChoice;
import io.sextant.internal.storage.Column;
import java.util.Optional;

/** Loops over time series and curves. Every implementation gives the same distances. */
public interface SeriesKernels {
  /** How far past the last position a call may read and write. */
  int SPARE = 8;

  /** Returns the quickest implementation for a job of about {@code cells} cells of tables. */
  static SeriesKernels select(double cells) {
    // On a few short series, loading the Vector API would take longer than the whole job.
    return KernelChoice.useSimd(cells, 1 << 18)
        ? SimdSeriesKernels.INSTANCE
        : PlainSeriesKernels.INSTANCE;
  }

  /** Fills positions {@code from} to {@code to}, inclusive, of the next diagonal. */
  void fill(StepCosts costs, Diagonal diagonal, int from, int to);

  /** Returns a table for one thread, if these kernels use SIMD. */
  Optional<LaneTable> newLaneTable(StepCosts costs, int axes);

  /**
   * Returns the least squared distance from point {@code i} of {@code a} to the points of {@code b}
   * from {@code from} up to {@code to}, a multiple of {@link #SPARE} further on. Each has an array
   * for each axis. If that is at most {@code enough}, so is the result.
   */
  double nearestSquare(double[][] a, int i, double[][] b, int from, int to, double enough);

  /**
   * Returns the sum, in any order, of the squares by which {@code count} doubles of a column lie
   * outside their ranges. The {@link #SPARE} ranges after those must hold every number.
   */
  double squaresOutside(Column column, long at, int count, double[] lows, double[] highs);

  /** Raises each of {@code out} to the distance between {@code value} and a double of a column. */
  void raiseToGaps(double value, Column column, long at, int count, double[] out);
}
