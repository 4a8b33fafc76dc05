package io.sextant.internal.metric.series;

import static io.sextant.internal.kernel.align.SeriesKernels.SPARE;

import io.sextant.internal.cost.DistanceCosts;
import io.sextant.internal.kernel.align.SeriesKernels;
import io.sextant.internal.metric.Bounds;
import io.sextant.internal.storage.Sequences;
import java.util.Arrays;
import java.util.Optional;

/**
 * The farthest that a point of either set lies from the other set. A point is skipped as soon as
 * any neighbour is within the farthest so far (Taha and Hanbury, 2015).
 */
record Hausdorff(int axes) implements SeriesDistance {
  @Override
  public boolean isMetric() {
    return true;
  }

  @Override
  public double nanos(double points) {
    return DistanceCosts.HAUSDORFF.of(points * axes);
  }

  @Override
  public double scansPerPivot() {
    return DistanceCosts.HAUSDORFF_SCANS_PER_PIVOT;
  }

  @Override
  public Optional<Bounds<double[]>> bounds(Sequences rows, SeriesKernels kernels) {
    return Optional.of(new Extents(rows, axes, false, kernels));
  }

  @Override
  public SeriesEvaluator newEvaluator(SeriesKernels kernels) {
    return new SeriesEvaluator() {
      private final PointSet query = new PointSet(axes);
      private final PointSet other = new PointSet(axes);

      @Override
      public void bind(double[] values) {
        query.load(values, values.length);
      }

      @Override
      public double distance(double[] values, int count, double limit) {
        other.load(values, count);
        double cutoff = limit * limit * (1 + 0x1p-50) + Double.MIN_NORMAL;
        double square = query.farthestFrom(other, 0, cutoff, kernels);
        return Math.sqrt(other.farthestFrom(query, square, cutoff, kernels));
      }
    };
  }

  /** Points with an array for each axis, and the last repeated to fill a block. */
  private static final class PointSet {
    /** Points are visited in strides, since neighbours on a curve have similar distances. */
    private static final int STRIDE = 8;

    private double[][] axes;
    private int size;
    private int padded;

    /** The point that last ended a search, and so is likely to end the next. */
    private int lastFarPoint;

    PointSet(int axisCount) {
      axes = new double[axisCount][0];
    }

    void load(double[] values, int count) {
      size = count / axes.length;
      padded = Math.ceilDiv(size, SPARE) * SPARE;
      if (axes[0].length < padded) {
        axes = new double[axes.length][padded];
      }
      Series.splitAxes(values, size, axes, 0, 1);
      for (double[] axis : axes) {
        Arrays.fill(axis, size, padded, axis[size - 1]);
      }
    }

    /** Raises a squared distance to that of the farthest point, or to any above the cut-off. */
    double farthestFrom(PointSet other, double square, double cutoff, SeriesKernels kernels) {
      if (square <= cutoff && lastFarPoint < size) {
        square =
            Math.max(
                square,
                kernels.nearestSquare(axes, lastFarPoint, other.axes, 0, other.padded, square));
      }
      double pace = (double) other.size / size;
      for (int first = 0; first < STRIDE && square <= cutoff; first++) {
        for (int i = first; i < size && square <= cutoff; i += STRIDE) {
          // On similar curves, a near point lies about as far along.
          int from = Math.clamp((int) (i * pace) - SPARE / 2, 0, other.padded - SPARE);
          if (kernels.nearestSquare(axes, i, other.axes, from, from + SPARE, square) > square) {
            double nearest = kernels.nearestSquare(axes, i, other.axes, 0, other.padded, square);
            square = Math.max(square, nearest);
            lastFarPoint = square > cutoff ? i : lastFarPoint;
          }
        }
      }
      return square;
    }
  }
}
