package io.sextant.internal.filter.pivot;

import static io.sextant.internal.filter.pivot.GroupDistances.GROUP;

import java.util.BitSet;

/** The rows that a query has been measured against, as pivots for their {@link GroupDistances}. */
final class RefinedRows {
  private final GroupDistances neighbours;
  private final BitSet refined = new BitSet();
  private final double[] distances;

  RefinedRows(GroupDistances neighbours, int rows) {
    this.neighbours = neighbours;
    distances = new double[rows];
  }

  void clear() {
    refined.clear();
  }

  void add(int row, double distance) {
    refined.set(row);
    distances[row] = distance;
  }

  /** Returns whether a refined neighbour proves a row farther than {@code cutoff}. */
  boolean ruleOut(int row, double cutoff) {
    int first = row - row % GROUP;
    for (int other = refined.nextSetBit(first);
        other >= 0 && other < first + GROUP;
        other = refined.nextSetBit(other + 1)) {
      if (neighbours.cells().lowerBound(distances[other], neighbours.cell(row, other)) > cutoff) {
        return true;
      }
    }
    return false;
  }
}
