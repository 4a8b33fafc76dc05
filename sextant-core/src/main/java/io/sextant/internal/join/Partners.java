package io.sextant.internal.join;

import io.sextant.internal.search.NeighbourRows;
import io.sextant.internal.search.RowMatch;
import io.sextant.internal.search.RowMatches;

/** The ids that one left object is paired with, by distance and then by id. */
public final class Partners {
  static final Partners NONE = new Partners(0);

  private final int[] ids;
  private final double[] distances;

  Partners(int size) {
    ids = new int[size];
    distances = new double[size];
  }

  static Partners of(RowMatches matches) {
    if (matches.isEmpty()) {
      return NONE;
    }
    Partners partners = new Partners(matches.size());
    for (int rank = 0; rank < matches.size(); rank++) {
      RowMatch match = matches.get(rank);
      partners.ids[rank] = (int) match.id();
      partners.distances[rank] = match.distance();
    }
    return partners;
  }

  /** Copies neighbours as they lie, with rows in the place of ids. */
  public static Partners of(NeighbourRows near) {
    Partners partners = near.size() == 0 ? NONE : new Partners(near.size());
    for (int i = 0; i < partners.size(); i++) {
      partners.ids[i] = near.row(i);
      partners.distances[i] = near.distance(i);
    }
    return partners;
  }

  public int size() {
    return ids.length;
  }

  public int id(int rank) {
    return ids[rank];
  }

  public double distance(int rank) {
    return distances[rank];
  }
}
