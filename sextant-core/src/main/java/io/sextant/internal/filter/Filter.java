package io.sextant.internal.filter;

import io.sextant.internal.search.Candidates;
import java.util.Optional;

/** What a plan keeps in order to rule rows out. Immutable, and shared by all threads. */
public interface Filter<T> {
  /** Returns the filter's state for one thread. */
  Candidates<T> newCandidates();

  long bytes();

  /** Returns the part of this filter that has a model, if there is one. */
  default Optional<FittedFilter<T>> fitted() {
    return Optional.empty();
  }
}
