package io.sextant.internal.metric.edit;

import io.sextant.internal.cost.DistanceCosts;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.text.Grams;
import io.sextant.internal.metric.text.LetterFeatures;
import io.sextant.internal.metric.text.Symbols;
import io.sextant.internal.metric.text.TextMetric;
import io.sextant.internal.metric.text.TextPair;
import io.sextant.internal.metric.text.TextStore;
import io.sextant.internal.metric.text.Texts;
import io.sextant.metric.DataType;
import io.sextant.metric.Fact;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;

/** 1 minus the similarity of Jaro (1989), with Winkler's bonus (1990) for a common start. */
public record JaroWinkler() implements TextMetric {
  static final int LONGEST_PREFIX = 4;

  /** In shorter texts a match outweighs the bonus, and counting both alike loosens the bound. */
  private static final int SHORTEST_FOR_START = 20;

  /** Past 60,000 letters the products in {@link #of} round, each by a part in 10^16. */
  private static final double SLACK = 1 - 1e-12;

  @Override
  public double distance(String a, String b) {
    return distance(a, b, Double.POSITIVE_INFINITY);
  }

  @Override
  public double distance(String a, String b, double limit) {
    TextPair pair = TextPair.of(a, b);
    JaroMatches matches = new JaroMatches(pair.kinds());
    matches.bind(pair.first());
    return matches.distance(pair.second(), limit);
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
    // Most pairs have no common start, which unlike the second test is easy to predict.
    boolean rewarded = prefix > 0 && 10 * missing < 3 * whole;
    return missing * (rewarded ? 10 - prefix : 10) / (10 * whole);
  }

  /** Returns the least distance with at most so many matches and so long a common start. */
  static double least(int a, int b, int matches, int prefix) {
    return SLACK * of(a, b, matches, 0, Math.min(prefix, matches));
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
    return Identity.named("jaro-winkler", DataType.TEXT);
  }

  @Override
  public TextStore storeOf(Texts texts) {
    boolean byStart = texts.packedLength() >= SHORTEST_FOR_START;
    LetterFeatures.Terms terms =
        byStart ? new LettersAndStart(texts.alphabet().size()) : Grams.single(texts.alphabet());
    LetterFeatures.Bound bound =
        byStart ? LettersAndStart::bound : (a, b, shared) -> least(a, b, shared, LONGEST_PREFIX);
    return new TextStore(
        texts,
        JaroScorer::new,
        rows -> Optional.of(new LetterFeatures(rows, terms, bound)),
        null,
        DistanceCosts.JARO.of(texts.symbols().meanLength()));
  }

  /**
   * A text's letters, and a further term for each of the first four in its place. Without those,
   * the bound would have to grant every text the whole bonus.
   */
  private record LettersAndStart(int symbols) implements LetterFeatures.Terms {
    /** The number of groups that the symbols at each of those positions are hashed into. */
    private static final int GROUPS = 32;

    static double bound(int querySize, int rowSize, int shared) {
      int a = querySize - LONGEST_PREFIX;
      int b = rowSize - LONGEST_PREFIX;
      if (a == 0 || b == 0) {
        return least(a, b, 0, 0);
      }
      // As in least, but over one denominator, since a search asks for thousands of bounds.
      double area = (double) a * b;
      double fewest = 30 * area;
      for (int prefix = 0; prefix <= Math.min(shared, LONGEST_PREFIX); prefix++) {
        int matches = Math.min(shared - prefix, Math.min(a, b));
        double missing = (double) (a - matches) * b + (double) (b - matches) * a;
        double tenths = missing * (SLACK * 10 * missing < 9 * area ? 10 - prefix : 10);
        fewest = tenths < fewest ? tenths : fewest;
      }
      return SLACK * fewest / (30 * area);
    }

    @Override
    public int kinds() {
      return symbols + LONGEST_PREFIX * GROUPS;
    }

    @Override
    public int kept(int length) {
      return length + LONGEST_PREFIX;
    }

    @Override
    public void rename(Symbols text) {
      int length = text.length;
      text.length = kept(length);
      if (text.values.length < text.length) {
        text.values = Arrays.copyOf(text.values, 2 * text.length);
      }
      for (int place = 0; place < LONGEST_PREFIX; place++) {
        int group = place < length ? text.values[place] % GROUPS : 0;
        text.values[length + place] = symbols + place * GROUPS + group;
      }
    }
  }
}
