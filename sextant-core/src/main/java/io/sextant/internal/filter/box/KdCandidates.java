package io.sextant.internal.filter.box;

import static io.sextant.internal.filter.box.KdWalk.PLACE;

import io.sextant.internal.algebra.LongHeap;
import io.sextant.internal.metric.DistanceTransform;
import io.sextant.internal.metric.Points;
import io.sextant.internal.search.CandidateBatch;
import io.sextant.internal.search.Candidates;
import io.sextant.internal.search.RowIds;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Offers the rows of a {@link KdIndex} in shells around the query. A search for the nearest starts
 * with as many points as it wants, which is enough as a rule. It takes four times as many until the
 * cut-off falls, and then all the rest within that.
 */
final class KdCandidates<T> implements Candidates<T> {
  private static final int BATCH = 128;

  private enum Step {
    NEAREST,
    REST,
    REST_BY_ID,
    DONE
  }

  private final KdIndex<T> index;
  private final Points.Reader<T> reader;
  private final KdWalk walk;

  /** The limit for a cut-off of 0. */
  private final long slack;

  private final NearestKeys nearest = new NearestKeys();
  private final long[] sorted = new long[NearestKeys.MOST];

  /** Negated keys, so that the greatest is on top. */
  private final LongHeap heap = new LongHeap();

  private @Nullable RowIds ids;
  private Step step = Step.DONE;
  private int wanted;
  private int range;
  private double latestCutoff;

  /** The keys up to this have been offered. */
  private long covered;

  KdCandidates(KdIndex<T> index) {
    this.index = index;
    reader = index.points.newReader();
    walk = new KdWalk(index.tree.stride);
    slack = index.limitFor(0);
  }

  @Override
  public void settleTiesBy(RowIds ids) {
    this.ids = ids;
  }

  @Override
  public void start(T query, int wanted) {
    double[] point = reader.readQuery(query);
    System.arraycopy(point, 0, walk.query, 0, point.length);
    walk.firstPlace = 0;
    walk.start(index.tree);
    step = wanted > 0 ? Step.NEAREST : Step.REST;
    // In a self-join, the nearest point is the query's own.
    this.wanted = Math.min(wanted, index.tree.rows.length) + 1;
    covered = -1;
    range = 0;
    latestCutoff = -1;
  }

  @Override
  public void narrow(int from, int to) {
    walk.firstPlace = index.placesAreRows && step == Step.REST ? from : 0;
  }

  @Override
  public boolean next(double cutoff, CandidateBatch batch) {
    long limit = index.limitFor(cutoff);
    if (step == Step.DONE || limit <= covered) {
      return false;
    }
    if (step == Step.NEAREST && cutoff < latestCutoff) {
      // If the slack reaches well past the nearest points, many rows may tie at 0.
      step = ids != null && slack - KdWalk.DOUBLING > covered ? Step.REST_BY_ID : Step.REST;
      walk.start(index.tree);
    }
    latestCutoff = cutoff;
    if (step == Step.NEAREST) {
      offerNearest(limit, batch);
    } else if (step == Step.REST) {
      step = offerWithin(index.tree, limit, BATCH, batch) ? step : Step.DONE;
    } else {
      KdTree some = index.ofIdRange(range++, Objects.requireNonNull(ids));
      walk.start(some);
      offerWithin(some, limit, Integer.MAX_VALUE, batch);
      step = KdIndex.firstId(range) < ids.start(index.tree.rows.length) ? step : Step.DONE;
    }
    return true;
  }

  /** Walks on until the batch has enough rows, and returns false if the walk ended first. */
  private boolean offerWithin(KdTree tree, long limit, int enough, CandidateBatch batch) {
    while (batch.size() < enough) {
      int count = walk.next(covered, limit);
      if (count < 0) {
        return false;
      }
      for (int i = 0; i < count; i++) {
        batch.add(index.row(tree, (int) (walk.keys[i] & PLACE)), 0);
      }
    }
    return true;
  }

  private void offerNearest(long limit, CandidateBatch batch) {
    walk.start(index.tree);
    covered = wanted <= NearestKeys.MOST ? offerFew(limit, batch) : offerMany(limit, batch);
    wanted = (int) Math.min(4L * wanted, index.tree.rows.length + 1);
  }

  /** Offers the nearest points that are still to come, and returns how far that covers. */
  private long offerFew(long most, CandidateBatch batch) {
    nearest.start(wanted, most);
    for (int count; (count = walk.next(covered, nearest.limit())) >= 0; ) {
      nearest.add(walk.keys, count);
    }
    for (int rank = 0, count = nearest.finish(sorted); rank < count; rank++) {
      batch.add(index.row(index.tree, (int) (sorted[rank] & PLACE)), 0);
    }
    return nearest.limit();
  }

  /** As {@link #offerFew}, but it only finds the limit, and lists the points on a second walk. */
  private long offerMany(long most, CandidateBatch batch) {
    heap.clear();
    long limit = most;
    for (int count; (count = walk.next(covered, limit)) >= 0; ) {
      for (int i = 0; i < count; i++) {
        if (heap.size() < wanted) {
          heap.add(-walk.keys[i]);
        } else if (-walk.keys[i] > heap.peek()) {
          heap.replaceLeast(-walk.keys[i]);
        }
      }
      limit =
          heap.size() < wanted
              ? limit
              : Math.min(limit, (-heap.peek() | PLACE) + NearestKeys.MARGIN);
    }
    walk.start(index.tree);
    offerWithin(index.tree, limit, Integer.MAX_VALUE, batch);
    return limit;
  }

  @Override
  public long leastIdToCome() {
    return KdIndex.firstId(range);
  }

  @Override
  public double remainingBound() {
    double square = covered < 0 ? 0 : Double.longBitsToDouble(covered & ~PLACE);
    double apart = Math.sqrt(Math.max(0, square - KdIndex.UNDERFLOW)) / KdIndex.OUTWARD;
    DistanceTransform transform = index.transform;
    return transform == null || apart == 0 || apart == Double.POSITIVE_INFINITY
        ? apart
        : Math.max(0, transform.toObjects(apart));
  }
}
