package io.sextant.internal.metric.edit;

import io.sextant.internal.cost.DistanceCosts;
import io.sextant.internal.kernel.text.EditRule;
import io.sextant.internal.kernel.text.StripKernels;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.text.Grams;
import io.sextant.internal.metric.text.LetterFeatures;
import io.sextant.internal.metric.text.TextMetric;
import io.sextant.internal.metric.text.TextPair;
import io.sextant.internal.metric.text.TextStore;
import io.sextant.internal.metric.text.Texts;
import io.sextant.metric.DataType;
import io.sextant.metric.Fact;
import java.util.Optional;
import java.util.Set;

/** The fewest edits, of the kinds that a rule allows, that turn one text into another. */
public record EditDistance(EditRule rule) implements TextMetric {
  @Override
  public double distance(String a, String b) {
    return distance(a, b, Double.POSITIVE_INFINITY);
  }

  @Override
  public double distance(String a, String b, double limit) {
    return edits(TextPair.of(a, b), (int) limit);
  }

  /** Returns the edits between two texts, or a lower bound above {@code limit}. */
  int edits(TextPair pair, int limit) {
    EditBand band = new EditBand(rule, StripKernels.select(1), pair.kinds());
    band.bind(pair.first());
    return band.distance(pair.second(), limit);
  }

  @Override
  public boolean symmetric() {
    return true;
  }

  @Override
  public Set<Fact> facts() {
    return rule == EditRule.OSA
        ? Set.of(Fact.WHOLE_NUMBERS, Fact.THREAD_SAFE)
        : Set.of(Fact.TRIANGLE_INEQUALITY, Fact.WHOLE_NUMBERS, Fact.THREAD_SAFE);
  }

  @Override
  public Identity identity() {
    String name =
        switch (rule) {
          case INDEL -> "indel";
          case LEVENSHTEIN -> "levenshtein";
          case OSA -> "osa";
          case DAMERAU -> "damerau";
        };
    return Identity.named(name, DataType.TEXT);
  }

  @Override
  public TextStore storeOf(Texts texts) {
    Grams grams = texts.grams();
    return new TextStore(
        texts,
        rows -> new EditScorer(rule, rows),
        rows -> Optional.of(new LetterFeatures(rows, grams, bound(grams))),
        rows -> new EditKeys(rows, rule.swaps(), false),
        DistanceCosts.edits(texts.symbols().meanLength()));
  }

  /** Returns the fewest edits that leave two texts with so many shared grams. */
  LetterFeatures.Bound bound(Grams grams) {
    if (grams.length() > 1) {
      return (a, kept, shared) -> fewestEdits(grams, a, kept, shared);
    }
    return rule == EditRule.INDEL
        ? (a, b, shared) -> a + b - 2 * shared
        : (a, b, shared) -> Math.max(a, b) - shared;
  }

  private int fewestEdits(Grams grams, int queryLength, int kept, int shared) {
    int q = grams.length();
    // The grams that the row left out may all be the query's.
    int ofQuery = queryLength - grams.mostLeftOut(kept);
    int lengthGap = Math.max(0, Math.max(ofQuery - kept, kept - queryLength));
    // A letter that one text lacks spoils q grams of the other, and q - 1 of its own.
    int edits =
        rule == EditRule.INDEL
            ? Math.ceilDiv(ofQuery + kept - 2 * shared, 2 * q - 1)
            : Math.ceilDiv(Math.max(ofQuery, kept) - shared, rule.swaps() ? q + 1 : q);
    return Math.max(lengthGap, edits);
  }
}
