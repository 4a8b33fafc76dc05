package io.sextant.internal.filter.projection;

import io.sextant.internal.filter.Filter;
import io.sextant.internal.filter.FittedFilter;
import io.sextant.internal.filter.box.KdIndex;
import io.sextant.internal.filter.box.KdTree;
import io.sextant.internal.metric.Points;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.search.CandidateBatch;
import io.sextant.internal.search.Candidates;
import io.sextant.internal.search.RowIds;
import io.sextant.internal.storage.Saver;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Replaces a tree of floats by one of doubles where floats are too coarse: in a tight cluster far
 * from the centre, all rows get a bound of 0. It builds the new tree once such rows have cost about
 * as much as that does.
 */
final class KdFallback<T> implements Filter<T> {
  /** Building takes about as long as measuring each row this often. */
  private static final int BUILD_SCANS = 8;

  /** A query that gets fewer rows without a bound has lost little. */
  private static final int HARMLESS = 32;

  private final Filter<T> floats;
  private final Points<T> points;
  private final int rows;
  private final AtomicLong wasted = new AtomicLong();
  private volatile @Nullable KdIndex<T> doubles;

  KdFallback(Filter<T> floats, Store<T> store) {
    this.floats = floats;
    points = store.points().orElseThrow();
    rows = store.size();
  }

  private void waste(int count) {
    if (wasted.addAndGet(count) > (long) BUILD_SCANS * rows
        && KdTree.fits(rows, points.dimensions())) {
      build();
    }
  }

  private synchronized void build() {
    if (doubles == null) {
      doubles = new KdIndex<>(points, rows);
    }
  }

  @Override
  public Candidates<T> newCandidates() {
    return new Switching();
  }

  @Override
  public long bytes() {
    return floats.bytes() + (doubles == null ? 0 : KdTree.bytes(rows, points.dimensions()));
  }

  @Override
  public Optional<FittedFilter<T>> fitted() {
    return floats.fitted();
  }

  @Override
  public void save(Saver out, StoreFormat<T> stores) {
    floats.save(out, stores);
  }

  private final class Switching implements Candidates<T> {
    private Candidates<T> current = floats.newCandidates();
    private @Nullable RowIds ids;
    private boolean switched;
    private int unbounded;

    @Override
    public void settleTiesBy(RowIds ids) {
      this.ids = ids;
    }

    @Override
    public void start(T query, int wanted) {
      if (unbounded > HARMLESS) {
        waste(unbounded);
      }
      unbounded = 0;
      KdIndex<T> built = doubles;
      if (built != null && !switched) {
        switched = true;
        current = built.newCandidates();
        if (ids != null) {
          current.settleTiesBy(ids);
        }
      }
      current.start(query, wanted);
    }

    @Override
    public boolean next(double cutoff, CandidateBatch batch) {
      boolean more = current.next(cutoff, batch);
      unbounded += switched ? 0 : batch.unbounded();
      return more;
    }

    @Override
    public void narrow(int from, int to) {
      current.narrow(from, to);
    }

    @Override
    public long leastIdToCome() {
      return current.leastIdToCome();
    }

    @Override
    public double remainingBound() {
      return current.remainingBound();
    }
  }
}
