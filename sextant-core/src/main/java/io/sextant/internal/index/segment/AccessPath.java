package io.sextant.internal.index.segment;

import io.sextant.Plan;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.filter.Scan;
import io.sextant.internal.filter.ScoringCandidates;
import io.sextant.internal.filter.StrandCandidates;
import io.sextant.internal.metric.Store;
import io.sextant.internal.search.Candidates;
import io.sextant.internal.search.RowIds;
import io.sextant.internal.search.RowSearcher;
import io.sextant.internal.storage.Numbers;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.IntStream;

/** One way to search a segment's rows: a filter over them, and the searchers that use it. */
public final class AccessPath<T> {
  public final Plan plan;
  public final Store<T> store;
  public final Filter<T> filter;
  final RowIds ids;

  /** Scratch space that no query is using. Unlike a thread-local, it goes when the path does. */
  private final ConcurrentLinkedDeque<RowSearcher<T>> idle = new ConcurrentLinkedDeque<>();

  public AccessPath(Plan plan, Store<T> store, Filter<T> filter, RowIds ids) {
    this.plan = plan;
    this.store = store;
    this.filter = filter;
    this.ids = ids;
  }

  /** Returns a path through another filter over the same rows. */
  AccessPath<T> through(Plan otherPlan, Filter<T> other) {
    return new AccessPath<>(otherPlan, store, other, ids);
  }

  /** Returns a plain scan of a store's rows, each of which has its own number as its id. */
  public static <T> AccessPath<T> scanning(Store<T> store) {
    RowIds ids = new RowIds(Numbers.of(IntStream.range(0, store.size()).toArray()), null);
    return new AccessPath<>(Plan.SCAN, store, new Scan<>(store.size()), ids);
  }

  public Plan plan() {
    return plan;
  }

  public Store<T> store() {
    return store;
  }

  public RowIds ids() {
    return ids;
  }

  /** Returns the row of each id. It takes a pass over them. */
  public int[] rowsById() {
    return ids.rowsById(store.size());
  }

  public RowSearcher<T> borrow() {
    RowSearcher<T> searcher = idle.poll();
    if (searcher != null) {
      return searcher;
    }
    Candidates<T> candidates = StrandCandidates.whereNeeded(filter, store);
    return new RowSearcher<>(ScoringCandidates.scorerOf(candidates, store), candidates, ids);
  }

  public void giveBack(RowSearcher<T> searcher) {
    idle.push(searcher);
  }
}
