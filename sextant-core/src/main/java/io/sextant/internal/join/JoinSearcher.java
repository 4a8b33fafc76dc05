package io.sextant.internal.join;

import io.sextant.internal.search.BatchSearcher;
import io.sextant.internal.search.Collector;
import io.sextant.internal.search.NeighbourRows;
import io.sextant.internal.search.RowSearcher;
import io.sextant.internal.search.SearchGoal;
import java.util.List;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows near one query after another, for one thread. It keeps to the query's group, and
 * leaves labels to its caller. As {@link NeighbourRows} it holds the latest answer.
 */
public final class JoinSearcher<T> implements BatchSearcher<T>, NeighbourRows {
  private final JoinIndex<T> index;
  private final GroupIndexes<T> parts;
  private final Runnable cancellation;
  private int part;
  private int base;
  private RowSearcher<T> searcher;
  private long calls;

  /** The row whose object the next query is, or -1. */
  private int ownRow = -1;

  private @Nullable NeighbourRows found;
  private @Nullable PairsInTree<T> inTree;

  JoinSearcher(JoinIndex<T> index) {
    this.index = index;
    parts = index.parts;
    cancellation = index.workers()::checkCancelled;
    searcher = borrow();
  }

  private RowSearcher<T> borrow() {
    RowSearcher<T> borrowed = parts.list.get(part).path().borrow();
    borrowed.cancelBy(cancellation);
    return borrowed;
  }

  private void enter(int group) {
    if (parts.partOf[group] != part) {
      calls += searcher.takeCalls();
      parts.list.get(part).path().giveBack(searcher);
      part = parts.partOf[group];
      base = index.bases[part];
      searcher = borrow();
    }
  }

  /** Says that the next search is for this row's own object, which can spare distance calls. */
  public void asRow(int row) {
    ownRow = row;
  }

  private void start(int group) {
    enter(group);
    // A complement's part holds other rows than the query's.
    if (ownRow >= base && ownRow < index.bases[part + 1]) {
      searcher.asRow(ownRow - base, index.measured[part]);
    }
    ownRow = -1;
  }

  /** Returns a row's object. */
  T get(int row) {
    enter(index.groupOf(row));
    return searcher.get(row - base);
  }

  /** Finds the near rows from {@code row} on that make a pair with it, whose object is given. */
  NeighbourRows later(int row, T query) {
    if (inTree == null && index.isOneTree()) {
      inTree = new PairsInTree<>(index);
    }
    int measured = inTree == null ? -1 : inTree.find(row);
    if (measured >= 0) {
      calls += measured;
      found = inTree;
      return this;
    }
    asRow(row);
    int fromRow = index.copies(row) > 1 ? row : row + 1;
    IntUnaryOperator allowed =
        index.restrictions().hasLabels() ? other -> Long.signum(index.pairs(row, other)) : null;
    return search(query, index.goal, index.groupOf(row), fromRow, allowed, Integer.MAX_VALUE);
  }

  /**
   * Finds the rows of a group that hold what the index's goal asks for, and maybe some ties.
   *
   * @param copies how many of a row's objects may match, or null for all
   * @param enough it may stop once it has found so many rows
   */
  public NeighbourRows search(
      T query, int group, int fromRow, @Nullable IntUnaryOperator copies, int enough) {
    return search(query, index.goal, group, fromRow, copies, enough);
  }

  NeighbourRows search(
      T query,
      SearchGoal goal,
      int group,
      int fromRow,
      @Nullable IntUnaryOperator copies,
      int enough) {
    start(group);
    int to = parts.to[group];
    int from = Math.clamp(fromRow - base, parts.from[group], to);
    IntUnaryOperator own =
        copies == null || base == 0 ? copies : row -> copies.applyAsInt(base + row);
    found = searcher.neighbours(query, goal, from, to, own, enough);
    return this;
  }

  /** Offers the rows of a group that have {@code copies} to a collector, which sets the cut-off. */
  public void offer(T query, int group, IntUnaryOperator copies, Collector collector) {
    start(group);
    searcher.offer(
        query,
        parts.from[group],
        parts.to[group],
        row -> copies.applyAsInt(base + row),
        new Collector() {
          @Override
          public double cutoff() {
            return collector.cutoff();
          }

          @Override
          public boolean wantsNearFirst() {
            return collector.wantsNearFirst();
          }

          @Override
          public boolean isDone() {
            return collector.isDone();
          }

          @Override
          public void collect(int row, double distance) {
            collector.collect(base + row, distance);
          }
        });
  }

  @Override
  public int block() {
    return index.restrictions().same() == null && !parts.hasComplements() ? searcher.block() : 1;
  }

  @Override
  public void announce(List<? extends T> queries) {
    searcher.announce(queries, index.goal, false);
  }

  @Override
  public long takeCalls() {
    long taken = calls + searcher.takeCalls();
    calls = 0;
    return taken;
  }

  @Override
  public void release() {
    index.idle.add(this);
  }

  @Override
  public int size() {
    return Objects.requireNonNull(found).size();
  }

  @Override
  public int row(int place) {
    return base + Objects.requireNonNull(found).row(place);
  }

  @Override
  public double distance(int place) {
    return Objects.requireNonNull(found).distance(place);
  }
}
