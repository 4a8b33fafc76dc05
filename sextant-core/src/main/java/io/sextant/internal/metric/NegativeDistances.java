package io.sextant.internal.metric;

import io.sextant.metric.Fact;
import io.sextant.metric.Metric;

/** Keeps an inner product from the jobs that need every object to be at 0 from itself. */
public final class NegativeDistances {
  private NegativeDistances() {}

  /**
   * Throws if the metric's distances may be negative.
   *
   * @param job what cannot take it, such as "a clustering"
   */
  public static void refuse(Metric<?> metric, String job) {
    if (metric.facts().contains(Fact.NEGATED_SIMILARITY)) {
      throw new IllegalArgumentException(
          job
              + " cannot use inner-product, whose distances may be negative and under which a"
              + " vector need not be nearest to itself; use cosine or euclidean");
    }
  }
}
