package io.sextant.internal.metric.bits;

import io.sextant.internal.metric.Identity;
import io.sextant.metric.DataType;
import io.sextant.metric.Fact;
import java.math.BigDecimal;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * 1 minus Tversky's index, from the sizes of two sets and of their intersection. The weights are
 * scaled to whole numbers, so that a distance is one division of those and loses nothing at a
 * threshold.
 */
public final class Tversky {
  public static final Set<Fact> FACTS = Set.of(Fact.HAS_SIMILARITY, Fact.THREAD_SAFE);

  /** Within these limits, the weighted counts of millions of tokens are exact in a double. */
  private static final int GREATEST_WEIGHT = 1000;

  private static final int MOST_DECIMALS = 6;

  private final double alpha;
  private final double beta;
  private final double ofShared;
  private final double ofQuery;
  private final double ofMatch;

  /** Weighs what only the query has by {@code alpha}, and what only the match has by the other. */
  public Tversky(double alpha, double beta) {
    if (!(Math.min(alpha, beta) >= 0 && Math.max(alpha, beta) <= GREATEST_WEIGHT)
        || alpha + beta == 0) {
      throw new IllegalArgumentException(
          "tversky's alpha and beta must be from 0 to " + GREATEST_WEIGHT + ", and not both 0");
    }
    this.alpha = alpha + 0.0;
    this.beta = beta + 0.0;
    boolean areShort = Math.max(decimals(alpha), decimals(beta)) <= MOST_DECIMALS;
    int shift = areShort ? MOST_DECIMALS : 0;
    ofShared = shifted(1, shift);
    ofQuery = shifted(alpha, shift);
    ofMatch = shifted(beta, shift);
  }

  private static int decimals(double weight) {
    return BigDecimal.valueOf(weight).stripTrailingZeros().scale();
  }

  private static double shifted(double weight, int places) {
    return BigDecimal.valueOf(weight).movePointRight(places).doubleValue();
  }

  /** Returns the distance from a query to a match. It never rises with {@code shared}. */
  public double fromSizes(int querySize, int matchSize, int shared) {
    if (shared == 0) {
      // A weight of 0 must not make an empty set match everything.
      return querySize == 0 && matchSize == 0 ? 0 : 1;
    }
    double differing = ofQuery * (querySize - shared) + ofMatch * (matchSize - shared);
    return differing / (differing + ofShared * shared);
  }

  public double alpha() {
    return alpha;
  }

  public double beta() {
    return beta;
  }

  public boolean isSymmetric() {
    return alpha == beta;
  }

  public Identity identity(String name, @Nullable DataType<?> type) {
    return Identity.named(name, type).with("alpha", alpha).with("beta", beta);
  }
}
