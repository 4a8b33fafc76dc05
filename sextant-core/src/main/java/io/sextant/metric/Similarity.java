package io.sextant.metric;

import java.util.Set;

/**
 * Converts between the distance and the similarity of a measure that {@linkplain
 * Fact#HAS_SIMILARITY has one}, and loses nothing at a threshold.
 *
 * <p>Plain subtraction would: in doubles, {@code 1 - 0.9} is less than 0.1, so a search at that
 * radius would miss 9 of 10.
 */
public final class Similarity {
  /** No two fractions with denominators up to this, and values up to 2, round to one double. */
  private static final double LARGEST_DENOMINATOR = 1 << 25;

  /** How a metric's similarity follows from its distance. */
  public enum Scale {
    /** The metric has no similarity. */
    NONE,
    /** It is 1 minus the distance, as {@link Similarity#of} works it out. */
    COMPLEMENT,
    /** It is the negative of the distance, as for an inner product. */
    NEGATION;

    /** Returns the scale of a metric with these facts. */
    public static Scale of(Set<Fact> facts) {
      if (!facts.contains(Fact.HAS_SIMILARITY)) {
        return NONE;
      }
      return facts.contains(Fact.NEGATED_SIMILARITY) ? NEGATION : COMPLEMENT;
    }

    /**
     * Returns the similarity at {@code distance}.
     *
     * @throws IllegalStateException if there is none
     */
    public double similarity(double distance) {
      if (this == NONE) {
        throw new IllegalStateException("this metric has no similarity; use the distance");
      }
      return this == NEGATION ? 0 - distance : Similarity.of(distance);
    }

    /**
     * Returns the greatest distance whose similarity is at least {@code least}.
     *
     * @throws IllegalArgumentException if there is no such similarity
     */
    public double radius(double least) {
      if (this == NONE) {
        throw new IllegalArgumentException("this metric has no similarity; search by a radius");
      }
      return this == NEGATION ? 0 - least : Similarity.radius(least);
    }
  }

  private Similarity() {}

  /**
   * Returns 1 minus {@code distance}. If the distance is a rounded fraction whose denominator is at
   * most 33,554,432, the result is 1 minus that fraction, rounded once: {@code of(3.0 / 10)} is
   * {@code 7.0 / 10}. It never rises with the distance, since either way it subtracts a number that
   * rounds to the distance.
   */
  public static double of(double distance) {
    // Such a fraction is a convergent of the continued fraction. Remainders of doubles are exact.
    double dividend = distance;
    double divisor = 1;
    double numerator = 1;
    double denominator = 0;
    double earlierNumerator = 0;
    double earlierDenominator = 1;
    while (true) {
      double remainder = dividend % divisor;
      double quotient = Math.rint((dividend - remainder) / divisor);
      double nextNumerator = quotient * numerator + earlierNumerator;
      double nextDenominator = quotient * denominator + earlierDenominator;
      if (!(nextDenominator <= LARGEST_DENOMINATOR)) {
        return 1 - distance;
      } else if (nextNumerator / nextDenominator == distance) {
        return (nextDenominator - nextNumerator) / nextDenominator;
      }
      earlierNumerator = numerator;
      earlierDenominator = denominator;
      numerator = nextNumerator;
      denominator = nextDenominator;
      dividend = divisor;
      divisor = remainder;
    }
  }

  /**
   * Returns the greatest distance whose {@linkplain #of similarity} is at least {@code least}.
   *
   * @throws IllegalArgumentException unless {@code least} is from -1 to 1
   */
  public static double radius(double least) {
    if (!(least >= -1 && least <= 1)) {
      throw new IllegalArgumentException("a similarity is from -1 to 1, not " + least);
    }
    // Doubles from 0 up are in the order of their bits.
    long enough = 0;
    long tooFar = Double.doubleToLongBits(3);
    while (tooFar - enough > 1) {
      long middle = (enough + tooFar) >>> 1;
      if (of(Double.longBitsToDouble(middle)) >= least) {
        enough = middle;
      } else {
        tooFar = middle;
      }
    }
    return Double.longBitsToDouble(enough);
  }
}
