package io.sextant.internal.filter;

import io.sextant.internal.algebra.LongHeap;
import io.sextant.internal.metric.Bounds;
import io.sextant.internal.search.CandidateBatch;
import io.sextant.internal.search.Candidates;
import io.sextant.internal.search.CheckedCandidates;
import io.sextant.internal.search.RejectedRows;

/**
 * A scan that bounds every row and offers those within the cut-off. For the nearest rows it offers
 * them in rising order of bound, which takes the fewest distance calls that the bounds allow.
 */
record BoundedScan<T>(Bounds<T> bounds, int rows) implements Filter<T> {
  private static final int BATCH = 16;

  /** About one row in this many is sorted first, to find a cut-off that rules out most others. */
  private static final int FIRST_SHARE = 16;

  @Override
  public Candidates<T> newCandidates() {
    return new BoundedCandidates<>(bounds, rows);
  }

  @Override
  public long bytes() {
    return bounds.bytes();
  }

  private static final class BoundedCandidates<T> implements CheckedCandidates<T> {
    private final Bounds.Reader<T> reader;
    private final int rows;
    private final boolean fromUser;
    private final RejectedRows rejected = new RejectedRows();

    private final double[] run = new double[Bounds.RUN];
    private final LongHeap waiting = new LongHeap();

    /** Every row's bound, once a query has wanted order. */
    private double[] all = {};

    private boolean ordered;
    private int bounded;

    /** Rows with bounds up to this one are waiting, or have been offered. */
    private double admitted;

    BoundedCandidates(Bounds<T> bounds, int rows) {
      reader = bounds.newReader();
      fromUser = bounds.areFromUser();
      this.rows = rows;
    }

    @Override
    public void start(T query, int wanted) {
      reader.bind(query);
      ordered = wanted > 0;
      if (ordered && all.length < rows) {
        all = new double[rows];
      }
      bounded = 0;
      admitted = -1;
      rejected.clear();
      waiting.clear();
    }

    @Override
    public boolean next(double cutoff, CandidateBatch batch) {
      if (bounded < rows) {
        boundRun(cutoff, batch);
        return true;
      } else if (!ordered || rows == 0) {
        return false;
      }
      while (waiting.isEmpty() && admitted < cutoff) {
        admit(admitted < 0 ? Math.min(cutoff, leastOfSample()) : cutoff);
      }
      while (batch.size() < BATCH && !waiting.isEmpty() && waiting.leastKey() <= cutoff) {
        int row = LongHeap.item(waiting.poll());
        batch.add(row, all[row]);
      }
      return batch.size() > 0;
    }

    private void boundRun(double cutoff, CandidateBatch batch) {
      int count = Math.min(Bounds.RUN, rows - bounded);
      reader.read(bounded, count, cutoff, run);
      if (ordered) {
        System.arraycopy(run, 0, all, bounded, count);
      } else {
        for (int i = 0; i < count; i++) {
          if (run[i] <= cutoff) {
            batch.add(bounded + i, run[i]);
          } else if (fromUser) {
            rejected.add(bounded + i, run[i], cutoff);
          }
        }
      }
      bounded += count;
    }

    private double leastOfSample() {
      double least = Double.POSITIVE_INFINITY;
      for (long i = 0; i < FIRST_SHARE; i++) {
        least = Math.min(least, all[(int) (i * rows / FIRST_SHARE)]);
      }
      return least;
    }

    private void admit(double most) {
      for (int row = 0; row < rows; row++) {
        if (all[row] <= most && all[row] > admitted) {
          waiting.add(LongHeap.entry(all[row], row));
        }
      }
      admitted = most;
    }

    @Override
    public double remainingBound() {
      return Math.max(0, Math.min(admitted, waiting.leastKey()));
    }

    @Override
    public boolean reliesOnUser() {
      return fromUser;
    }

    @Override
    public RejectedRows rejected(double cutoff) {
      for (int row = 0; ordered && row < bounded; row++) {
        rejected.add(row, all[row], cutoff);
      }
      return rejected;
    }

    @Override
    public void refined(int row, double bound, double distance) {
      if (distance < bound) {
        throw reader.breach(row, distance);
      }
    }
  }
}
