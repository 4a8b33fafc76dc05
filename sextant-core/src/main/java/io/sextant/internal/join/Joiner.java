package io.sextant.internal.join;

import io.sextant.internal.join.RowPairs.Visitor;
import io.sextant.internal.search.NeighbourRows;
import io.sextant.internal.search.RowMatches;
import io.sextant.internal.search.SearchGoal;
import io.sextant.metric.InvalidObjectException;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a join. In general each left object, in the order of the ids, is a query. A self-join by
 * radius under a symmetric metric first finds as many {@link RowPairs} as it has room for.
 */
public final class Joiner<T> {
  private final JoinIndex<T> right;
  private final List<T> left;
  private final boolean self;
  private final Restrictions restrictions;

  /** Whether a pair belongs to its earlier object alone. */
  private final boolean once;

  /** The most partners of one object. */
  private final long most;

  /** Joins {@code left} with {@code right}, which holds those very objects if {@code self}. */
  public Joiner(List<T> left, JoinIndex<T> right, boolean self) {
    this.left = left;
    this.right = right;
    this.self = self;
    restrictions = right.restrictions();
    once = self && right.goal.k() == SearchGoal.UNLIMITED;
    most = right.goal.ties() ? SearchGoal.UNLIMITED : right.goal.k();
  }

  /** Hands over each left id's partners in order, on the calling thread. */
  public void list(ObjIntConsumer<Partners> receiver) {
    list(RowPairs.usualRoom(), receiver);
  }

  /** Lists the pairs, of which about {@code room} may wait for their turn. */
  void list(long room, ObjIntConsumer<Partners> receiver) {
    if (!byRows()) {
      Sweep.run(right, "joining", left.size(), () -> new Listing(null), receiver);
      return;
    }
    RowPairs<T> early = new RowPairs<>(right, room);
    if (early.firstUnfinished() < right.rows()) {
      Sweep.run(right, "listing pairs", left.size(), () -> new Listing(early), receiver);
    } else {
      right.workers().inOrder("listing pairs", left.size(), () -> new Listing(early)::of, receiver);
    }
  }

  private boolean byRows() {
    return once && right.symmetric();
  }

  public long count() {
    if (byRows()) {
      return RowPairs.count(right);
    }
    long[] total = {0};
    Sweep.run(right, "joining", left.size(), Counting::new, (count, _) -> total[0] += count);
    return total[0];
  }

  /** One thread's search for one left object after another. */
  private abstract class Query<R> implements Sweep.Step<T, R> {
    int id;
    int leastId;

    /** The row in which the object would be counted as its own partner, or -1. */
    private int ownRow;

    @Override
    public T query(JoinSearcher<T> finder, int leftId) {
      return left.get(leftId);
    }

    void start(int leftId) {
      id = leftId;
      leastId = once ? id + 1 : 0;
      ownRow = self && !once && !restrictions.hasLabels() ? right.rowOf(id) : -1;
    }

    /** Counts the objects of a row that the left object may be paired with. */
    int partnersIn(int row) {
      return right.copiesFrom(row, leastId, id) - (row == ownRow ? 1 : 0);
    }

    /** Visits the near rows from {@code fromRow} on for which {@code copies} is not 0. */
    void search(
        JoinSearcher<T> finder, T query, int fromRow, IntUnaryOperator copies, Visitor visitor) {
      int group = restrictions.group(id);
      if (group < 0) {
        return;
      }
      try {
        NeighbourRows near =
            finder.search(query, group, fromRow, self || restrictions.hasLabels() ? copies : null);
        for (int i = 0; i < near.size(); i++) {
          visitor.visit(near.row(i), near.distance(i));
        }
      } catch (InvalidObjectException fault) {
        throw fault.at("query", id);
      }
    }
  }

  private final class Counting extends Query<Long> {
    private long count;

    @Override
    public Long answer(JoinSearcher<T> finder, int leftId, T query) {
      start(leftId);
      count = 0;
      search(finder, query, 0, this::partnersIn, (row, _) -> count += partnersIn(row));
      return Math.min(count, most);
    }
  }

  private final class Listing extends Query<Partners> implements Visitor {
    private final RowMatches matches = new RowMatches();
    private final @Nullable RowPairs<T> early;

    Listing(@Nullable RowPairs<T> early) {
      this.early = early;
    }

    @Override
    void start(int leftId) {
      super.start(leftId);
      matches.start();
      if (early != null) {
        early.forEach(right.rowOf(id), this);
      }
    }

    /** Returns an object's partners, when all were found early. */
    Partners of(int leftId) {
      start(leftId);
      return finish();
    }

    @Override
    public Partners answer(JoinSearcher<T> finder, int leftId, T query) {
      start(leftId);
      RowPairs<T> known = early;
      if (known == null) {
        search(finder, query, 0, this::partnersIn, this);
      } else if (right.rowOf(id) >= known.firstUnfinished()) {
        int own = right.rowOf(id);
        IntUnaryOperator unknown = row -> known.covers(own, row) ? 0 : partnersIn(row);
        search(finder, query, known.firstUnfinished(), unknown, this);
      }
      return finish();
    }

    private Partners finish() {
      matches.finish(most);
      return Partners.of(matches);
    }

    @Override
    public void visit(int row, double distance) {
      long room = Math.min(most, partnersIn(row));
      for (int copy = right.copiesBelow(row, leastId); room > 0; copy++) {
        copy = right.nextAllowed(row, copy, id);
        int other = right.id(row, copy);
        if (!(self && other == id)) {
          matches.add(row, other, distance);
          room--;
        }
      }
    }
  }
}
