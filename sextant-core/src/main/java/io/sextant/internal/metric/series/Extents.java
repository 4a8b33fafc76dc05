package io.sextant.internal.metric.series;

import io.sextant.internal.kernel.align.SeriesKernels;
import io.sextant.internal.metric.Bounds;
import io.sextant.internal.storage.Column;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import io.sextant.internal.storage.Sequences;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The lower bound for curves. Where every point of each curve lies within r of the other, they
 * reach equally far in any direction, give or take r. That is kept for the first axes, which gives
 * a box, and for the two diagonals of the first plane. Curves that are walked in order also start,
 * and end, within r of each other.
 */
final class Extents implements Bounds<double[]> {
  private static final int MOST_AXES = 4;
  private static final double DIAGONAL = Math.sqrt(0.5);

  private final int rows;
  private final int axes;
  private final int directions;
  private final boolean ordered;
  private final SeriesKernels kernels;

  /** Every row's first extent, then every row's second, and so on. */
  private final Column extents;

  private Extents(
      int rows, int axes, boolean ordered, SeriesKernels kernels, @Nullable Column saved) {
    this.rows = rows;
    this.axes = axes;
    this.ordered = ordered;
    this.kernels = kernels;
    directions = axes == 1 ? 1 : Math.min(axes, MOST_AXES) + 2;
    extents = saved != null ? saved : Column.allocate(position(directions * (ordered ? 4 : 2), 0));
  }

  Extents(Sequences curves, int axes, boolean ordered, SeriesKernels kernels) {
    this(curves.size(), axes, ordered, kernels, null);
    RowReader reader = new RowReader(curves);
    for (int row = 0; row < rows; row++) {
      int count = reader.read(row);
      double[] own = measure(reader.values, count);
      for (int extent = 0; extent < own.length; extent++) {
        extents.write(position(extent, row), own, extent, 1);
      }
    }
  }

  static Extents open(Loader in, int rows, int axes, SeriesKernels kernels) {
    return new Extents(rows, axes, in.readBoolean(), kernels, in.readColumn());
  }

  void save(Saver out) {
    out.writeBoolean(ordered);
    out.writeColumn(extents);
  }

  private long position(int extent, int row) {
    return ((long) extent * rows + row) * Double.BYTES;
  }

  private double[] measure(double[] curve, int count) {
    double[] own = new double[dimensions()];
    for (int direction = 0, extent = 0; direction < directions; direction++) {
      double least = Double.POSITIVE_INFINITY;
      double most = Double.NEGATIVE_INFINITY;
      for (int at = 0; at < count; at += axes) {
        double along = along(direction, curve, at);
        least = Math.min(least, along);
        most = Math.max(most, along);
      }
      own[extent++] = least;
      own[extent++] = most;
      if (ordered) {
        own[extent++] = along(direction, curve, 0);
        own[extent++] = along(direction, curve, count - axes);
      }
    }
    return own;
  }

  private double along(int direction, double[] curve, int at) {
    if (direction < Math.min(axes, MOST_AXES)) {
      return curve[at + direction];
    }
    return (curve[at] + (direction == directions - 1 ? curve[at + 1] : -curve[at + 1])) * DIAGONAL;
  }

  @Override
  public int dimensions() {
    return directions * (ordered ? 4 : 2);
  }

  @Override
  public double[] coordinates(int row) {
    double[] own = new double[dimensions()];
    Arrays.setAll(own, extent -> extents.getDouble(position(extent, row)));
    return own;
  }

  @Override
  public Reader<double[]> newReader() {
    return new Reader<>() {
      private double[] own = {};
      private double slack;

      @Override
      public void bind(double[] query) {
        own = measure(query, query.length);
        slack = Bounds.slack(own);
      }

      @Override
      public double[] coordinates() {
        return own;
      }

      @Override
      public void read(int firstRow, int count, double cutoff, double[] out) {
        Arrays.fill(out, 0);
        for (int extent = 0; extent < own.length; extent++) {
          kernels.raiseToGaps(own[extent], extents, position(extent, firstRow), count, out);
        }
        for (int i = 0; i < count; i++) {
          out[i] = Bounds.ofGap(out[i], slack);
        }
      }
    };
  }

  @Override
  public long bytes() {
    return extents.bytes();
  }
}
