package io.sextant.internal.join;

import io.sextant.internal.search.RowMatches;

/** Room for up to k partners of each of some objects. Threads may fill different slots at once. */
final class NearestSlots {
  private static final int NO_MORE = -1;

  private final int k;
  private final int[] ids;
  private final double[] distances;

  NearestSlots(int slots, int k) {
    this.k = k;
    ids = new int[slots * k];
    distances = new double[ids.length];
  }

  void put(int slot, RowMatches matches) {
    for (int rank = 0; rank < matches.size(); rank++) {
      ids[slot * k + rank] = (int) matches.id(rank);
      distances[slot * k + rank] = matches.distance(rank);
    }
    if (matches.size() < k) {
      ids[slot * k + matches.size()] = NO_MORE;
    }
  }

  /** Returns a view, which lasts until the slot is filled again. */
  Partners get(int slot, int left) {
    int size = 0;
    while (size < k && ids[slot * k + size] != NO_MORE) {
      size++;
    }
    return new Partners(left, ids, distances, slot * k, size);
  }
}
