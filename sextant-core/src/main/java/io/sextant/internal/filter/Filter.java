package io.sextant.internal.filter;

import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.search.Candidates;
import io.sextant.internal.storage.Saver;
import java.util.Optional;

/** What a plan keeps in order to rule rows out. Immutable, and shared by all threads. */
public interface Filter<T> {
  /** The version of every filter's part in a file. One whose layout changes needs its own. */
  int VERSION = 1;

  /** Returns the filter's state for one thread. */
  Candidates<T> newCandidates();

  long bytes();

  /** Returns the part of this filter that has a model, if there is one. */
  default Optional<FittedFilter<T>> fitted() {
    return Optional.empty();
  }

  /**
   * Writes one tagged part, from which the filter opens over the same store with no pass over it.
   *
   * @param stores saves the objects that a model keeps
   */
  void save(Saver out, StoreFormat<T> stores);
}
