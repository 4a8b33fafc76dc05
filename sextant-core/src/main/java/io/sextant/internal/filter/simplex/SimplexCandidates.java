package io.sextant.internal.filter.simplex;

import io.sextant.internal.algebra.LongHeap;
import io.sextant.internal.filter.PivotDistances;
import io.sextant.internal.filter.box.BoxWalk;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Store;
import io.sextant.internal.search.CandidateBatch;
import io.sextant.internal.search.CheckedCandidates;
import io.sextant.internal.search.QueryCache;
import io.sextant.internal.search.RejectedRows;

/**
 * Offers rows in rising order of bound. Once there is a cut-off it first gathers the rows within
 * reach, and measures further pivots for as long as they settle more rows than they cost.
 */
final class SimplexCandidates<T> implements CheckedCandidates<T> {
  /** With this many rows in doubt for each, several pivots are measured between two passes. */
  private static final int ROWS_A_PIVOT = 16;

  /** How much of the running estimate of the rows that a pivot settles is its latest result. */
  private static final double LATEST_WEIGHT = 0.3;

  private final QueryCode<T> code;
  private final PivotDistances<T> toPivots;
  private final BoxWalk walk;
  private final Store<T> store;
  private final RejectedRows rejected = new RejectedRows();

  /** Rows that have left the tree, by the squared distance of their codes. */
  private LongHeap pool = new LongHeap();

  private LongHeap spare = new LongHeap();

  private int wanted;
  private int offered;
  private boolean thinned;

  SimplexCandidates(SimplexFilter<T> filter) {
    code = new QueryCode<>(filter);
    toPivots = code.toPivots;
    walk = new BoxWalk(filter.tree());
    store = filter.store();
  }

  @Override
  public void share(QueryCache.Slot slot) {
    toPivots.share(slot);
  }

  @Override
  public void start(T query, int wanted) {
    this.wanted = wanted;
    code.start(query, walk.query);
    walk.start(wanted > 0);
    pool.clear();
    offered = 0;
    thinned = code.pivotsLeft() == 0;
  }

  @Override
  public boolean next(double cutoff, CandidateBatch batch) {
    if (toPivots.hasOffer()) {
      toPivots.offer(batch);
      return true;
    }
    float limit = code.limit(cutoff);
    if (!thinned && offered >= wanted && limit < Float.POSITIVE_INFINITY) {
      thin(limit, code.sureLimit(cutoff));
      return true;
    }
    if (!thinned && wanted > 0 && offered - wanted >= code.pivotsLeft() / 2) {
      // With no cut-off to judge pivots by, they are taken once the rows have cost about as much.
      code.extend(code.pivotsLeft());
      rescore(limit, 0);
      thinned = true;
      return true;
    }
    while (walk.hasNext(Math.min(limit, pool.leastKey()))) {
      gather(limit);
    }
    if (!hasRow(limit)) {
      return false;
    }
    if (wanted == ONLY_COUNT) {
      offerToCount(code.sureLimit(cutoff), batch);
    } else {
      offer(wanted > 0 ? 1 : Scorer.MAX_WIDTH, limit, batch);
    }
    return true;
  }

  private boolean hasRow(float limit) {
    return !pool.isEmpty() && pool.leastKey() <= limit;
  }

  private void gather(float limit) {
    boolean extended = code.pivotsUsed() > walk.query.length;
    for (int near = walk.next(limit); near != 0; near &= near - 1) {
      int point = Integer.numberOfTrailingZeros(near);
      int row = walk.row(point);
      pool.add(LongHeap.entry(extended ? code.squareTo(row) : walk.square(point), row));
    }
  }

  private void thin(float limit, float sure) {
    thinned = true;
    while (walk.hasNext(limit)) {
      gather(limit);
    }
    int doubtful = rescore(limit, sure);
    double yield = Math.min(4, doubtful / 2.0);
    while (yield > 1 && doubtful > 2 && code.pivotsLeft() > 0) {
      int most = Math.min(code.pivotsLeft(), code.pivotsUsed() / 2);
      int step = Math.clamp(doubtful / ROWS_A_PIVOT, 1, most);
      int before = wanted == ONLY_COUNT ? doubtful : pool.size();
      code.extend(step);
      doubtful = rescore(limit, sure);
      int settled = before - (wanted == ONLY_COUNT ? doubtful : pool.size());
      yield += LATEST_WEIGHT * ((double) settled / step - yield);
    }
  }

  /** Drops the rows now out of reach, and returns how many of the rest may yet prove to be. */
  private int rescore(float limit, float sure) {
    LongHeap old = pool;
    pool = spare;
    spare = old;
    int doubtful = 0;
    for (int place = 0; place < old.size(); place++) {
      int row = LongHeap.item(old.get(place));
      float square = code.squareTo(row);
      if (square <= limit) {
        pool.add(LongHeap.entry(square, row));
        doubtful += code.ceiling() < sure ? 0 : 1;
      }
    }
    old.clear();
    return doubtful;
  }

  private void offer(int most, float limit, CandidateBatch batch) {
    while (batch.size() < most && hasRow(limit)) {
      double bound = code.bound(pool.leastKey());
      int row = LongHeap.item(pool.poll());
      if (toPivots.claim(row)) {
        return;
      }
      batch.add(row, bound);
      offered++;
    }
  }

  private void offerToCount(float sure, CandidateBatch batch) {
    int row = LongHeap.item(pool.poll());
    if (!toPivots.claim(row)) {
      float square = code.squareTo(row);
      if (code.ceiling() < sure) {
        batch.addWithin(row);
      } else {
        batch.add(row, code.bound(square));
      }
    }
  }

  @Override
  public double remainingBound() {
    float square = Math.min(pool.leastKey(), walk.remainingSquare());
    if (toPivots.hasOffer()) {
      return 0;
    }
    return square == Float.POSITIVE_INFINITY ? square : code.bound(square);
  }

  @Override
  public boolean reliesOnUser() {
    return store.callsUserCode();
  }

  @Override
  public RejectedRows rejected(double cutoff) {
    rejected.clear();

    rejected.addSample(store.size(), row -> code.bound(code.squareTo(row)), cutoff);
    return rejected;
  }

  @Override
  public void refined(int row, double bound, double distance) {
    if (distance < bound) {
      throw code.violationAt(row);
    }
  }

  @Override
  public long takeCalls() {
    return toPivots.takeCalls();
  }
}
