package io.sextant.internal.metric.edit;

import io.sextant.internal.cost.DistanceCosts;
import io.sextant.internal.kernel.text.EditRule;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.text.Alphabet;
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
  private static final int SHORT_REST = 20;

  @Override
  public double distance(String a, String b) {
    return distance(a, b, Double.POSITIVE_INFINITY);
  }

  @Override
  public double distance(String a, String b, double limit) {
    String first = Alphabet.composed(a);
    String second = Alphabet.composed(b);
    // What both texts start or end with takes no edit. Near texts leave so little that it is
    // quicker to measure than to set up for.
    int from = 0;
    int firstEnd = first.length();
    int secondEnd = second.length();
    while (from < Math.min(firstEnd, secondEnd) && sameUnit(first, from, second, from)) {
      from++;
    }
    while (from < Math.min(firstEnd, secondEnd)
        && sameUnit(first, firstEnd - 1, second, secondEnd - 1)) {
      firstEnd--;
      secondEnd--;
    }
    if (rule == EditRule.LEVENSHTEIN && Math.max(firstEnd, secondEnd) - from <= SHORT_REST) {
      return byTable(first.substring(from, firstEnd), second.substring(from, secondEnd));
    }
    return edits(TextPair.of(first, second), (int) limit);
  }

  /** Half of a surrogate pair is no letter. */
  private static boolean sameUnit(String a, int i, String b, int j) {
    return a.charAt(i) == b.charAt(j) && !Character.isSurrogate(a.charAt(i));
  }

  /** Fills the table of Levenshtein distance, a row for each letter of {@code a}. */
  private static int byTable(String a, String b) {
    int[] row = new int[b.codePointCount(0, b.length()) + 1];
    for (int j = 0; j < row.length; j++) {
      row[j] = j;
    }
    for (int at = 0; at < a.length(); ) {
      int letter = a.codePointAt(at);
      at += Character.charCount(letter);
      int corner = row[0]++;
      for (int j = 1, unit = 0; j < row.length; j++) {
        int other = b.codePointAt(unit);
        unit += Character.charCount(other);
        int changed = corner + (letter == other ? 0 : 1);
        corner = row[j];
        row[j] = Math.min(changed, Math.min(row[j - 1], corner) + 1);
      }
    }
    return row[row.length - 1];
  }

  /** Returns the edits between two texts, or a lower bound above {@code limit}. */
  int edits(TextPair pair, int limit) {
    EditBand band = new EditBand(rule, StripMasks.ofLetters(1, pair.kinds()));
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
