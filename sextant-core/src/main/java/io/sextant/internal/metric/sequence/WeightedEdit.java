package io.sextant.internal.metric.sequence;

import io.sextant.internal.cost.DistanceCosts;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.text.LetterFeatures;
import io.sextant.internal.metric.text.TextMetric;
import io.sextant.internal.metric.text.TextStore;
import io.sextant.internal.metric.text.Texts;
import io.sextant.internal.run.Workers;
import io.sextant.metric.DataType;
import io.sextant.metric.Fact;
import io.sextant.metric.SubstitutionMatrix;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.DoubleStream;

/**
 * The cheapest alignment of a query with a text.
 *
 * @param delete the cost of a letter that only the query has
 * @param insert the cost of a letter that only the text has
 */
public record WeightedEdit(SubstitutionMatrix matrix, double delete, double insert)
    implements TextMetric {
  /** Covers the rounding of a sum of 2^32 costs, against their product with a count. */
  static final double SLACK = 1e-6;

  public WeightedEdit {
    for (double gap : new double[] {delete, insert}) {
      if (!(gap >= 1e-150 && gap <= 1e150)) {
        throw new IllegalArgumentException(
            "the cost of a gap must be above 0, from 1e-150 to 1e150, not " + gap);
      }
    }
  }

  /** Returns the usual cost of a gap: that of the costliest substitution, or 1 if all are free. */
  public static double usualGap(SubstitutionMatrix matrix) {
    int size = matrix.letters().length();
    double maxCost = 0;
    for (int cell = 0; cell < size * size; cell++) {
      maxCost = Math.max(maxCost, matrix.cost(cell / size, cell % size));
    }
    return maxCost > 0 ? maxCost : 1;
  }

  @Override
  public double distance(String a, String b) {
    return distance(a, b, Double.POSITIVE_INFINITY);
  }

  @Override
  public double distance(String a, String b, double limit) {
    WeightedEditTable table = new WeightedEditTable(this);
    table.bind(MatrixLetters.positions(matrix, a));
    int[] text = MatrixLetters.positions(matrix, b);
    return table.distance(text, text.length, limit);
  }

  @Override
  public Set<Fact> facts() {
    Set<Fact> facts = EnumSet.copyOf(matrix.facts());
    if (delete != insert) {
      facts.remove(Fact.TRIANGLE_INEQUALITY);
    }
    if (!DoubleStream.of(delete, insert).allMatch(gap -> gap == Math.rint(gap) && gap <= 1 << 20)) {
      facts.remove(Fact.WHOLE_NUMBERS);
    }
    return Set.copyOf(facts);
  }

  /** Returns the cost of the gaps that a query needs if it is {@code surplus} letters longer. */
  double gaps(int surplus) {
    return surplus >= 0 ? surplus * delete : -surplus * insert;
  }

  @Override
  public Store<String> pack(List<? extends String> items, Workers workers) {
    Texts texts = Texts.pack(items, workers);
    MatrixLetters.check(matrix, texts.alphabet(), items);
    return storeOf(texts);
  }

  @Override
  public Identity identity() {
    return Identity.named("weighted-edit", DataType.TEXT)
        .with("gap", delete)
        .with("insert", insert)
        .with(matrix);
  }

  @Override
  public TextStore storeOf(Texts texts) {
    int[] positions = MatrixLetters.positions(matrix, texts.alphabet());
    LetterGroups groups = new LetterGroups(matrix, positions);
    double unshared = Math.min(groups.leastCost(), delete + insert);
    double safe = facts().contains(Fact.WHOLE_NUMBERS) ? 1 : 1 - SLACK;
    LetterFeatures.Bound bound =
        (a, b, shared) -> safe * (gaps(a - b) + (Math.min(a, b) - shared) * unshared);
    double length = texts.symbols().meanLength();
    return new TextStore(
        texts,
        rows -> new AlignmentScorer(this, rows, positions),
        rows -> Optional.of(new LetterFeatures(rows, groups, bound)),
        null,
        DistanceCosts.weightedEdits(length));
  }
}
