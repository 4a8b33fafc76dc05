package io.sextant.internal.filter.pivot;

/** The nearest few rows found so far. Their cells are the best guess at the query's own. */
final class NearestRows {
  private static final int MOST = 8;

  private final int[] rows = new int[MOST];
  private final double[] distances = new double[MOST];
  private int size;

  void clear() {
    size = 0;
  }

  int size() {
    return size;
  }

  int row(int rank) {
    return rows[rank];
  }

  /** Returns the least distance found, or infinity. */
  double nearest() {
    return size == 0 ? Double.POSITIVE_INFINITY : distances[0];
  }

  void offer(int row, double distance) {
    if (size == MOST && distance >= distances[MOST - 1]) {
      return;
    }
    size = Math.min(MOST, size + 1);
    int rank = size - 1;
    for (; rank > 0 && distances[rank - 1] > distance; rank--) {
      rows[rank] = rows[rank - 1];
      distances[rank] = distances[rank - 1];
    }
    rows[rank] = row;
    distances[rank] = distance;
  }
}
