package io.sextant.internal.join;

import io.sextant.internal.search.NeighbourRows;
import io.sextant.internal.search.RowMatches;

/** The ids that one left object is paired with, by distance and then by id. */
public final class Partners {
  static final Partners NONE = new Partners(-1, 0);

  private final int left;
  private final int[] ids;
  private final double[] distances;

  private final int size;

  Partners(int left, int size) {
    this(left, new int[size], new double[size], size);
  }

  /** Makes a view of the start of two arrays. */
  Partners(int left, int[] ids, double[] distances, int size) {
    this.left = left;
    this.ids = ids;
    this.distances = distances;
    this.size = size;
  }

  static Partners of(int left, RowMatches matches) {
    Partners partners = matches.isEmpty() ? NONE : new Partners(left, matches.size());
    for (int rank = 0; rank < partners.size(); rank++) {
      partners.ids[rank] = (int) matches.id(rank);
      partners.distances[rank] = matches.distance(rank);
    }
    return partners;
  }

  /** Copies neighbours unsorted, with rows in place of ids. */
  public static Partners of(NeighbourRows near) {
    Partners partners = near.size() == 0 ? NONE : new Partners(-1, near.size());
    for (int i = 0; i < partners.size(); i++) {
      partners.ids[i] = near.row(i);
      partners.distances[i] = near.distance(i);
    }
    return partners;
  }

  /** Returns the left object's id, if it has any partner. */
  public int left() {
    return left;
  }

  public int size() {
    return size;
  }

  public int id(int rank) {
    return ids[rank];
  }

  public double distance(int rank) {
    return distances[rank];
  }
}
