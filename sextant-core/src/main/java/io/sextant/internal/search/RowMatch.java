package io.sextant.internal.search;

/** A hit before its object is fetched. Matches sort by distance, then by id. */
public record RowMatch(int row, long id, double distance) implements Comparable<RowMatch> {
  @Override
  public int compareTo(RowMatch other) {
    return distance == other.distance
        ? Long.compare(id, other.id)
        : Double.compare(distance, other.distance);
  }
}
