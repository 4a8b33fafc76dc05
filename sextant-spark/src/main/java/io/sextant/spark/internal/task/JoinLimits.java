package io.sextant.spark.internal.task;

import io.sextant.Search;
import io.sextant.internal.search.SearchGoal;
import io.sextant.metric.Metric;
import java.io.Serializable;

/**
 * What to find for each left item: a serialisable {@link SearchGoal}.
 *
 * @param k the most partners, ties aside, or {@link SearchGoal#UNLIMITED}
 */
public record JoinLimits(long k, double radius, boolean ties) implements Serializable {
  public static JoinLimits within(double radius) {
    return new JoinLimits(
        SearchGoal.UNLIMITED, SearchGoal.EVERYTHING.withRadius(radius).radius(), false);
  }

  /** Returns what {@code search} asks for. An exact answer meets any factor, so that is dropped. */
  public static JoinLimits of(Search search, Metric<?> metric) {
    SearchGoal goal = search.goal(metric.facts()).forJoin();
    return new JoinLimits(goal.k(), goal.radius(), goal.ties());
  }

  SearchGoal goal() {
    return new SearchGoal(k, radius, ties, 1, null, 1, null, SearchGoal.UNLIMITED);
  }

  public boolean byRadius() {
    return k == SearchGoal.UNLIMITED;
  }

  /** Returns the most partners of one item. */
  long most() {
    return ties ? SearchGoal.UNLIMITED : k;
  }
}
