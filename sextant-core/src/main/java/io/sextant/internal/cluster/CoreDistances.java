package io.sextant.internal.cluster;

import io.sextant.internal.algebra.Ranking;
import io.sextant.internal.join.JoinIndex;
import io.sextant.internal.search.NeighbourRows;
import java.util.Arrays;

/**
 * Each row's nearest rows, and its core distance: that within which it has {@code minPoints}
 * objects, itself included. The lists hold most edges of HDBSCAN's spanning tree.
 */
final class CoreDistances {
  /** Longer lists cost little more, and spare most of the searches for the tree's edges. */
  private static final int SPARE_NEIGHBOURS = 8;

  /** A list is cut here, whatever {@code minPoints} is, so that memory stays linear. */
  private static final int LONGEST_LIST = 32;

  final double[] cores;

  /** By row, the nearest other rows and their distances, nearest first. */
  final int[][] rows;

  final double[][] distances;

  /** No row that is missing from a row's list is nearer than this. */
  final double[] reaches;

  /** The distance between a row's copies, if that is within its reach, and else infinity. */
  final double[] toItself;

  /** Returns the number of objects that the index's goal must ask for, a row's own included. */
  static int neighbours(int minPoints) {
    return Math.max(
        minPoints, Math.min(minPoints, LONGEST_LIST - SPARE_NEIGHBOURS) + SPARE_NEIGHBOURS);
  }

  <T> CoreDistances(JoinIndex<T> index, int minPoints) {
    cores = new double[index.rows()];
    rows = new int[cores.length][];
    distances = new double[cores.length][];
    reaches = new double[cores.length];
    toItself = new double[cores.length];
    Arrays.fill(toItself, Double.POSITIVE_INFINITY);
    index
        .batchOfRows(cores.length, row -> row)
        .<Boolean>run(
            "finding core distances",
            () ->
                (searcher, row, query) -> {
                  searcher.asRow(row);
                  NeighbourRows near =
                      searcher.search(query, index.groupOf(row), 0, null, Integer.MAX_VALUE);
                  note(index, row, near, minPoints);
                  return true;
                },
            (_, _) -> {});
  }

  private void note(JoinIndex<?> index, int row, NeighbourRows near, int minPoints) {
    int[] order = byDistance(near);
    int[] listed = new int[Math.min(order.length, LONGEST_LIST)];
    double[] apart = new double[listed.length];
    int count = 0;
    long objects = 0;
    double core = minPoints == 1 ? 0 : Double.POSITIVE_INFINITY;
    double reach = Double.POSITIVE_INFINITY;
    for (int place : order) {
      int other = near.row(place);
      double distance = near.distance(place);
      objects += index.copies(other) - (other == row ? 1 : 0);
      core = objects >= minPoints - 1 ? Math.min(core, distance) : core;
      if (other == row) {
        toItself[row] = distance;
      } else if (count < listed.length) {
        listed[count] = other;
        apart[count++] = distance;
      }
      if (count == LONGEST_LIST || objects >= neighbours(minPoints) - 1) {
        reach = Math.min(reach, distance);
      }
    }
    cores[row] = core;
    reaches[row] = reach;
    rows[row] = count == listed.length ? listed : Arrays.copyOf(listed, count);
    distances[row] = count == listed.length ? apart : Arrays.copyOf(apart, count);
  }

  private static int[] byDistance(NeighbourRows near) {
    double[] distances = new double[near.size()];
    Arrays.setAll(distances, near::distance);
    return Ranking.of(distances);
  }
}
