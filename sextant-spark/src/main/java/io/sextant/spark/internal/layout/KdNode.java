package io.sextant.spark.internal.layout;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node of a k-d tree whose outer cells are open-ended. A side that is null is one cell.
 *
 * @param at points whose coordinate is less lie below
 * @param cellsBelow cells are numbered from below
 */
record KdNode(int axis, double at, @Nullable KdNode below, @Nullable KdNode above, int cellsBelow)
    implements Serializable {

  /** Fits a tree of at most so many cells, with about equally many of the points in each. */
  static @Nullable KdNode fit(List<double[]> points, int cells) {
    if (cells < 2 || points.size() < 2) {
      return null;
    }
    int axis = widestAxis(points);
    double[] sorted = points.stream().mapToDouble(point -> point[axis]).sorted().toArray();
    int place = stepNear(sorted, (int) ((long) sorted.length * (cells / 2) / cells));
    if (place < 0) {
      return null;
    }
    // Midway leaves the widest gap on both sides, which matters for whole numbers.
    double low = sorted[place - 1];
    double at =
        Math.max(
            Math.nextUp(low), Double.isFinite(sorted[place]) ? low / 2 + sorted[place] / 2 : low);
    int share = Math.clamp(Math.round((double) cells * place / sorted.length), 1, cells - 1);
    KdNode below = fit(points.stream().filter(point -> point[axis] < at).toList(), share);
    int cellsBelow = cellsOf(below);
    KdNode above = fit(points.stream().filter(point -> point[axis] >= at).toList(), cells - share);
    return new KdNode(axis, at, below, above, cellsBelow);
  }

  static int cellsOf(@Nullable KdNode tree) {
    return tree == null ? 1 : tree.cellsBelow + cellsOf(tree.above);
  }

  /** Goes by the range between the outer eighths, so that outliers count only if all else ties. */
  private static int widestAxis(List<double[]> points) {
    int widest = 0;
    double greatest = 0;
    double[] values = new double[Math.min(points.size(), 512)];
    for (int axis = 0; axis < points.getFirst().length; axis++) {
      for (int i = 0; i < values.length; i++) {
        values[i] = Math.min(points.get(i)[axis], Double.MAX_VALUE);
      }
      Arrays.sort(values);
      int last = values.length - 1;
      double spread = values[last - last / 8] - values[last / 8];
      spread = Math.max(spread, 1e-9 * (values[last] - values[0]));
      if (spread > greatest) {
        greatest = spread;
        widest = axis;
      }
    }
    return widest;
  }

  /** Returns the place nearest to {@code target} at which the values rise, or -1. */
  private static int stepNear(double[] sorted, int target) {
    int nearest = -1;
    for (int place = 1; place < sorted.length; place++) {
      if (sorted[place - 1] < sorted[place]
          && (nearest < 0 || Math.abs(place - target) < Math.abs(nearest - target))) {
        nearest = place;
      }
    }
    return nearest;
  }
}
