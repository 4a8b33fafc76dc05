package io.sextant.metric;

import java.io.Serializable;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The cost of reading one letter in place of another. Letters are printable ASCII characters, and
 * one that the matrix lacks is looked up in the other case. Immutable.
 */
public final class SubstitutionMatrix implements Serializable {
  private static final long serialVersionUID = 1;

  /** Sums of whole costs up to this stay exact at any length. */
  private static final double GREATEST_WHOLE_COST = 1 << 20;

  private static final double GREATEST_COST = 1e150;
  private static final int ASCII = 128;

  private final String letters;
  private final double[][] costs;
  private final int[] positions = new int[ASCII];

  @SuppressWarnings("serial") // Set.copyOf gives a serialisable set.
  private final Set<Fact> facts;

  private SubstitutionMatrix(String letters, double[][] costs) {
    this.letters = letters;
    this.costs = costs;
    for (char letter = 0; letter < ASCII; letter++) {
      char other =
          Character.isUpperCase(letter)
              ? Character.toLowerCase(letter)
              : Character.toUpperCase(letter);
      positions[letter] = letters.indexOf(letters.indexOf(letter) < 0 ? other : letter);
    }
    Set<Fact> found = EnumSet.of(Fact.THREAD_SAFE);
    if (isMetric(costs)) {
      found.add(Fact.TRIANGLE_INEQUALITY);
    }
    if (Arrays.stream(costs)
        .flatMapToDouble(Arrays::stream)
        .allMatch(cost -> cost == Math.rint(cost) && cost <= GREATEST_WHOLE_COST)) {
      found.add(Fact.WHOLE_NUMBERS);
    }
    facts = Set.copyOf(found);
  }

  /**
   * Returns mPAM, the metric on amino acids of Xu and Miranker (Bioinformatics 20, 2004). It has
   * the 20 standard letters and X, and reads B, Z and U as X.
   */
  public static SubstitutionMatrix mpam() {
    return of(Mpam.LETTERS, Mpam.costs());
  }

  /**
   * Returns the matrix in which {@code costs[i][j]} is the cost from letter {@code i}, in a query,
   * to letter {@code j}. It need not be a metric.
   *
   * @throws IllegalArgumentException if it is not square, repeats a letter, has a cost above 1e150,
   *     or holds similarity scores, as BLOSUM and PAM do
   */
  public static SubstitutionMatrix of(String letters, double[][] costs) {
    int size = letters.length();
    if (!letters.matches("\\p{Graph}+") || letters.chars().distinct().count() < size) {
      throw new IllegalArgumentException(
          "a matrix needs letters that are printable ASCII characters, each listed once");
    }
    if (costs.length != size || Arrays.stream(costs).anyMatch(row -> row.length != size)) {
      throw new IllegalArgumentException(
          "a matrix of " + size + " letters needs " + size + " rows of " + size + " costs");
    }
    checkCosts(costs);
    return new SubstitutionMatrix(
        letters, Arrays.stream(costs).map(double[]::clone).toArray(double[][]::new));
  }

  private static void checkCosts(double[][] costs) {
    double sum = 0;
    double diagonal = 0;
    boolean negative = false;
    for (int i = 0; i < costs.length; i++) {
      diagonal += costs[i][i];
      for (double cost : costs[i]) {
        if (!(cost <= GREATEST_COST)) {
          throw new IllegalArgumentException("a cost must be a number up to 1e150, not " + cost);
        }
        sum += cost;
        negative |= cost < 0;
      }
    }
    if (negative || diagonal * costs.length > sum) {
      throw new IllegalArgumentException(
          "the matrix holds similarity scores, as BLOSUM and PAM do: "
              + (negative ? "some are negative" : "equal letters score more than different ones")
              + ". A distance needs costs from 0 up, lowest for equal letters, such as mPAM's");
    }
  }

  private static boolean isMetric(double[][] costs) {
    for (int a = 0; a < costs.length; a++) {
      for (int b = 0; b < costs.length; b++) {
        if (costs[a][a] != 0 || costs[a][b] != costs[b][a]) {
          return false;
        }
        for (int via = 0; via < costs.length; via++) {
          // One step of rounding lets 0.1 + 0.7 reach 0.8. Filters allow for far more.
          if (costs[a][b] > Math.nextUp(costs[a][via] + costs[via][b])) {
            return false;
          }
        }
      }
    }
    return true;
  }

  /** Returns the letters, in the order of the rows and columns. */
  public String letters() {
    return letters;
  }

  /** Returns the position of a code point among the {@link #letters}, or -1. */
  public int indexOf(int letter) {
    return letter >= 0 && letter < ASCII ? positions[letter] : -1;
  }

  /** Returns the cost between the letters at two positions. */
  public double cost(int from, int to) {
    return costs[from][to];
  }

  /**
   * Returns what sums of these costs promise. The triangle inequality is among the facts only if
   * the matrix is symmetric, is 0 on its diagonal, and passes a check of all triples.
   */
  public Set<Fact> facts() {
    return facts;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SubstitutionMatrix that
        && letters.equals(that.letters)
        && Arrays.deepEquals(costs, that.costs);
  }

  @Override
  public int hashCode() {
    return 31 * letters.hashCode() + Arrays.deepHashCode(costs);
  }
}
