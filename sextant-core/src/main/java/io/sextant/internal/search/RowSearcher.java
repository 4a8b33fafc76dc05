package io.sextant.internal.search;

import io.sextant.internal.metric.Scorer;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The filter-and-refine loop that every plan and every kind of query runs on. It knows rows and
 * bounds alone. A searcher serves one thread, and one query after another.
 */
public final class RowSearcher<T> {
  private final Scorer<T> scorer;
  private final Candidates<T> candidates;
  private final RowIds ids;
  private final Nearest nearest;
  private final @Nullable CheckedCandidates<T> checked;
  private final @Nullable BoundAudit<T> audit;
  private final double farthestMatch;

  private final CandidateBatch batch = new CandidateBatch();
  private final int[] rows = new int[Scorer.MAX_WIDTH];
  private final double[] bounds = new double[Scorer.MAX_WIDTH];
  private final double[] distances = new double[Scorer.MAX_WIDTH];

  private int picked;

  private SearchGoal goal = SearchGoal.EVERYTHING;
  private int firstRow;
  private @Nullable IntUnaryOperator copies;
  private Runnable cancellation = () -> {};
  private long refined;
  private boolean learnsFromMisses;

  // For the next query, if it is a row's own object.
  private int ownRow;
  private @Nullable MeasuredPairs measured;

  public RowSearcher(Scorer<T> scorer, Candidates<T> candidates, RowIds ids) {
    this.scorer = scorer;
    this.candidates = candidates;
    this.ids = ids;
    nearest = new Nearest(ids);
    candidates.settleTiesBy(ids);
    checked = candidates instanceof CheckedCandidates<T> own ? own : null;
    audit = checked != null && checked.reliesOnUser() ? new BoundAudit<>(checked, scorer) : null;
    farthestMatch = scorer.farthestMatch();
  }

  /** Sets a check that runs often during queries, and throws to end them. */
  public void cancelBy(Runnable check) {
    cancellation = check;
  }

  /** Lets the next query reuse what it has measured in the other segments that have this model. */
  public void share(QueryCache cache, int model) {
    if (checked != null) {
      checked.share(cache.slot(model));
    }
    if (audit != null) {
      audit.share(cache);
    }
  }

  /** Says that the next query is a row's own object; see {@link CheckedCandidates#locate}. */
  public void asRow(int row, MeasuredPairs ofJoin) {
    ownRow = row;
    measured = ofJoin;
  }

  /** Returns how many queries the filter can search for in one pass over its rows. */
  public int block() {
    return candidates instanceof BatchedCandidates<T> batched ? batched.block() : 1;
  }

  /** Tells the filter of the queries that come next, to be searched or only counted. */
  public void announce(List<? extends T> queries, SearchGoal goal, boolean counting) {
    if (candidates instanceof BatchedCandidates<T> batched) {
      batched.announce(queries, wanted(goal, counting), goal.radius());
    }
  }

  private static int wanted(SearchGoal goal, boolean counting) {
    int unordered = counting ? Candidates.ONLY_COUNT : Candidates.ANY_ORDER;
    return goal.k() == SearchGoal.UNLIMITED ? unordered : goal.rowsForK();
  }

  /** Returns the matches, which last until the next query. */
  public List<RowMatch> search(T query, SearchGoal goal) {
    return collectNearest(query, goal).matches();
  }

  public long count(T query, SearchGoal goal) {
    if (goal.k() != SearchGoal.UNLIMITED) {
      return collectNearest(query, goal).count();
    }
    Count count = new Count(ids, goal);
    start(query, goal, Candidates.ONLY_COUNT);
    finish(count);
    return count.total();
  }

  /**
   * Returns the rows that hold the goal's objects, and maybe some that tie with them. They last
   * until the next query.
   *
   * @param from the first row to search
   * @param to the end of the rows; only a plain scan may be given less than all
   * @param copies how many of a row's objects may match; a row with none is not measured. Null
   *     stands for all.
   * @param enough a search by radius may stop once it has found so many rows
   */
  public NeighbourRows neighbours(
      T query, SearchGoal goal, int from, int to, @Nullable IntUnaryOperator copies, int enough) {
    nearest.start(goal, copies);
    start(query, goal, wanted(goal, false));
    firstRow = from;
    this.copies = copies;
    candidates.narrow(from, to);
    while (nearest.size() < enough && step(nearest)) {}
    nearest.dropFarRows();
    return nearest;
  }

  /** As {@link #neighbours}, for a collector that sets its own cut-off. */
  public void offer(T query, int from, int to, IntUnaryOperator copies, Collector collector) {
    start(query, SearchGoal.EVERYTHING, collector.wantsNearFirst() ? 1 : Candidates.ANY_ORDER);
    firstRow = from;
    this.copies = copies;
    candidates.narrow(from, to);
    while (!collector.isDone() && step(collector)) {}
  }

  /** Starts a lazy search, which occupies this searcher from then on. */
  public ByDistance byDistance(T query, SearchGoal goal) {
    start(query, goal, 1);
    return new ByDistance(this, ids, goal);
  }

  /** Returns a row's object. */
  public T get(int row) {
    return scorer.get(row);
  }

  /** Returns the distance calls made since this was last asked. */
  public long takeCalls() {
    long calls = refined + (checked == null ? 0 : checked.takeCalls());
    refined = 0;
    return calls;
  }

  private Nearest collectNearest(T query, SearchGoal goal) {
    nearest.start(goal, null);
    start(query, goal, wanted(goal, false));
    finish(nearest);
    return nearest;
  }

  private void start(T query, SearchGoal goal, int wanted) {
    this.goal = goal;
    firstRow = 0;
    copies = null;
    MeasuredPairs ofJoin = measured;
    measured = null;
    scorer.bind(query);
    candidates.start(query, wanted);
    if (checked != null) {
      if (ofJoin != null) {
        checked.locate(ownRow, ofJoin);
      }
      learnsFromMisses = checked.learnsFromMisses();
    }
    if (audit != null) {
      audit.start();
    }
  }

  private void finish(Collector collector) {
    while (step(collector)) {}
  }

  double remainingBound() {
    double bound = candidates.remainingBound();
    // A lazy search may never reach its last batch, so it is checked before a bound releases a hit.
    if (audit != null && bound > 0) {
      refined += audit.run(bound, goal.removed());
    }
    return bound;
  }

  /** Filters and refines one batch, and returns false once there is none. */
  boolean step(Collector collector) {
    cancellation.run();
    batch.clear();
    if (!candidates.next(collector.reach(), batch)) {
      if (audit != null) {
        refined += audit.run(collector.reach(), goal.removed());
      }
      return false;
    }
    for (int next = 0; next < batch.size; ) {
      next = pick(next, collector.reach());
      refine(collector.cutoff(), collector);
    }
    return collector.cutoff() > 0 || !collector.isSettledBelow(candidates.leastIdToCome());
  }

  /**
   * Picks as many of the batch's rows as the scorer measures at once, and returns where it stopped.
   */
  private int pick(int from, double cutoff) {
    int[] offered = batch.rows;
    double[] offeredBounds = batch.bounds;
    int end = Math.min(batch.size, from + scorer.width());
    int count = 0;
    for (int i = from; i < end; i++) {
      rows[count] = offered[i];
      bounds[count] = offeredBounds[i];
      // The sign bit leaves out earlier rows, in place of a branch that is hard to predict.
      count += (offeredBounds[i] <= cutoff ? 1 : 0) & (firstRow - 1 - offered[i]) >>> 31;
    }
    if (!goal.acceptsAll() || copies != null) {
      count = keepAccepted(count);
    }
    picked = count;
    return end;
  }

  private int keepAccepted(int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      rows[kept] = rows[i];
      bounds[kept] = bounds[i];
      if (copies != null) {
        kept += Math.min(1, copies.applyAsInt(rows[i]));
      } else {
        kept += goal.acceptsAllOf(rows[i]) ? 1 : (int) ids.count(rows[i], goal, 1);
      }
    }
    return kept;
  }

  private void refine(double cutoff, Collector collector) {
    int count = picked;
    double limit = Math.min(learnsFromMisses ? Double.POSITIVE_INFINITY : cutoff, farthestMatch);
    if (batch.measured) {
      System.arraycopy(bounds, 0, distances, 0, count);
    } else if (count > 0) {
      cancellation.run();
      refined += count;
      if (audit != null) {
        audit.countRefined(count);
      }
      scorer.distances(rows, count, limit, distances);
    }
    int near = 0;
    for (int i = 0; i < count; i++) {
      near |= (distances[i] <= limit ? 1 : 0) << i;
    }

    for (; near != 0; near &= near - 1) {
      int i = Integer.numberOfTrailingZeros(near);
      if (checked != null && !batch.measured) {
        checked.refined(rows[i], bounds[i], distances[i]);
      } else if (distances[i] < bounds[i]) {
        throw new IllegalStateException(
            "the bound " + bounds[i] + " exceeds the distance " + distances[i]);
      }
      if (distances[i] <= collector.cutoff()) {
        collector.collect(rows[i], distances[i]);
      }
    }
  }
}
