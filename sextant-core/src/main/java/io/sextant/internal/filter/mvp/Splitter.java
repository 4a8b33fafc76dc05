package io.sextant.internal.filter.mvp;

import io.sextant.pivot.Partition;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Divides a node's objects among its children: one pivot cuts them, the next cuts each part. */
final class Splitter {
  /** A child with more than this share of a node would let the tree grow into a chain. */
  private static final double LARGEST_SHARE = 7.0 / 8;

  /** Some objects, and the pivots that have cut them out. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record ObjectSet(int[] objects, BitSet used) {}

  /** A way to cut a cell by one pivot's {@code sorted} distances. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record PivotCut(int pivot, double[] sorted, int[] starts) {
    boolean isBetterThan(PivotCut other) {
      return starts.length != other.starts.length
          ? starts.length > other.starts.length
          : unevenness() < other.unevenness();
    }

    private long unevenness() {
      long squares = 0;
      for (int part = 1; part < starts.length; part++) {
        long size = (long) starts[part] - starts[part - 1];
        squares += size * size;
      }
      return squares;
    }
  }

  private final double[][] distances;
  private final TreeShape shape;

  /** Takes a row of {@code distances} for each pivot, which objects' numbers index. */
  Splitter(double[][] distances, TreeShape shape) {
    this.distances = distances;
    this.shape = shape;
  }

  /** Returns the objects of each child, given more than a leaf holds. */
  List<int[]> split(int[] objects) {
    List<int[]> children = split(objects, shape.partition());
    // Clusters cannot part equal distances, and peel skewed ones off a few at a time.
    return children.stream().anyMatch(child -> child.length > LARGEST_SHARE * objects.length)
        ? split(objects, Partition.BALANCED)
        : children;
  }

  private List<int[]> split(int[] objects, Partition partition) {
    List<int[]> children = new ArrayList<>();
    Deque<ObjectSet> cells = new ArrayDeque<>(List.of(new ObjectSet(objects, new BitSet())));
    while (!cells.isEmpty()) {
      ObjectSet cell = cells.remove();
      PivotCut cut = cell.objects.length > shape.leafSize() ? bestCut(cell, partition) : null;
      if (cut == null || cut.starts.length == 2) {
        children.add(cell.objects);
        continue;
      }
      BitSet used = (BitSet) cell.used.clone();
      used.set(cut.pivot);
      int[] inOrder = inOrder(cell.objects, cut);
      for (int part = 1; part < cut.starts.length; part++) {
        int[] some = Arrays.copyOfRange(inOrder, cut.starts[part - 1], cut.starts[part]);
        cells.add(new ObjectSet(some, used));
      }
    }
    return children;
  }

  /** Returns the cut with the most parts, then the most even, or null if no pivot is left. */
  private @Nullable PivotCut bestCut(ObjectSet cell, Partition partition) {
    PivotCut best = null;
    for (int pivot = cell.used.nextClearBit(0);
        pivot < distances.length;
        pivot = cell.used.nextClearBit(pivot + 1)) {
      double[] toPivot = distances[pivot];
      double[] sorted = new double[cell.objects.length];
      Arrays.setAll(sorted, i -> toPivot[cell.objects[i]]);
      Arrays.sort(sorted);
      if (partition == Partition.BALANCED) {
        return new PivotCut(pivot, sorted, Cuts.even(sorted.length, shape.fanout()));
      }
      PivotCut cut = new PivotCut(pivot, sorted, Cuts.clustered(sorted, shape.fanout()));
      best = best == null || cut.isBetterThan(best) ? cut : best;
    }
    return best;
  }

  /** Puts objects in the order of their sorted distances. */
  private int[] inOrder(int[] objects, PivotCut cut) {
    int[] ordered = new int[objects.length];
    int[] placed = new int[objects.length];
    for (int object : objects) {
      int first = Cuts.firstAbove(cut.sorted, Math.nextDown(distances[cut.pivot][object]));
      ordered[first + placed[first]++] = object;
    }
    return ordered;
  }
}
