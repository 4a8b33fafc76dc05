package io.sextant.internal.join;

import io.sextant.internal.search.Goal;
import io.sextant.internal.search.Matches;
import io.sextant.internal.search.Neighbours;
import io.sextant.metric.InvalidObjectException;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** The general join: each left object, in the order of the ids, is a query. */
public final class Joiner<T> {
  private final Members<T> right;
  private final List<T> left;
  private final boolean self;
  private final Restrictions restrictions;

  /** Whether a pair belongs to its earlier object alone. */
  private final boolean once;

  /** The most partners of one object. */
  private final long most;

  /** Joins {@code left} with {@code right}, which holds those very objects if {@code self}. */
  public Joiner(List<T> left, Members<T> right, boolean self) {
    this.left = left;
    this.right = right;
    this.self = self;
    restrictions = right.restrictions();
    once = self && right.goal.k() == Goal.UNLIMITED;
    most = right.goal.ties() ? Goal.UNLIMITED : right.goal.k();
  }

  /** Hands over each left id's partners in order, on the calling thread. */
  public void list(ObjIntConsumer<Partners> receiver) {
    Sweep.run(right, "joining", left.size(), Listing::new, receiver);
  }

  public long count() {
    long[] total = {0};
    Sweep.run(right, "joining", left.size(), Counting::new, (count, _) -> total[0] += count);
    return total[0];
  }

  /** One thread's search for a left object. As a function, it counts a row's possible partners. */
  private abstract class Query<R> implements Sweep.Step<T, R>, IntUnaryOperator {
    int leastId;
    private int label;

    /** The row in which the object would be counted as its own partner, or -1. */
    private int ownRow;

    @Override
    public T query(Finder<T> finder, int id) {
      return left.get(id);
    }

    @Override
    public int applyAsInt(int row) {
      return right.copiesFrom(row, leastId, label) - (row == ownRow ? 1 : 0);
    }

    void start(int id) {
      leastId = once ? id + 1 : 0;
      label = restrictions.label(id);
      ownRow = self && !once && label < 0 ? right.rowOf(id) : -1;
    }

    /** Returns the near rows from {@code fromRow} on, or null if the object has no group. */
    @Nullable Neighbours search(Finder<T> finder, int id, T query, int fromRow) {
      int group = restrictions.group(id);
      try {
        return group < 0
            ? null
            : finder.search(query, group, fromRow, self || label >= 0 ? this : null);
      } catch (InvalidObjectException fault) {
        throw fault.at("query", id);
      }
    }
  }

  private final class Counting extends Query<Long> {
    @Override
    public Long answer(Finder<T> finder, int id, T query) {
      start(id);
      Neighbours near = search(finder, id, query, 0);
      long count = 0;
      for (int i = 0; near != null && i < near.size(); i++) {
        count += applyAsInt(near.row(i));
      }
      return Math.min(count, most);
    }
  }

  private final class Listing extends Query<Partners> {
    private final Matches matches = new Matches();

    @Override
    public Partners answer(Finder<T> finder, int id, T query) {
      start(id);
      matches.start();
      Neighbours near = search(finder, id, query, 0);
      for (int i = 0; near != null && i < near.size(); i++) {
        add(id, near.row(i), near.distance(i));
      }
      matches.finish(most);
      return Partners.of(matches);
    }

    private void add(int id, int row, double distance) {
      long room = Math.min(most, applyAsInt(row));
      for (int copy = right.copiesBelow(row, leastId); room > 0; copy++) {
        int other = right.id(row, copy);
        if (restrictions.allows(id, other) && !(self && other == id)) {
          matches.add(row, other, distance);
          room--;
        }
      }
    }
  }
}
