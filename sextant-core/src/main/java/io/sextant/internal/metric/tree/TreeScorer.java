package io.sextant.internal.metric.tree;

import io.sextant.internal.metric.Scorer;

/** Screens rows by the edit distances of both traversals, and measures the trees that pass. */
final class TreeScorer implements Scorer<String> {
  private final TreeStore store;
  private final Brackets brackets;
  private final Scorer<String> leftward;
  private final Scorer<String> rightward;
  private final TreeRuler ruler = new TreeRuler();

  // The rows that have passed the first screen, with their places in the call.
  private final int[] passed = new int[MAX_WIDTH];
  private final int[] places = new int[MAX_WIDTH];
  private final double[] bounds = new double[MAX_WIDTH];

  TreeScorer(TreeStore store) {
    this.store = store;
    brackets = new Brackets(store.numbering()::find);
    leftward = store.leftward().newScorer();
    rightward = store.rightward().newScorer();
  }

  @Override
  public void bind(String query) {
    brackets.read(query, ruler.query());
    ruler.bind();
    leftward.bind(Labels.traversal(ruler.query()));
    rightward.bind(Labels.traversal(ruler.mirroredQuery()));
  }

  @Override
  public double distance(int row, double limit) {
    store.read(row, ruler.other());
    return ruler.distance(limit);
  }

  @Override
  public int width() {
    return leftward.width();
  }

  @Override
  public void distances(int[] rows, int count, double limit, double[] out) {
    leftward.distances(rows, count, limit, out);
    int kept = 0;
    for (int i = 0; i < count; i++) {
      passed[kept] = rows[i];
      places[kept] = i;
      kept += out[i] <= limit ? 1 : 0;
    }
    if (kept > 0) {
      rightward.distances(passed, kept, limit, bounds);
    }
    for (int i = 0; i < kept; i++) {
      out[places[i]] = bounds[i] > limit ? bounds[i] : distance(passed[i], limit);
    }
  }

  @Override
  public String get(int row) {
    return store.get(row);
  }
}
