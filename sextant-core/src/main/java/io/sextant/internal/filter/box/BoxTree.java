package io.sextant.internal.filter.box;

import static io.sextant.internal.kernel.code.CodeKernels.BOXES;
import static io.sextant.internal.kernel.code.CodeKernels.LEAF;

import io.sextant.internal.storage.Column;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import java.util.Arrays;
import java.util.function.LongFunction;

/**
 * Points in leaves, under levels of bounding boxes, laid out for {@link
 * io.sextant.internal.kernel.code.CodeKernels}. Level 0 is the leaves; the last level is the root.
 */
public final class BoxTree {
  final int rows;
  final int axes;
  private final Column[] levels;

  /** For each level, its number of leaves or nodes. */
  private final int[] counts;

  /** Takes each level's column from {@code columns}, given the bytes that it needs. */
  private BoxTree(int rows, int axes, LongFunction<Column> columns) {
    this.rows = rows;
    this.axes = axes;
    int height = 2;
    for (long covered = (long) LEAF * BOXES; covered < rows; covered *= BOXES) {
      height++;
    }
    levels = new Column[height];
    counts = new int[height];
    for (int level = 0; level < height; level++) {
      counts[level] =
          level == 0 ? Math.ceilDiv(rows, LEAF) : Math.ceilDiv(counts[level - 1], BOXES);
      levels[level] = columns.apply(start(level, counts[level]));
    }
  }

  /** Builds the tree over {@code coordinates[axis][order[row]]}. */
  public BoxTree(float[][] coordinates, int[] order) {
    this(order.length, coordinates.length, Column::allocate);
    for (int axis = 0; axis < axes; axis++) {
      float[] values = new float[rows];
      for (int row = 0; row < rows; row++) {
        values[row] = coordinates[axis][order[row]];
      }
      write(values, 0, axis * LEAF, LEAF);
      float[] lows = values;
      float[] highs = values;
      for (int level = 1; level < levels.length; level++) {
        lows = extremes(lows, level == 1 ? LEAF : BOXES, -1);
        highs = extremes(highs, level == 1 ? LEAF : BOXES, 1);
        write(lows, level, 2 * axis * BOXES, BOXES);
        write(highs, level, (2 * axis + 1) * BOXES, BOXES);
      }
    }
  }

  /** Returns the greatest value of each run, or for a {@code sign} of -1 the least. */
  private static float[] extremes(float[] values, int run, float sign) {
    float[] extremes = new float[Math.ceilDiv(values.length, run)];
    for (int i = 0; i < extremes.length; i++) {
      float extreme = sign * values[i * run];
      for (int j = i * run + 1; j < Math.min(values.length, (i + 1) * run); j++) {
        extreme = Math.max(extreme, sign * values[j]);
      }
      extremes[i] = sign * extreme;
    }
    return extremes;
  }

  private void write(float[] values, int level, int offset, int run) {
    for (int node = 0; node < counts[level]; node++) {
      long at = start(level, node) + (long) offset * Float.BYTES;
      levels[level].write(at, values, node * run, Math.min(run, values.length - node * run));
    }
  }

  public float coordinate(int axis, int row) {
    return levels[0].getFloat(
        start(0, row / LEAF) + (long) (axis * LEAF + row % LEAF) * Float.BYTES);
  }

  /** Returns the squared distance between two rows' points. */
  public double square(int row, int other) {
    double sum = 0;
    for (int axis = 0; axis < axes; axis++) {
      double gap = (double) coordinate(axis, row) - coordinate(axis, other);
      sum += gap * gap;
    }
    return sum;
  }

  int rootLevel() {
    return levels.length - 1;
  }

  Column level(int level) {
    return levels[level];
  }

  /** Returns the byte at which a leaf or node starts in its level. */
  long start(int level, int node) {
    return (long) node * axes * (level == 0 ? LEAF : 2 * BOXES) * Float.BYTES;
  }

  /** Returns a bit for each point or box that a leaf or node really has. */
  int occupied(int level, int node) {
    int members = level == 0 ? rows - node * LEAF : counts[level - 1] - node * BOXES;
    return (int) ((1L << Math.min(members, level == 0 ? LEAF : BOXES)) - 1);
  }

  public long bytes() {
    return Arrays.stream(levels).mapToLong(Column::bytes).sum();
  }

  public void save(Saver out) {
    out.writeInt(axes);
    Arrays.stream(levels).forEach(out::writeColumn);
  }

  /** Reads a tree of so many rows, and of at most {@code mostAxes}. */
  public static BoxTree open(Loader in, int rows, int mostAxes) {
    return new BoxTree(rows, in.readInt(0, mostAxes), _ -> in.readColumn());
  }
}
