package io.sextant.internal.index;

import io.sextant.Hit;
import io.sextant.internal.run.Workers;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers queries under one goal, one after another, on one thread and from one snapshot. */
interface SnapshotSearcher<T> {
  /** Returns the hits in order, in a list of the caller's own. */
  List<Hit<T>> hits(T query);

  long count(T query);

  /**
   * Starts a lazy search, which occupies this searcher from then on. After the last hit comes null.
   */
  Supplier<@Nullable Hit<T>> byDistance(T query);

  /** Returns how many queries it likes to be told of at once. */
  int block();

  void announce(List<? extends T> queries, boolean counting);

  /** Throws for a query that cannot be measured. */
  void check(T query);

  void cancelBy(Workers workers);

  /** Returns the distance calls made since this was last asked. */
  long takeCalls();

  /**
   * Hands back the scratch space. A searcher that threw may be in any state, and is just dropped.
   */
  void release();
}
