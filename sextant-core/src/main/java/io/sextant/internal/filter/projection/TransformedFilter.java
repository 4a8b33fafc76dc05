package io.sextant.internal.filter.projection;

import io.sextant.internal.filter.BuiltFilter;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.filter.FittedFilter;
import io.sextant.internal.filter.ProductFilter;
import io.sextant.internal.metric.DistanceTransform;
import io.sextant.internal.metric.Points;
import io.sextant.internal.metric.ProductPoints;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.search.BatchedCandidates;
import io.sextant.internal.search.CandidateBatch;
import io.sextant.internal.search.Candidates;
import io.sextant.internal.storage.Saver;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;

/** Lets a filter that bounds the distances between points serve a metric that has a transform. */
public record TransformedFilter<T>(Filter<T> inner, DistanceTransform transform)
    implements Filter<T> {
  /** Takes a filter on a store's points, and returns one on its objects. */
  public static <T> BuiltFilter<T> around(BuiltFilter<T> onPoints) {
    Filter<T> filter = around(onPoints.filter(), onPoints.store());
    return new BuiltFilter<>(onPoints.order(), onPoints.store(), filter, onPoints.calls());
  }

  public static <T> Filter<T> around(Filter<T> onPoints, Store<T> store) {
    Points<T> points = store.points().orElseThrow();
    if (points instanceof ProductPoints<T> products) {
      return new ProductFilter<>(onPoints, products, store.size());
    }
    Optional<DistanceTransform> transform = points.transform();
    Filter<T> filter =
        transform.isPresent() ? new TransformedFilter<>(onPoints, transform.get()) : onPoints;
    return onPoints instanceof ProjectionFilter<T> tree && !tree.cascade().projection().isRotated()
        ? new KdFallback<>(filter, store)
        : filter;
  }

  @Override
  public Candidates<T> newCandidates() {
    return new Transformed<>(inner.newCandidates(), transform);
  }

  @Override
  public long bytes() {
    return inner.bytes();
  }

  /** The transform is the store's own. */
  @Override
  public void save(Saver out, StoreFormat<T> stores) {
    inner.save(out, stores);
  }

  @Override
  public Optional<FittedFilter<T>> fitted() {
    return inner.fitted();
  }

  private static final class Transformed<T> implements BatchedCandidates<T> {
    private final Candidates<T> inner;
    private final DistanceTransform transform;
    private final DoubleUnaryOperator toObjects;

    Transformed(Candidates<T> inner, DistanceTransform transform) {
      this.inner = inner;
      this.transform = transform;
      toObjects = apart -> apart > 0 ? transform.toObjects(apart) : 0;
    }

    @Override
    public int block() {
      return inner instanceof BatchedCandidates<T> batched ? batched.block() : 1;
    }

    @Override
    public void announce(List<? extends T> queries, int wanted, double radius) {
      if (inner instanceof BatchedCandidates<T> batched) {
        batched.announce(queries, Candidates.measuring(wanted), transform.toPoints(radius));
      }
    }

    @Override
    public void start(T query, int wanted) {
      inner.start(query, Candidates.measuring(wanted));
    }

    @Override
    public void narrow(int from, int to) {
      inner.narrow(from, to);
    }

    @Override
    public boolean next(double cutoff, CandidateBatch batch) {
      boolean more = inner.next(transform.toPoints(cutoff), batch);
      batch.mapBounds(toObjects);
      return more;
    }

    @Override
    public double remainingBound() {
      return toObjects.applyAsDouble(inner.remainingBound());
    }
  }
}
