package io.sextant.internal.join;

import io.sextant.internal.filter.box.KdNeighbourhood;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.search.NeighbourRows;

/**
 * One thread's part in a self-join by radius over a k-d tree, with no keys. Most rows have few
 * partners or none, so starting a search for each would take longer than finding them.
 */
final class PairsInTree<T> implements NeighbourRows {
  private final JoinIndex<T> index;
  private final KdNeighbourhood neighbourhood;
  private final Scorer<T> scorer;
  private final int[] rows = new int[KdNeighbourhood.MOST_POINTS + 1];
  private final double[] distances = new double[rows.length];
  private int size;

  PairsInTree(JoinIndex<T> index) {
    this.index = index;
    neighbourhood = index.newNeighbourhood();
    scorer = index.parts.list.getFirst().path().store.newScorer();
  }

  /**
   * Finds what {@link JoinSearcher#later} does. Returns the number of distance calls, or -1 if the
   * row needs an ordinary search.
   */
  int find(int row) {
    int near = neighbourhood.later(row);
    boolean itself = index.copies(row) > 1;
    size = 0;
    if (near < 0 || (near == 0 && !itself)) {
      return near;
    }
    scorer.bindRow(row);
    if (itself) {
      measure(row);
    }
    for (int i = 0; i < near; i++) {
      measure(neighbourhood.row(i));
    }
    return near + (itself ? 1 : 0);
  }

  private void measure(int row) {
    rows[size] = row;
    distances[size] = scorer.distance(row, index.goal.radius());
    size += distances[size] <= index.goal.radius() ? 1 : 0;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int row(int place) {
    return rows[place];
  }

  @Override
  public double distance(int place) {
    return distances[place];
  }
}
