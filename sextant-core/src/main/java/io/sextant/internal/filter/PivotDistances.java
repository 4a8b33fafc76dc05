package io.sextant.internal.filter;

import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Store;
import io.sextant.internal.search.CandidateBatch;
import io.sextant.internal.search.QueryCache;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A query's distances to the pivots. Each is measured at most once for all the segments that share
 * the pivots. A pivot that is also a row is offered with that distance.
 */
public final class PivotDistances<T> {
  private final Scorer<T> scorer;
  private final PivotRows rows;

  /** NaN for a pivot that this segment has not asked for. */
  private final double[] distances;

  /** The pivots that it has asked for, in order. */
  private final int[] measured;

  /** What all segments have measured. A segment that is alone has just its own. */
  private double[] shared;

  private QueryCache.@Nullable Slot next;
  private int count;
  private int offered;
  private long calls;

  public PivotDistances(Store<T> pivots, PivotRows rows) {
    this.rows = rows;
    scorer = pivots.newScorer();
    distances = new double[pivots.size()];
    measured = new int[distances.length];
    shared = distances;
  }

  /** See {@link io.sextant.internal.search.CheckedCandidates#share}. */
  public void share(QueryCache.Slot slot) {
    next = slot;
  }

  public void start(T query) {
    Arrays.fill(distances, Double.NaN);
    shared = next == null ? distances : next.values(distances::clone);
    next = null;
    scorer.bind(query);
    count = 0;
    offered = 0;
  }

  public double get(int pivot) {
    if (!has(pivot)) {
      if (!isFree(pivot)) {
        calls++;
        shared[pivot] = scorer.distance(pivot, Double.POSITIVE_INFINITY);
      }
      measured[count++] = pivot;
      distances[pivot] = shared[pivot];
    }
    return distances[pivot];
  }

  /** Returns whether this segment has asked for a pivot. */
  public boolean has(int pivot) {
    return !Double.isNaN(distances[pivot]);
  }

  /** Returns whether asking for a pivot would take no call. */
  public boolean isFree(int pivot) {
    return !Double.isNaN(shared[pivot]);
  }

  /** Returns the number of pivots that have been asked for. */
  public int count() {
    return count;
  }

  /** Returns the pivot that was asked for in a given turn, from 0. */
  public int pivot(int turn) {
    return measured[turn];
  }

  /** Returns whether a row is a pivot's, and if so measures it for the next {@link #offer}. */
  public boolean claim(int row) {
    int pivot = rows.pivotOf(row);
    if (pivot != PivotRows.NONE) {
      get(pivot);
    }
    return pivot != PivotRows.NONE;
  }

  public boolean hasOffer() {
    return offered < count;
  }

  /** Adds the rows of the pivots asked for since the last offer, and returns the first's turn. */
  public int offer(CandidateBatch batch) {
    int first = offered;
    for (; offered < count; offered++) {
      int row = rows.rowOf(measured[offered]);
      if (row != PivotRows.NONE) {
        batch.addMeasured(row, distances[measured[offered]]);
      }
    }
    return first;
  }

  public long takeCalls() {
    long taken = calls;
    calls = 0;
    return taken;
  }
}
