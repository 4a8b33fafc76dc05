package io.sextant.internal.filter.pivot;

import io.sextant.internal.filter.Triangles;
import io.sextant.internal.search.MeasuredPairs;
import java.util.Arrays;

/**
 * Bounds for a query that is one of the rows, from what its join has measured. Each row whose
 * distance to the query is known acts as a pivot for the rows that it has been measured against.
 * Those distances only rule rows out: a hit is measured from the query, as a plain loop would.
 */
final class JoinBounds {
  /** Only so many of the query's earlier partners act as pivots, and the nearest bound best. */
  private static final int MOST_PARTNERS = 32;

  private final Triangles triangles;

  /** By row: the widest gap so far, and what is left of it once rounding is allowed for. */
  private final double[] widest;

  private final double[] gaps;
  private final int[] touched;
  private int count;
  private MeasuredPairs pairs;
  private int own;

  JoinBounds(Triangles triangles, int rows, MeasuredPairs pairs) {
    this.triangles = triangles;
    this.pairs = pairs;
    widest = new double[rows];
    gaps = new double[rows];
    touched = new int[rows];
  }

  void start(int row, MeasuredPairs measured) {
    own = row;
    pairs = measured;
    while (count > 0) {
      widest[touched[--count]] = 0;
    }
    MeasuredPairs.Partners partners = pairs.of(row);
    double[] sorted = Arrays.copyOf(partners.distances(), partners.size());
    Arrays.sort(sorted);
    for (int i = 0, used = 0; i < partners.size(); i++) {
      double distance = partners.distances()[i];
      raise(partners.rows()[i], distance, 0);
      if (used < MOST_PARTNERS && distance <= sorted[Math.min(MOST_PARTNERS, sorted.length) - 1]) {
        used++;
        useAsPivot(partners.rows()[i], distance);
      }
    }
  }

  /** Takes a distance that the query has just measured in full. */
  void add(int row, double distance) {
    if (row != own) {
      useAsPivot(row, distance);
      // A gap as wide as the distance came from this very pair, or makes it needless.
      if (widest[row] < distance || distance == 0) {
        pairs.add(own, row, distance);
      }
    }
  }

  private void useAsPivot(int row, double distance) {
    MeasuredPairs.Partners partners = pairs.of(row);
    for (int i = 0; i < partners.size(); i++) {
      raise(partners.rows()[i], distance, partners.distances()[i]);
    }
  }

  private void raise(int row, double side, double other) {
    double gap = Math.abs(side - other);
    if (gap > widest[row]) {
      if (widest[row] == 0) {
        touched[count++] = row;
      }
      widest[row] = gap;
      gaps[row] = triangles.gap(side, other, other);
    }
  }

  boolean ruleOut(int row, double cutoff) {
    return widest[row] > 0 && triangles.lowerBound(gaps[row]) > cutoff;
  }
}
