package io.sextant.internal.join;

import io.sextant.internal.index.segment.AccessPath;
import io.sextant.internal.search.NeighbourRows;
import io.sextant.internal.search.RowSearcher;
import io.sextant.internal.search.SearchGoal;
import io.sextant.metric.InvalidObjectException;
import java.util.List;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows near one query after another, for one thread. It keeps to the query's group, and
 * leaves labels to its caller. As {@link NeighbourRows} it holds the latest answer.
 */
public final class JoinSearcher<T> implements NeighbourRows {
  private final JoinIndex<T> members;
  private final GroupIndexes<T> parts;
  private final Runnable cancellation;
  private int part;
  private int base;
  private RowSearcher<T> searcher;
  private @Nullable NeighbourRows found;

  JoinSearcher(JoinIndex<T> members) {
    this.members = members;
    parts = members.parts;
    cancellation = members.workers()::checkCancelled;
    searcher = borrow();
  }

  private AccessPath<T> path() {
    return parts.list.get(part).path();
  }

  private RowSearcher<T> borrow() {
    RowSearcher<T> borrowed = path().borrow();
    borrowed.cancelBy(cancellation);
    return borrowed;
  }

  private void enter(int group) {
    if (parts.partOf[group] != part) {
      path().giveBack(searcher);
      part = parts.partOf[group];
      base = members.bases[part];
      searcher = borrow();
    }
  }

  /** Returns a row's object. */
  public T get(int row) {
    enter(members.groupOf(row));
    return searcher.get(row - base);
  }

  /** Returns how many queries the filter likes to be {@linkplain #announce told of} at once. */
  public int block() {
    return members.restrictions().same() == null ? searcher.block() : 1;
  }

  /** Tells the filter of the very objects that will be searched for next, in this order. */
  public void announce(List<? extends T> queries) {
    try {
      searcher.announce(queries, members.goal, false);
    } catch (InvalidObjectException somewhere) {
      // The search for the faulty query will throw again, where its position is known.
      searcher = borrow();
    }
  }

  /** Finds the near rows from {@code row} on that make a pair with it, whose object is given. */
  public NeighbourRows later(int row, T query) {
    return search(
        query,
        members.groupOf(row),
        members.copies(row) > 1 ? row : row + 1,
        members.restrictions().hasLabels()
            ? other -> Long.signum(members.pairs(row, other))
            : null);
  }

  /** Searches a whole group, and no farther than {@code radius} even if the goal goes farther. */
  public NeighbourRows within(
      double radius, T query, int group, @Nullable IntUnaryOperator copies) {
    return search(query, members.goal.withRadius(radius), group, 0, copies, Integer.MAX_VALUE);
  }

  /**
   * Finds the rows of a group that hold what the goal asks for, ties included.
   *
   * @param copies how many of a row's objects may match, or null for all
   */
  public NeighbourRows search(T query, int group, int fromRow, @Nullable IntUnaryOperator copies) {
    return search(query, group, fromRow, copies, Integer.MAX_VALUE);
  }

  /** As the same without {@code enough}, but may stop once it has found so many rows. */
  public NeighbourRows search(
      T query, int group, int fromRow, @Nullable IntUnaryOperator copies, int enough) {
    return search(query, members.goal, group, fromRow, copies, enough);
  }

  private NeighbourRows search(
      T query,
      SearchGoal goal,
      int group,
      int fromRow,
      @Nullable IntUnaryOperator copies,
      int enough) {
    enter(group);
    int to = parts.to[group];
    int from = Math.clamp(fromRow - base, parts.from[group], to);
    IntUnaryOperator own =
        copies == null || base == 0 ? copies : row -> copies.applyAsInt(base + row);
    found = searcher.neighbours(query, goal, from, to, own, enough);
    long calls = searcher.takeCalls();
    if (calls > 0) {
      members.calls.add(calls);
    }
    return this;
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
