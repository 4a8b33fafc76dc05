package io.sextant.internal.index.segment;

import io.sextant.Plan;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.filter.projection.PointFilters;
import io.sextant.internal.index.plan.BuildSettings;
import io.sextant.internal.run.Workers;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A second filter over a segment's points, which is quicker than the main one only in a batch. It
 * is built once the batches at one radius would have saved what it costs, and is never saved.
 */
public final class BatchPath<T> {
  /** Fewer queries do not share enough of their reads. */
  private static final int FEWEST_QUERIES = 32;

  /** How many times as many queries must come before a filter is considered again. */
  private static final int GROWTH = 4;

  /** A filter that was made for one radius is no slower at a smaller one. */
  private record Built<T>(AccessPath<T> path, double radius) {}

  private final AccessPath<T> main;
  private final ReentrantLock building = new ReentrantLock();
  private volatile @Nullable Built<T> built;

  // Under the lock: the queries that no filter has served, and how many are enough to look again.
  private long waiting;
  private long due;

  private BatchPath(AccessPath<T> main) {
    this.main = main;
  }

  /** Returns no filter yet, or null if none may ever be built. */
  static <T> @Nullable BatchPath<T> of(AccessPath<T> main, BuildSettings settings) {
    return settings.plan() == Plan.AUTO
            && settings.memoryBudget().isEmpty()
            && PointFilters.mayServeBatches(main.store, main.filter)
        ? new BatchPath<>(main)
        : null;
  }

  /** Returns the path for one batch, and may build a filter for it first. */
  AccessPath<T> path(double radius, long queries, Workers workers) {
    if (queries < FEWEST_QUERIES) {
      return main;
    }
    // While one thread builds, the others go on without the filter.
    if (serving(radius) == null && building.tryLock()) {
      try {
        consider(radius, queries, workers);
      } finally {
        building.unlock();
      }
    }
    AccessPath<T> path = serving(radius);
    return path == null ? main : path;
  }

  private @Nullable AccessPath<T> serving(double radius) {
    Built<T> latest = built;
    return latest != null && radius <= latest.radius ? latest.path : null;
  }

  private void consider(double radius, long queries, Workers workers) {
    waiting += Math.min(queries, Integer.MAX_VALUE);
    if (waiting < due || serving(radius) != null) {
      return;
    }
    Filter<T> filter = PointFilters.forBatches(main.store, main.filter, waiting, radius, workers);
    if (filter == null) {
      due = GROWTH * waiting;
    } else {
      built = new Built<>(main.through(main.plan, filter), radius);
      waiting = 0;
    }
  }

  long bytes() {
    Built<T> latest = built;
    return latest == null ? 0 : latest.path.filter.bytes();
  }
}
