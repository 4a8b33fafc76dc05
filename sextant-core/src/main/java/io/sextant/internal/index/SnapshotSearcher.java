package io.sextant.internal.index;

import io.sextant.Hit;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.BatchSearcher;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers queries under one goal, one after another, on one thread and from one snapshot. */
interface SnapshotSearcher<T> extends BatchSearcher<T> {
  /** Returns the hits in order, in a list of the caller's own. */
  List<Hit<T>> hits(T query);

  /** As {@link #hits}, without fetching the objects. */
  Neighbours neighbours(T query);

  long count(T query);

  /**
   * Starts a lazy search, which occupies this searcher from then on. After the last hit comes null.
   */
  Supplier<@Nullable Hit<T>> byDistance(T query);

  void cancelBy(Workers workers);
}
