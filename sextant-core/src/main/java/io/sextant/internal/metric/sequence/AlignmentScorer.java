package io.sextant.internal.metric.sequence;

import io.sextant.internal.kernel.align.AlignmentKernels;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.edit.EditScorer;
import io.sextant.internal.metric.text.Symbols;
import io.sextant.internal.metric.text.Texts;
import org.jspecify.annotations.Nullable;

/**
 * Weighted edit distance to packed texts: with SIMD where that decides, otherwise one at a time.
 */
final class AlignmentScorer implements Scorer<String> {
  private final WeightedEdit costs;
  private final Texts texts;

  /** Where the matrix has each symbol of the texts. */
  private final int[] positions;

  private final WeightedEditTable table;
  private final @Nullable AlignmentLanes lanes;
  private final Symbols buffer = new Symbols();
  private int[] query = {};

  AlignmentScorer(WeightedEdit costs, Texts texts, int[] positions) {
    this.costs = costs;
    this.texts = texts;
    this.positions = positions;
    table = new WeightedEditTable(costs);
    boolean fit =
        texts.symbols().size() >= EditScorer.FEWEST_FOR_LANES
            && positions.length <= AlignmentKernels.TEXTS;
    AlignmentKernels kernels = fit ? AlignmentKernels.select().orElse(null) : null;
    lanes = kernels == null ? null : new AlignmentLanes(costs, kernels, texts.symbols(), positions);
  }

  @Override
  public void bind(String text) {
    query = MatrixLetters.positions(costs.matrix(), text);
    table.bind(query);
  }

  @Override
  public int width() {
    return lanes == null ? 1 : AlignmentKernels.TEXTS;
  }

  @Override
  public void distances(int[] rows, int count, double limit, double[] out) {
    if (lanes != null) {
      lanes.measure(query, rows, count, limit, out);
    }
    for (int i = 0; i < count; i++) {
      if (lanes == null || out[i] == AlignmentLanes.UNDECIDED) {
        out[i] = distance(rows[i], limit);
      }
    }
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
