package io.sextant.internal.metric.text;

import io.sextant.internal.metric.Scorer;

/** Weighted edit distance to packed texts. */
final class AlignmentScorer implements Scorer<String> {
  private final WeightedEdit costs;
  private final Texts texts;

  /** Where the matrix has each symbol of the texts. */
  private final int[] positions;

  private final AlignmentTable table;
  private final Symbols buffer = new Symbols();

  AlignmentScorer(WeightedEdit costs, Texts texts, int[] positions) {
    this.costs = costs;
    this.texts = texts;
    this.positions = positions;
    table = new AlignmentTable(costs);
  }

  @Override
  public void bind(String query) {
    table.bind(MatrixLetters.positions(costs.matrix(), query));
  }

  @Override
  public double distance(int row, double limit) {
    int[] letters = buffer.load(texts.symbols(), row).values;
    for (int i = 0; i < buffer.length; i++) {
      letters[i] = positions[letters[i]];
    }
    return table.distance(letters, buffer.length, limit);
  }

  @Override
  public String get(int row) {
    return texts.get(row, buffer);
  }
}
