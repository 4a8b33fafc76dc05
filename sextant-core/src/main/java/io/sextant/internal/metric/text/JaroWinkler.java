package io.sextant.internal.metric.text;

import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.metric.Fact;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One less the similarity of Jaro (1989), with Winkler's reward (1990) for a common start. */
public record JaroWinkler() implements BuiltIn<String> {
  static final int LONGEST_PREFIX = 4;

  /** Past 60,000 letters the products in {@link #of} round, each by a part in 10^16. */
  private static final double SLACK = 1 - 1e-12;

  @Override
  public double distance(String a, String b) {
    TextPair pair = TextPair.of(a, b);
    JaroMatches matches = new JaroMatches(pair.kinds());
    matches.bind(pair.first());
    return matches.distance(pair.second());
  }

  /**
   * Returns the distance between texts of lengths {@code a} and {@code b}. It is one division of
   * whole numbers, so that equal fractions are equal doubles.
   *
   * @param swaps half the matches that are out of order, rounded down
   */
  static double of(int a, int b, int matches, int swaps, int prefix) {
    if (matches == 0) {
      return a == 0 && b == 0 ? 0 : 1;
    }
    double area = (double) a * b;
    double missing =
        ((double) (a - matches) * b + (double) (b - matches) * a) * matches + swaps * area;
    double whole = 3 * area * matches;
    boolean rewarded = 10 * missing < 3 * whole;
    return missing * (rewarded ? 10 - prefix : 10) / (10 * whole);
  }

  /** Returns the least distance with at most so many matches and so long a common start. */
  static double least(int a, int b, int matches, int prefix) {
    return SLACK * of(a, b, matches, 0, Math.min(prefix, matches));
  }

  @Override
  public Set<Fact> facts() {
    return Set.of(Fact.HAS_SIMILARITY, Fact.THREAD_SAFE);
  }

  @Override
  public Store<String> pack(List<? extends String> items, Workers workers) {
    Texts texts = Texts.pack(items, workers);
    Letters.Bound bound = (a, b, shared) -> least(a, b, shared, LONGEST_PREFIX);
    return new TextStore(
        texts,
        JaroScorer::new,
        rows -> Optional.of(new Letters(rows, Grams.single(rows), bound)),
        10 + 2 * texts.symbols().meanLength());
  }
}
