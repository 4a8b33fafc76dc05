package io.sextant.internal.metric.edit;

import io.sextant.internal.cost.DistanceCosts;
import io.sextant.internal.kernel.text.EditRule;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.Scorer;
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

/** Levenshtein distance over the longer length. */
public record NormalizedLevenshtein() implements TextMetric {
  private static final EditDistance EDITS = new EditDistance(EditRule.LEVENSHTEIN);

  /** Far above the rounding of a few operations. An edit too many only widens the band. */
  private static final double SLACK = 1 + 1e-9;

  @Override
  public double distance(String a, String b) {
    return distance(a, b, Double.POSITIVE_INFINITY);
  }

  @Override
  public double distance(String a, String b, double limit) {
    TextPair pair = TextPair.of(a, b);
    int first = pair.first().length;
    int second = pair.second().length;
    return ratio(EDITS.edits(pair, mostEdits(limit, first, second)), first, second);
  }

  /** One division, so that equal fractions are equal doubles. */
  private static double ratio(double edits, int first, int second) {
    return edits / Math.max(1, Math.max(first, second));
  }

  /** Returns a number of edits past which no text of up to {@code longest} letters is in range. */
  private static int mostEdits(double limit, int queryLength, int longest) {
    double share = Math.min(1, limit * SLACK);
    // A text is longer than the query by at most its edits.
    double inRange = share < 1 ? Math.min(longest, queryLength / (1 - share)) : longest;
    return (int) (share * Math.max(queryLength, inRange));
  }

  @Override
  public boolean symmetric() {
    return true;
  }

  @Override
  public Set<Fact> facts() {
    return Set.of(Fact.HAS_SIMILARITY, Fact.THREAD_SAFE);
  }

  @Override
  public Identity identity() {
    return Identity.named("normalized-levenshtein", DataType.TEXT);
  }

  @Override
  public TextStore storeOf(Texts texts) {
    Grams grams = texts.grams();
    LetterFeatures.Bound edits = EDITS.bound(grams);
    LetterFeatures.Bound bound =
        (a, kept, shared) -> ratio(edits.least(a, kept, shared), a, kept + grams.mostLeftOut(kept));
    return new TextStore(
        texts,
        rows -> new RatioScorer(new EditScorer(EditRule.LEVENSHTEIN, rows), rows),
        rows -> Optional.of(new LetterFeatures(rows, grams, bound)),
        rows -> new EditKeys(rows, false, true),
        DistanceCosts.edits(texts.symbols().meanLength()));
  }

  private record RatioScorer(EditScorer edits, Texts texts) implements Scorer<String> {
    @Override
    public void bind(String query) {
      edits.bind(query);
    }

    @Override
    public double distance(int row, double limit) {
      int length = texts.symbols().length(row);
      int most = mostEdits(limit, edits.queryLength(), length);
      return ratio(edits.distance(row, most), edits.queryLength(), length);
    }

    @Override
    public void distances(int[] rows, int count, double limit, double[] out) {
      int longest = 0;
      for (int i = 0; i < count; i++) {
        longest = Math.max(longest, texts.symbols().length(rows[i]));
      }
      edits.distances(rows, count, mostEdits(limit, edits.queryLength(), longest), out);
      for (int i = 0; i < count; i++) {
        out[i] = ratio(out[i], edits.queryLength(), texts.symbols().length(rows[i]));
      }
    }

    @Override
    public int width() {
      return edits.width();
    }

    @Override
    public String get(int row) {
      return edits.get(row);
    }
  }
}
