package io.sextant.internal.filter.box;

import io.sextant.internal.run.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Orders rows as the leaves of a k-d tree, so that runs of rows have small boxes. The left side of
 * every split is a full tree, so any aligned run of a power of two leaves is a subtree.
 */
public final class TreeOrder {
  /** The coordinates by which rows are ordered. */
  @FunctionalInterface
  public interface CoordinateSource {
    float at(int axis, int row);
  }

  private static final int SAMPLED_ROWS = 48;
  private static final int SUBTREES = 32;

  private static final int SMALLEST_SHARED = 1024;

  private record RowRange(int from, int to) {
    int size() {
      return to - from;
    }
  }

  private final CoordinateSource coordinates;
  private final int axes;
  private final int leaf;

  /** Where these rows start among all. */
  private final int offset;

  private final int[] rows;
  private final float[] keys;

  private TreeOrder(int size, int axes, CoordinateSource coordinates, int leaf, int offset) {
    this.offset = offset;
    this.coordinates = coordinates;
    this.axes = axes;
    this.leaf = leaf;
    rows = IntStream.range(0, size).toArray();
    keys = new float[size];
  }

  /** Returns the rows in order, for leaves of {@code leaf} rows. */
  public static int[] of(
      int size, int axes, CoordinateSource coordinates, int leaf, Workers workers) {
    TreeOrder tree = new TreeOrder(size, axes, coordinates, leaf, 0);
    List<RowRange> subtrees = tree.top(workers);
    workers.forEach(
        "ordering",
        subtrees.size(),
        () -> (from, to) -> subtrees.subList(from, to).forEach(tree::divideCopy));
    return tree.rows;
  }

  /** Splits level by level, each level on all threads, until there are subtrees to share out. */
  private List<RowRange> top(Workers workers) {
    int largest = Math.max(Math.max(leaf, SMALLEST_SHARED), rows.length / SUBTREES);
    List<RowRange> subtrees = new ArrayList<>();
    for (List<RowRange> level = List.of(new RowRange(0, rows.length)); !level.isEmpty(); ) {
      List<RowRange> large = new ArrayList<>();
      level.forEach(range -> (range.size() > largest ? large : subtrees).add(range));
      RowRange[] halves = new RowRange[2 * large.size()];
      workers.each(
          large.size(),
          i -> {
            int middle = split(large.get(i));
            halves[2 * i] = new RowRange(large.get(i).from, middle);
            halves[2 * i + 1] = new RowRange(middle, large.get(i).to);
          });
      level = List.of(halves);
    }
    return subtrees;
  }

  /**
   * Works on a copy of a subtree's coordinates, which are scattered over more than a cache holds.
   */
  private void divideCopy(RowRange range) {
    int[] members = Arrays.copyOfRange(rows, range.from, range.to);
    float[][] copy = new float[axes][members.length];
    for (int axis = 0; axis < axes; axis++) {
      for (int i = 0; i < members.length; i++) {
        copy[axis][i] = coordinates.at(axis, members[i]);
      }
    }
    TreeOrder subtree =
        new TreeOrder(members.length, axes, (axis, row) -> copy[axis][row], leaf, range.from);
    subtree.divide(new RowRange(0, members.length));
    for (int i = 0; i < members.length; i++) {
      rows[range.from + i] = members[subtree.rows[i]];
    }
  }

  private void divide(RowRange range) {
    if (range.size() > leaf) {
      int middle = split(range);
      divide(new RowRange(range.from, middle));
      divide(new RowRange(middle, range.to));
    }
  }

  /** Parts a range along its widest axis, and returns where the second part starts. */
  private int split(RowRange range) {
    int middle = range.from + leaf * Integer.highestOneBit((range.size() - 1) / leaf);
    int axis = widestAxis(range.from, range.to);
    for (int i = range.from; i < range.to; i++) {
      keys[i] = coordinates.at(axis, rows[i]);
    }
    select(range.from, range.to - 1, middle);
    return middle;
  }

  private int widestAxis(int from, int to) {
    int step = Math.max(1, (to - from) / SAMPLED_ROWS);
    int widest = 0;
    double greatest = 0;
    for (int axis = 0; axis < axes; axis++) {
      double origin = coordinates.at(axis, rows[from]);
      double sum = 0;
      double squares = 0;
      int count = 0;
      for (long i = from; i < to; i += step, count++) {
        double value = coordinates.at(axis, rows[(int) i]) - origin;
        sum += value;
        squares += value * value;
      }
      double spread = squares - sum * sum / count;
      if (spread > greatest) {
        greatest = spread;
        widest = axis;
      }
    }
    return widest;
  }

  /** Hoare's selection. Its pivots come from scattered places, so that no usual order slows it. */
  private void select(int low, int high, int place) {
    for (long scatter = offset + place + 1L; low < high; ) {
      scatter = scatter * 0x5851F42D4C957F2DL + 1;
      float pivot = keys[low + (int) ((scatter >>> 33) % (high - low + 1))];
      int left = low;
      int right = high;
      while (left <= right) {
        while (keys[left] < pivot) {
          left++;
        }
        while (keys[right] > pivot) {
          right--;
        }
        if (left <= right) {
          swap(left++, right--);
        }
      }
      if (right < place) {
        low = left;
      }
      if (place < left) {
        high = right;
      }
    }
  }

  private void swap(int i, int j) {
    float key = keys[i];
    keys[i] = keys[j];
    keys[j] = key;
    int row = rows[i];
    rows[i] = rows[j];
    rows[j] = row;
  }
}
