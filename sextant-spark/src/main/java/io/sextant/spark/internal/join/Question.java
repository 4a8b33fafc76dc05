package io.sextant.spark.internal.join;

import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.search.SearchGoal;
import io.sextant.spark.internal.measure.Measure;
import java.io.Serializable;

/**
 * What a join asks.
 *
 * @param oneWay whether either item of a pair may ask for the other, so that only one need
 */
record Question<T>(Measure<T> measure, Wanted wanted, boolean self, boolean oneWay)
    implements Serializable {

  static <T> Question<T> of(Measure<T> measure, Wanted wanted, boolean self) {
    boolean symmetric = measure.metric() instanceof BuiltIn<T> builtIn && builtIn.symmetric();
    return new Question<>(measure, wanted, self, self && wanted.byRadius() && symmetric);
  }

  Question<T> withOneWay(boolean other) {
    return new Question<>(measure, wanted, self, other);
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
