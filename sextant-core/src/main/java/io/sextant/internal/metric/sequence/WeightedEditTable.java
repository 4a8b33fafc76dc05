package io.sextant.internal.metric.sequence;

import io.sextant.metric.SubstitutionMatrix;

/**
 * The table of a weighted edit distance, a letter of the text at a time. It keeps only the cells
 * from which the gaps still needed fit within the limit. Letters are positions in the matrix.
 */
final class WeightedEditTable {
  private static final double OUT_OF_REACH = Double.POSITIVE_INFINITY;

  private final WeightedEdit costs;
  private int[] query = {};

  /** The cost of aligning each prefix of the query with the text so far. */
  private double[] cells = new double[1];

  WeightedEditTable(WeightedEdit costs) {
    this.costs = costs;
  }

  void bind(int[] letters) {
    query = letters;
    if (cells.length <= query.length) {
      cells = new double[query.length + 1];
    }
  }

  /** Returns the distance to the first {@code length} letters, or a lower bound above the limit. */
  double distance(int[] text, int length, double limit) {
    double reach = limit * (1 + WeightedEdit.SLACK);
    double beyond = Math.nextUp(limit);
    int first = 0;
    int last = 0;
    cells[0] = 0;
    for (int read = 0; ; read++) {
      // The cell from which the end of the table lies straight down the diagonal.
      int goal = query.length - (length - read);
      while (last < query.length && cells[last] + costs.gaps(goal - last) <= reach) {
        cells[last + 1] = cells[last] + costs.delete();
        last++;
      }
      while (first <= last && cells[first] + costs.gaps(goal - first) > reach) {
        first++;
      }
      if (first > last) {
        return beyond;
      }
      while (cells[last] + costs.gaps(goal - last) > reach) {
        last--;
      }
      if (read == length) {
        return last == query.length ? Math.min(cells[last], beyond) : beyond;
      }
      if (last < query.length) {
        cells[++last] = OUT_OF_REACH;
      }
      advance(text[read], first, last);
    }
  }

  private void advance(int letter, int first, int last) {
    SubstitutionMatrix matrix = costs.matrix();
    double diagonal = cells[first];
    double cell = diagonal + costs.insert();
    cells[first] = cell;
    for (int i = first + 1; i <= last; i++) {
      double paired = diagonal + matrix.cost(query[i - 1], letter);
      diagonal = cells[i];
      cell = Math.min(Math.min(paired, diagonal + costs.insert()), cell + costs.delete());
      cells[i] = cell;
    }
  }
}
