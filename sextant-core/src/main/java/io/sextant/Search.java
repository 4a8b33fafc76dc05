package io.sextant;

import io.sextant.internal.index.AllowedIds;
import io.sextant.internal.search.SearchGoal;
import io.sextant.metric.Fact;
import io.sextant.metric.Similarity;
import io.sextant.run.Execution;
import java.util.BitSet;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What to find for each query. Immutable: each method returns a changed copy.
 *
 * {@snippet :
 * Search.within(2);
 * Search.nearest(5).andWithin(2).withTies().where(id -> id != 7);
 * }
 */
public final class Search {
  private final SearchGoal goal;

  /** The least similarity. Which radius that is depends on the metric. */
  private final OptionalDouble least;

  private final @Nullable Execution execution;

  private Search(SearchGoal goal, OptionalDouble least, @Nullable Execution execution) {
    this.goal = goal;
    this.least = least;
    this.execution = execution;
  }

  /**
   * Finds every object at a distance of at most {@code radius}. A search refuses a negative one,
   * unless it is by inner product.
   */
  public static Search within(double radius) {
    return new Search(SearchGoal.EVERYTHING.withRadius(radius), OptionalDouble.empty(), null);
  }

  /** Finds the {@code k} nearest objects. Of objects at one distance, lower ids come first. */
  public static Search nearest(int k) {
    return new Search(SearchGoal.EVERYTHING.withK(k), OptionalDouble.empty(), null);
  }

  /**
   * Finds every object whose {@linkplain Hit#similarity similarity} is at least {@code least}. The
   * metric must {@linkplain Fact#HAS_SIMILARITY have one}.
   */
  public static Search similarAtLeast(double least) {
    return within(Double.POSITIVE_INFINITY).andSimilarAtLeast(least);
  }

  /** Leaves out objects that {@link #similarAtLeast} would not find. */
  public Search andSimilarAtLeast(double least) {
    if (Double.isNaN(least)) {
      throw new IllegalArgumentException("a similarity must be a number, not NaN");
    }
    return new Search(
        goal, OptionalDouble.of(Math.max(least, this.least.orElse(least))), execution);
  }

  /** Leaves out objects farther than {@code radius}. */
  public Search andWithin(double radius) {
    return new Search(goal.withRadius(radius), least, execution);
  }

  /** Also finds every object that is exactly as far as the k-th. */
  public Search withTies() {
    return new Search(goal.withTies(), least, execution);
  }

  /**
   * Searches only the objects whose ids pass {@code accepted}, and any earlier predicate. A batch
   * calls the predicate from several threads.
   */
  public Search where(LongPredicate accepted) {
    return new Search(goal.where(accepted), least, execution);
  }

  /**
   * Searches only the objects with these ids, which must also pass any other set or predicate. Ids
   * that the index lacks are ignored.
   *
   * <p>It is quicker than {@link #where} if few are allowed, or if they lie together, since the
   * index can then scan or index a copy of just those. The copy is kept with the returned search
   * and those made from it, so use that for all queries with these ids.
   */
  public Search among(long... ids) {
    AllowedIds allowed = AllowedIds.of(ids);
    LongPredicate earlier = goal.accepted();
    return accepting(earlier == null ? allowed : allowed.and(earlier));
  }

  /** As {@link #among(long...)}, for the ids whose bits are set now. */
  public Search among(BitSet ids) {
    return among(ids.stream().asLongStream().toArray());
  }

  /** For Sextant's own use: returns the ids that {@link #among} has set, if any. */
  public @Nullable AllowedIds allowedIds() {
    return goal.accepted() instanceof AllowedIds allowed ? allowed : null;
  }

  /** For Sextant's own use: returns the search with another test of ids, or with none. */
  public Search accepting(@Nullable LongPredicate accepted) {
    return new Search(goal.inSegment(accepted, null), least, execution);
  }

  /**
   * Gives up exactness for time, with a guarantee: each of the nearest is at most {@code factor}
   * times as far as the true one of its rank. Distances stay true, and a search by radius alone
   * stays exact. A stream by distance is then in order only within that factor.
   */
  public Search stopWithinFactor(double factor) {
    return new Search(goal.withFactor(factor), least, execution);
  }

  /** Runs under {@code execution} instead of the one that the index was built with. */
  public Search using(Execution execution) {
    return new Search(goal, least, execution);
  }

  /** For Sextant's own use: makes a call for more neighbours than this, in all, throw. */
  public Search allowing(int hits) {
    return new Search(goal.allowing(hits), least, execution);
  }

  /** For Sextant's own use: returns the goal under a metric with these facts. */
  public SearchGoal goal(Set<Fact> facts) {
    boolean signed = facts.contains(Fact.NEGATED_SIMILARITY);
    if (!signed && goal.radius() < 0) {
      throw new IllegalArgumentException("the radius must be at least 0, not " + goal.radius());
    } else if (signed && goal.factor() != 1) {
      throw new IllegalArgumentException(
          "stopWithinFactor cannot use inner-product, whose distances may be negative");
    }
    return least.isEmpty()
        ? goal
        : goal.withRadius(Similarity.Scale.of(facts).radius(least.getAsDouble()));
  }

  /** Returns the execution that {@link #using} has set, or else {@code fallback}. */
  public Execution executionOr(Execution fallback) {
    return execution == null ? fallback : execution;
  }
}
