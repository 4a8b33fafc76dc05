package io.sextant.internal.metric.tree;

import io.sextant.internal.metric.Scorer;

/** Screens rows by their tours, and measures the trees that pass. */
final class TreeScorer implements Scorer<String> {
  private final TreeStore store;
  private final BracketParser brackets;
  private final Scorer<String> tours;
  private final TreeEvaluator evaluator = new TreeEvaluator();

  TreeScorer(TreeStore store) {
    this.store = store;
    brackets = NodeLabels.readerOf(store.numbering());
    tours = store.tours().newScorer();
  }

  @Override
  public void bind(String query) {
    brackets.read(query, evaluator.query());
    evaluator.bind();
    tours.bind(Traversals.tour(evaluator.query()));
  }

  @Override
  public double distance(int row, double limit) {
    store.read(row, evaluator.other());
    return evaluator.distance(limit);
  }

  @Override
  public int width() {
    return tours.width();
  }

  /** Puts a lower bound on each row's distance in {@code out}, and may stop above the limit. */
  void bound(int[] rows, int count, double limit, double[] out) {
    tours.distances(rows, count, 2 * Math.floor(limit), out);
    for (int i = 0; i < count; i++) {
      out[i] = Math.ceil(out[i] / 2);
    }
  }

  @Override
  public void distances(int[] rows, int count, double limit, double[] out) {
    bound(rows, count, limit, out);
    for (int i = 0; i < count; i++) {
      out[i] = out[i] > limit ? out[i] : distance(rows[i], limit);
    }
  }

  @Override
  public String get(int row) {
    return store.get(row);
  }
}
