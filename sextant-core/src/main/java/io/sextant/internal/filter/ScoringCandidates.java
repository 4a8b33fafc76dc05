package io.sextant.internal.filter;

import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Store;
import io.sextant.internal.search.Candidates;

/** Candidates that learn enough about a query to measure rows more quickly than the store does. */
public interface ScoringCandidates<T> extends Candidates<T> {
  /** Returns the scorer to use with these candidates. It is bound before they start. */
  Scorer<T> scorer();

  /** Returns a scorer to use with any candidates. */
  static <T> Scorer<T> scorerOf(Candidates<T> candidates, Store<T> store) {
    return candidates instanceof ScoringCandidates<T> own ? own.scorer() : store.newScorer();
  }
}
