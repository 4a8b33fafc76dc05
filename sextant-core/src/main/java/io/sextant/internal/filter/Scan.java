package io.sextant.internal.filter;

import io.sextant.internal.metric.Store;
import io.sextant.internal.search.CandidateBatch;
import io.sextant.internal.search.Candidates;
import java.util.stream.IntStream;

/** The filter that rules nothing out. */
public record Scan<T>(int rows) implements Filter<T> {
  /** Names any scan in a file. Its part is empty, since bounds and sieves are the store's. */
  public static final String TAG = "scan";

  private static final int BATCH = 256;

  /**
   * Leaves the rows as they are, and uses the store's bounds or sieve if it has one. {@code calls}
   * is what deciding on that has cost.
   */
  public static <T> BuiltFilter<T> arrange(Store<T> store, long calls) {
    int[] order = IntStream.range(0, store.size()).toArray();
    return new BuiltFilter<>(order, store, over(store), calls);
  }

  /** Returns the quickest scan of a store. */
  public static <T> Filter<T> over(Store<T> store) {
    return store
        .bounds()
        .<Filter<T>>map(bounds -> new BoundedScan<>(bounds, store.size()))
        .or(() -> store.sieve().map(sieve -> new SievedScan<>(sieve, store.size())))
        .orElseGet(() -> new Scan<>(store.size()));
  }

  @Override
  public Candidates<T> newCandidates() {
    return new Candidates<>() {
      private int next;
      private int last;

      @Override
      public void start(T query, int wanted) {
        narrow(0, rows);
      }

      @Override
      public void narrow(int from, int to) {
        next = from;
        last = to;
      }

      @Override
      public boolean next(double cutoff, CandidateBatch batch) {
        for (int end = next + Math.min(BATCH, last - next); next < end; next++) {
          batch.add(next, NO_BOUND);
        }
        return batch.size() > 0;
      }
    };
  }
}
