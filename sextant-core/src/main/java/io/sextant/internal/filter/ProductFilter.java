package io.sextant.internal.filter;

import io.sextant.internal.metric.DistanceTransform;
import io.sextant.internal.metric.ProductPoints;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.search.BatchedCandidates;
import io.sextant.internal.search.CandidateBatch;
import io.sextant.internal.search.Candidates;
import io.sextant.internal.storage.Saver;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * Lets a filter over points serve an inner product. Each query has its own transform, and the rows
 * that have no point are offered first.
 */
public final class ProductFilter<T> implements Filter<T> {
  private final Filter<T> inner;
  private final ProductPoints<T> points;
  private final int[] outliers;

  /** A bit for each row, if there are outliers. */
  private final long[] outlierBits;

  public ProductFilter(Filter<T> inner, ProductPoints<T> points, int rows) {
    this.inner = inner;
    this.points = points;
    BitSet found = points.outliers();
    outliers = found.stream().toArray();
    outlierBits =
        Arrays.copyOf(found.toLongArray(), found.isEmpty() ? 0 : Math.ceilDiv(rows, Long.SIZE));
  }

  @Override
  public Candidates<T> newCandidates() {
    return new ByProduct(inner.newCandidates());
  }

  @Override
  public long bytes() {
    return inner.bytes() + (long) outlierBits.length * Long.BYTES;
  }

  @Override
  public void save(Saver out, StoreFormat<T> stores) {
    inner.save(out, stores);
  }

  @Override
  public Optional<FittedFilter<T>> fitted() {
    return inner.fitted();
  }

  private final class ByProduct implements BatchedCandidates<T> {
    private final Candidates<T> byPoints;
    private DistanceTransform transform = points.transform().orElseThrow();
    private boolean outliersToCome;

    ByProduct(Candidates<T> byPoints) {
      this.byPoints = byPoints;
    }

    @Override
    public int block() {
      return byPoints instanceof BatchedCandidates<T> batched ? batched.block() : 1;
    }

    @Override
    public void announce(List<? extends T> queries, int wanted, double radius) {
      int measured = Candidates.measuring(wanted);
      if (byPoints instanceof BatchedCandidates<T> batched) {
        batched.announceEach(
            queries, measured, query -> points.transformFor(query).toPoints(radius));
      }
    }

    @Override
    public void start(T query, int wanted) {
      transform = points.transformFor(query);
      outliersToCome = outliers.length > 0;
      byPoints.start(query, Candidates.measuring(wanted));
    }

    @Override
    public void narrow(int from, int to) {
      byPoints.narrow(from, to);
    }

    @Override
    public boolean next(double cutoff, CandidateBatch batch) {
      if (outliersToCome) {
        outliersToCome = false;
        for (int row : outliers) {
          batch.add(row, NO_BOUND);
        }
        return true;
      }
      boolean more = byPoints.next(transform.toPoints(cutoff), batch);
      batch.mapBounds(this::toObjects);
      if (outliers.length > 0) {
        batch.removeAll(outlierBits);
      }
      return more;
    }

    @Override
    public double remainingBound() {
      return outliersToCome ? NO_BOUND : toObjects(byPoints.remainingBound());
    }

    private double toObjects(double apart) {
      return apart > 0 ? transform.toObjects(apart) : NO_BOUND;
    }
  }
}
