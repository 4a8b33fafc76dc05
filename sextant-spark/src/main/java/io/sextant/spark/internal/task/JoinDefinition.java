package io.sextant.spark.internal.task;

import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.search.SearchGoal;
import io.sextant.spark.internal.measure.PortableMetric;
import java.io.Serializable;

/**
 * What a join asks.
 *
 * @param oneWay whether either item of a pair may ask for the other, so that only one need
 */
public record JoinDefinition<T>(
    PortableMetric<T> measure, JoinLimits wanted, boolean self, boolean oneWay)
    implements Serializable {

  public static <T> JoinDefinition<T> of(
      PortableMetric<T> measure, JoinLimits wanted, boolean self) {
    boolean symmetric = measure.metric() instanceof BuiltIn<T> builtIn && builtIn.symmetric();
    return new JoinDefinition<>(measure, wanted, self, self && wanted.byRadius() && symmetric);
  }

  public JoinDefinition<T> withOneWay(boolean other) {
    return new JoinDefinition<>(measure, wanted, self, other);
  }

  /** Returns whether a pair belongs to the item with the lower number alone. */
  boolean looksAhead() {
    return self && wanted.byRadius() && !oneWay;
  }

  /** Returns the goal of a search, which has room for the item itself among the nearest. */
  SearchGoal goal(double radius) {
    long k = wanted.byRadius() || !self ? wanted.k() : Math.min(wanted.k() + 1, Integer.MAX_VALUE);
    return new SearchGoal(k, radius, wanted.ties(), 1, null, null);
  }
}
