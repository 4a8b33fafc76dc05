package io.sextant.internal.filter;

import java.util.List;

/** The queries that a filter has prepared in numbered slots. */
public final class PreparedQueries<T> {
  private List<? extends T> queries = List.of();
  private int slot = -1;

  public void set(List<? extends T> queries) {
    this.queries = queries;
    slot = -1;
  }

  /** Returns whether {@code query} is the very one in the next slot. */
  @SuppressWarnings("ReferenceEquality")
  public boolean isNext(T query) {
    return slot + 1 < queries.size() && queries.get(slot + 1) == query;
  }

  /** Moves to the next slot, and returns it. */
  public int next() {
    if (++slot == queries.size() - 1) {
      // An idle searcher must not hold on to the caller's queries.
      queries = List.of();
    }
    return slot;
  }
}
