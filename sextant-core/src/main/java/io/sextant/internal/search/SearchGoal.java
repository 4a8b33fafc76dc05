package io.sextant.internal.search;

import io.sextant.run.TooManyHitsException;
import java.util.Objects;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What a query asks for.
 *
 * @param k the most hits, ties aside, or {@link #UNLIMITED}
 * @param radius may be negative, as an inner product's distances are
 * @param factor how many times farther than the true one each of the nearest may be
 * @param accepted the ids to search, or null for all
 * @param share about what share of the objects near a query is accepted, or 1 if that is not known
 * @param removed the deleted objects of the segment being searched, if any
 * @param allowedHits a call that finds more throws, or {@link #UNLIMITED}
 */
public record SearchGoal(
    long k,
    double radius,
    boolean ties,
    double factor,
    @Nullable LongPredicate accepted,
    double share,
    @Nullable Removed removed,
    long allowedHits) {
  public static final long UNLIMITED = Long.MAX_VALUE;
  private static final int MOST_ROWS_PER_HIT = 16;
  public static final SearchGoal EVERYTHING =
      new SearchGoal(UNLIMITED, Double.POSITIVE_INFINITY, false, 1, null, 1, null, UNLIMITED);

  public SearchGoal withK(int newK) {
    if (newK < 1) {
      throw new IllegalArgumentException("k must be at least 1, not " + newK);
    }
    return new SearchGoal(newK, radius, ties, factor, accepted, share, removed, allowedHits);
  }

  public SearchGoal withRadius(double newRadius) {
    if (Double.isNaN(newRadius)) {
      throw new IllegalArgumentException("the radius must be a number, not NaN");
    }
    return new SearchGoal(
        k, Math.min(radius, newRadius + 0.0), ties, factor, accepted, share, removed, allowedHits);
  }

  public SearchGoal withTies() {
    return new SearchGoal(k, radius, true, factor, accepted, share, removed, allowedHits);
  }

  public SearchGoal withFactor(double newFactor) {
    if (!(newFactor >= 1 && newFactor < Double.POSITIVE_INFINITY)) {
      throw new IllegalArgumentException(
          "the factor must be finite and at least 1, not " + newFactor);
    }
    return new SearchGoal(k, radius, ties, newFactor, accepted, share, removed, allowedHits);
  }

  public SearchGoal where(LongPredicate more) {
    Objects.requireNonNull(more, "predicate");
    return new SearchGoal(
        k,
        radius,
        ties,
        factor,
        accepted == null ? more : accepted.and(more),
        share,
        removed,
        allowedHits);
  }

  /** Returns the goal for one segment, with a predicate on that segment's own ids. */
  public SearchGoal inSegment(@Nullable LongPredicate own, @Nullable Removed deleted) {
    return new SearchGoal(k, radius, ties, factor, own, share, deleted, allowedHits);
  }

  /** One hit more than is allowed is enough to tell that there are too many. */
  public SearchGoal allowing(long hits) {
    long enough = k == UNLIMITED ? k : Math.min(k, hits + 1);
    return new SearchGoal(enough, radius, ties, factor, accepted, share, removed, hits);
  }

  /** Throws if a call has found more {@code hits} than it may. */
  public void checkAllowed(long hits) {
    if (hits > allowedHits) {
      throw new TooManyHitsException(allowedHits);
    }
  }

  public SearchGoal withShare(double newShare) {
    return new SearchGoal(k, radius, ties, factor, accepted, newShare, removed, allowedHits);
  }

  /**
   * Returns how many of the nearest rows will as a rule hold k accepted ones. A filter that aims at
   * too few needs another pass.
   */
  int rowsForK() {
    if (share == 1) {
      return (int) k;
    }
    double likely = (k + 2 * Math.sqrt(k * (1 - share))) / share;
    return (int) Math.min(Math.ceil(likely), (double) MOST_ROWS_PER_HIT * k);
  }

  /** Returns this goal, or throws if a join cannot serve it. */
  public SearchGoal forJoin() {
    if (accepted != null) {
      throw new IllegalArgumentException(
          "a join takes no predicate on ids; restrict it with among, or with same or different keys");
    }
    return this;
  }

  public boolean accepts(long id) {
    return (removed == null || !removed.ids().has((int) id))
        && (accepted == null || accepted.test(id));
  }

  boolean acceptsAll() {
    return accepted == null && removed == null;
  }

  /** Returns true if all of a row's ids are sure to be accepted. */
  boolean acceptsAllOf(int row) {
    return accepted == null && (removed == null || !removed.rows().has(row));
  }
}
