package io.sextant.internal.filter;

import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.search.Candidates;
import io.sextant.internal.storage.Saver;
import java.util.Optional;

/** The data structure by which a plan rules rows out. It is immutable and shared by all threads. */
public interface Filter<T> {
  /** The version of every filter's part in a file. One whose layout changes needs its own. */
  int VERSION = 1;

  /** Returns the filter's state for one thread. */
  Candidates<T> newCandidates();

  /** Returns the bytes that the filter keeps beside its store. */
  default long bytes() {
    return 0;
  }

  /** Returns the part of this filter that has a model, if there is one. */
  default Optional<FittedFilter<T>> fitted() {
    return Optional.empty();
  }

  /**
   * Writes one tagged part, from which the filter opens over the same store with no pass over it.
   * The default suits a filter that keeps nothing, and opens as a scan.
   *
   * @param stores saves the objects that a model keeps
   */
  default void save(Saver out, StoreFormat<T> stores) {
    out.writePart(Scan.TAG, VERSION, () -> {});
  }
}
