package io.sextant.internal.metric.sequence;

import io.sextant.internal.cost.DistanceCosts;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.text.Alphabet;
import io.sextant.internal.metric.text.TextMetric;
import io.sextant.internal.metric.text.TextStore;
import io.sextant.internal.metric.text.Texts;
import io.sextant.internal.run.Workers;
import io.sextant.metric.DataType;
import io.sextant.metric.Fact;
import io.sextant.metric.SubstitutionMatrix;
import java.util.List;
import java.util.Set;

/** The sum of a matrix's costs over the positions of two texts of one length, from the left. */
public record Substitution(SubstitutionMatrix matrix) implements TextMetric {
  @Override
  public double distance(String a, String b) {
    int[] first = MatrixLetters.positions(matrix, a);
    int[] second = MatrixLetters.positions(matrix, b);
    EqualLengths.check(second.length, first.length);
    double sum = 0;
    for (int i = 0; i < first.length; i++) {
      sum += matrix.cost(first[i], second[i]);
    }
    return sum;
  }

  @Override
  public Set<Fact> facts() {
    return matrix.facts();
  }

  @Override
  public long shape(String text) {
    return Alphabet.codePoints(text).length;
  }

  @Override
  public Store<String> pack(List<? extends String> items, Workers workers) {
    Texts texts = EqualLengths.pack(items, workers);
    MatrixLetters.check(matrix, texts.alphabet(), items);
    return storeOf(texts);
  }

  @Override
  public Identity identity() {
    return Identity.named("substitution", DataType.TEXT).with(matrix);
  }

  @Override
  public TextStore storeOf(Texts texts) {
    Alphabet alphabet = texts.alphabet();
    CostScorer.Costs costs = CostScorer.Costs.of(matrix, MatrixLetters.positions(matrix, alphabet));
    int length = EqualLengths.of(texts);
    double nanos =
        (costs.inLanes(length) ? DistanceCosts.SUBSTITUTION_IN_LANES : DistanceCosts.SUBSTITUTION)
            .of(length);
    return EqualLengths.store(
        texts, rows -> new CostScorer(rows, costs), LetterSteps.of(matrix, alphabet), nanos);
  }
}
