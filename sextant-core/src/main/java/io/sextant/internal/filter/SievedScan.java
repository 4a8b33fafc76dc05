package io.sextant.internal.filter;

import io.sextant.internal.metric.Sieve;
import io.sextant.internal.search.CandidateBatch;
import io.sextant.internal.search.Candidates;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A scan that offers only the rows that pass the store's sieve. */
record SievedScan<T>(Sieve<T> sieve, int rows) implements Filter<T> {
  private static final int LONGEST_RUN = 4096;

  @Override
  public Candidates<T> newCandidates() {
    return new Candidates<>() {
      private final long[] passed = new long[LONGEST_RUN / Long.SIZE];
      private @Nullable T query;
      private int next;

      @Override
      public void start(T newQuery, int wanted) {
        query = newQuery;
        next = 0;
      }

      @Override
      public void narrow(int from, int to) {
        next = from & -Long.SIZE;
      }

      @Override
      public boolean next(double cutoff, CandidateBatch batch) {
        // Runs start short, while a cut-off that is still to fall lets most rows pass.
        int count = Math.min(rows - next, Math.clamp(next, Long.SIZE, LONGEST_RUN));
        sieve.sift(Objects.requireNonNull(query), next, count, cutoff, passed);
        for (int word = 0; word * Long.SIZE < count; word++) {
          if (passed[word] != 0) {
            batch.addAll(next + word * Long.SIZE, passed[word], 0);
          }
        }
        next += count;
        return count > 0;
      }
    };
  }
}
