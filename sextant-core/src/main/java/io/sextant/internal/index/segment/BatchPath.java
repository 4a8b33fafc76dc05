package io.sextant.internal.index.segment;

import io.sextant.Plan;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.filter.projection.PointFilters;
import io.sextant.internal.index.plan.BuildSettings;
import io.sextant.internal.index.plan.IndexConfig;
import io.sextant.internal.run.Workers;
import java.util.concurrent.atomic.AtomicLong;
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
  private final LazyBuilds builds;
  private volatile @Nullable Built<T> built;

  // The queries that no filter has served, and how many are enough to look again.
  private final AtomicLong waiting = new AtomicLong();
  private volatile long due;

  private BatchPath(AccessPath<T> main, LazyBuilds builds) {
    this.main = main;
    this.builds = builds;
  }

  /** Returns no filter yet, or null if none may ever be built. */
  static <T> @Nullable BatchPath<T> of(AccessPath<T> main, IndexConfig<T> config) {
    BuildSettings settings = config.settings();
    return settings.plan() == Plan.AUTO
            && settings.memoryBudget().isEmpty()
            && PointFilters.mayServeBatches(main.store, main.filter)
        ? new BatchPath<>(main, new LazyBuilds(config.background()))
        : null;
  }

  /** Returns the path for one batch, and may build a filter for it first. */
  AccessPath<T> path(double radius, long queries, Workers workers) {
    if (queries < FEWEST_QUERIES) {
      return main;
    }
    if (serving(radius) == null) {
      long own = Math.min(queries, Integer.MAX_VALUE);
      builds.offer(
          own,
          waiting.addAndGet(own),
          () -> due,
          workers,
          (paying, crew) -> consider(radius, paying, crew));
    }
    AccessPath<T> path = serving(radius);
    return path == null ? main : path;
  }

  private @Nullable AccessPath<T> serving(double radius) {
    Built<T> latest = built;
    return latest != null && radius <= latest.radius ? latest.path : null;
  }

  private void consider(double radius, long queries, Workers workers) {
    if (queries < due || serving(radius) != null) {
      return;
    }
    Filter<T> filter = PointFilters.forBatches(main.store, main.filter, queries, radius, workers);
    if (filter == null) {
      due = GROWTH * queries;
    } else {
      built = new Built<>(main.through(main.plan, filter), radius);
      waiting.set(0);
    }
  }

  long bytes() {
    Built<T> latest = built;
    return latest == null ? 0 : latest.path.filter.bytes();
  }
}
