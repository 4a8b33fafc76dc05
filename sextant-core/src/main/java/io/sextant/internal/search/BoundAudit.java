package io.sextant.internal.search;

import io.sextant.internal.metric.Scorer;
import org.jspecify.annotations.Nullable;

/** Measures a few of the rows that a query's bounds have rejected, to check a user's promise. */
final class BoundAudit<T> {
  /** A query verifies one row for so many that it has refined, which adds at most 2% of calls. */
  private static final int REFINED_PER_VERIFIED = 50;

  private static final int FEWEST_VERIFIED = 2;

  private final CheckedCandidates<T> candidates;
  private final Scorer<T> scorer;
  private @Nullable QueryCache next;
  private @Nullable QueryCache cache;
  private long refined;
  private boolean done;

  BoundAudit(CheckedCandidates<T> candidates, Scorer<T> scorer) {
    this.candidates = candidates;
    this.scorer = scorer;
  }

  /** Makes the next query share its allowance of calls with the other segments. */
  void share(QueryCache cache) {
    next = cache;
  }

  void start() {
    cache = next;
    next = null;
    refined = 0;
    done = false;
  }

  void countRefined(int rows) {
    refined += rows;
  }

  /** Verifies rows above the cut-off, unless this query has done so, and returns the calls made. */
  int run(double cutoff, @Nullable Removed removed) {
    if (done) {
      return 0;
    }
    done = true;
    QueryCache total = cache == null ? new QueryCache() : cache;
    total.refined += refined;
    long allowed = Math.max(FEWEST_VERIFIED, total.refined / REFINED_PER_VERIFIED) - total.verified;
    RejectedRows rejected = candidates.rejected(cutoff);
    int calls = 0;
    for (int i = 0; i < rejected.size && calls < allowed; i++) {
      int row = rejected.rows[i];
      // A user may have removed an object just because it breaks the promise.
      if (!rejected.repeats(i) && (removed == null || !removed.rows().has(row))) {
        calls++;
        candidates.verify(row, rejected.bounds[i], scorer.distance(row, Double.POSITIVE_INFINITY));
      }
    }
    total.verified += calls;
    return calls;
  }
}
