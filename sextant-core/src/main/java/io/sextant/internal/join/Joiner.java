package io.sextant.internal.join;

import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.search.BatchDriver;
import io.sextant.internal.search.NeighbourRows;
import io.sextant.internal.search.RowMatches;
import io.sextant.internal.search.SearchGoal;
import io.sextant.metric.InvalidObjectException;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.LongConsumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a join, on all threads or lazily on one. In general each left object, in the order of the
 * ids, is a query. A self-join by radius under a symmetric metric searches row by row instead: see
 * {@link RowPairs}.
 */
public final class Joiner<T> {
  /** With more windows of ids, their queries lie too far apart to share much of the cache. */
  private static final int MOST_WINDOWS = 64;

  private final List<T> left;
  private final JoinIndex<T> right;
  private final PairRule rule;
  private final boolean byRows;

  /** Whether the left objects are the index's own. */
  private final boolean self;

  private final Restrictions restrictions;

  /** The most partners of one object. */
  private final long most;

  /**
   * Joins {@code left} with {@code right}.
   *
   * @param byRows whether this is a self-join by radius under a symmetric metric
   */
  public Joiner(List<T> left, JoinIndex<T> right, PairRule rule, boolean byRows) {
    this(left, right, rule, byRows, false);
  }

  private Joiner(List<T> left, JoinIndex<T> right, PairRule rule, boolean byRows, boolean self) {
    this.self = self;
    this.left = left;
    this.right = right;
    this.rule = rule;
    this.byRows = byRows;
    restrictions = right.restrictions();
    most = right.goal.ties() ? SearchGoal.UNLIMITED : right.goal.k();
  }

  /** Joins an index with its own objects. By radius, a pair belongs to its earlier object. */
  public static <T> Joiner<T> self(List<T> objects, JoinIndex<T> index) {
    return self(objects, index, index.goal.k() == SearchGoal.UNLIMITED);
  }

  /** Lets each of an index's objects be paired with all the others, or only with later ones. */
  public static <T> Joiner<T> self(List<T> objects, JoinIndex<T> index, boolean onlyLater) {
    PairRule rule =
        new PairRule() {
          @Override
          public int firstRight(int left) {
            return onlyLater ? left + 1 : 0;
          }

          @Override
          public int itself(int left) {
            return onlyLater ? -1 : left;
          }
        };
    return new Joiner<>(objects, index, rule, onlyLater && index.symmetric(), true);
  }

  /**
   * Hands over each left id's partners in order, on the calling thread. They last for that call.
   *
   * @param capacity about how many pairs may be found before their turn, and wait in memory
   */
  public void list(long capacity, ObjIntConsumer<Partners> receiver) {
    long window = Math.min(left.size(), capacity / most);
    if (self && window > left.size() / MOST_WINDOWS && right.favoursRowOrder()) {
      listInWindows((int) window, receiver);
      return;
    }

    RowPairs<T> early = byRows ? new RowPairs<>(right, capacity) : null;
    if (early != null && early.firstUnfinished() == right.rows()) {
      right.workers().inOrder("listing pairs", left.size(), () -> new Listing(early)::of, receiver);
    } else {
      right
          .batchOf(left)
          .run(byRows ? "listing pairs" : "joining", () -> new Listing(early), receiver);
    }
  }

  /** Asks for each window of ids in the order of their rows, and then lists it by id. */
  private void listInWindows(int window, ObjIntConsumer<Partners> receiver) {
    NearestSlots slots = new NearestSlots(window, (int) most, right.workers());
    for (int start = 0; start < left.size(); ) {
      int first = start;
      int end = first + Math.min(window, left.size() - first);
      String stage = window == left.size() ? "joining" : "joining from row " + first;
      if (NearestInTree.serves(right)) {
        right
            .workers()
            .forEach(stage, right.rows(), () -> new NearestInTree<>(right, slots, first, end));
      } else {
        fill(stage, slots, first, end);
      }
      for (int id = first; id < end; id++) {
        right.workers().checkCancelled();
        receiver.accept(slots.get(id - first, id), id);
      }
      start = end;
    }
  }

  private void fill(String stage, NearestSlots slots, int first, int end) {
    int[] ids = new int[end - first];
    int[] rows = new int[ids.length];
    for (int row = 0, step = 0; row < right.rows(); row++) {
      for (int copy = 0; copy < right.copies(row); copy++) {
        int id = right.id(row, copy);
        if (id >= first && id < end) {
          ids[step] = id;
          rows[step++] = row;
        }
      }
    }
    right
        .batchOfRows(ids.length, step -> rows[step])
        .<Boolean>run(
            stage,
            () -> {
              Listing listing = new Listing(null);
              return (searcher, step, query) -> {
                slots.put(ids[step] - first, listing.find(searcher, ids[step], rows[step], query));
                return true;
              };
            },
            (_, _) -> {});
  }

  /** Returns the usual capacity for {@link #list}: what a sixteenth of the heap holds. */
  public static long usualCapacity() {
    return Math.min(
        RowPairs.MOST_LINKS, Runtime.getRuntime().maxMemory() / 16 / RowPairs.BYTES_PER_LINK);
  }

  /** Counts the pairs without listing them. A left object counts {@code weights} times. */
  public long count(IntToLongFunction weights) {
    long[] total = {0};
    if (byRows) {
      rows().run("joining", () -> this::countOfRow, (count, _) -> total[0] += count);
    } else {
      int[] id = {0};
      countEach(count -> total[0] += count * weights.applyAsLong(id[0]++));
    }
    return total[0];
  }

  /** Hands over the number of each left object's partners, in order. */
  public void countEach(LongConsumer receiver) {
    right.batchOf(left).run("joining", Counting::new, (count, _) -> receiver.accept(count));
  }

  /** Sets the bit of each left object that has a partner. A search ends at its first hit. */
  public void markMatched(BitSet matched) {
    right.batchOf(left).run("joining", Probing::new, (any, id) -> matched.set(id, any));
  }

  private BatchDriver<T, JoinSearcher<T>> rows() {
    return right.batchOfRows(right.rows(), row -> row);
  }

  private long countOfRow(JoinSearcher<T> searcher, int row, T query) {
    NeighbourRows near = searcher.later(row, query);
    IntPredicate dropped = rule.dropped(right.id(row, 0));
    long count = 0;
    for (int i = 0; i < near.size(); i++) {
      count += keeps(dropped, near.row(i)) ? right.pairs(row, near.row(i)) : 0;
    }
    return count;
  }

  private boolean keeps(@Nullable IntPredicate dropped, int row) {
    return dropped == null || !dropped.test(right.id(row, 0));
  }

  /**
   * Returns each left object's partners, and searches only as far as they are read. Row by row, the
   * objects come in no useful order, and a pair belongs to either of its objects.
   */
  public Iterator<Partners> partners() {
    return byRows ? new RowListing() : right.batchOf(left).iterator(new Listing(null));
  }

  /** As {@link #partners}, with the number of equal partners in place of each one's id. */
  public Iterator<Partners> tallies() {
    return right.batchOf(left).iterator(new Tallying());
  }

  /** One thread's search for one left object after another. */
  private abstract class LeftSearch<R>
      implements BatchDriver.Task<T, JoinSearcher<T>, R>, RowPairs.Visitor {
    int id;
    int firstRight;
    int itself;

    /** The row in which the object would be counted as its own partner, or -1. */
    private int ownRow;

    final IntUnaryOperator allowed = this::partnersIn;

    /** A search may stop once it has found so many rows. */
    int enough = Integer.MAX_VALUE;

    void start(int leftId) {
      int own = rule.itself(leftId);
      start(leftId, own < 0 ? -1 : right.rowOf(own));
    }

    void start(int leftId, int rowOfItself) {
      id = leftId;
      firstRight = rule.firstRight(id);
      itself = rule.itself(id);
      // Keys that must differ already keep an object from itself.
      ownRow = restrictions.hasLabels() ? -1 : rowOfItself;
    }

    /** Counts the objects of a row that the left object may be paired with. */
    int partnersIn(int row) {
      return right.copiesFrom(row, firstRight, id) - (row == ownRow ? 1 : 0);
    }

    /** Visits the near rows from {@code fromRow} on for which {@code copies} is not 0. */
    void search(JoinSearcher<T> searcher, T query, int fromRow, IntUnaryOperator copies) {
      int group = right.parts.groupFor(id, restrictions);
      if (group < 0) {
        return;
      }
      double radius = rule.radius(id);
      SearchGoal goal = radius < right.goal.radius() ? right.goal.withRadius(radius) : right.goal;
      boolean restricted = firstRight > 0 || itself >= 0 || restrictions.hasLabels();
      searcher.asRow(self ? right.rowOf(id) : -1);
      try {
        visitAll(searcher.search(query, goal, group, fromRow, restricted ? copies : null, enough));
      } catch (InvalidObjectException fault) {
        throw fault.at("query", rule.position(id));
      }
    }

    void visitAll(NeighbourRows near) {
      IntPredicate dropped = rule.dropped(id);
      for (int i = 0; i < near.size(); i++) {
        if (keeps(dropped, near.row(i))) {
          visit(near.row(i), near.distance(i));
        }
      }
    }
  }

  private final class Counting extends LeftSearch<Long> {
    private long count;

    @Override
    public Long answer(JoinSearcher<T> searcher, int leftId, T query) {
      start(leftId);
      count = 0;
      search(searcher, query, 0, allowed);
      return Math.min(count, most);
    }

    @Override
    public void visit(int row, double distance) {
      count += partnersIn(row);
    }
  }

  /**
   * Finds whether an object has any partner. It first tries the last one's partner, since in dense
   * data a filter may offer all rows at once.
   */
  private final class Probing extends LeftSearch<Boolean> {
    private int foundRow = -1;
    private @Nullable T found;

    Probing() {
      enough = 1;
    }

    @Override
    public Boolean answer(JoinSearcher<T> searcher, int leftId, T query) {
      start(leftId);
      if (matchesLast(query)) {
        return true;
      }
      foundRow = -1;
      search(searcher, query, 0, allowed);
      // A filter that serves blocks of queries must be asked for each of them.
      boolean keeps = foundRow >= 0 && right.metric instanceof BuiltIn && searcher.block() == 1;
      found = keeps ? searcher.get(foundRow) : null;
      return foundRow >= 0;
    }

    private boolean matchesLast(T query) {
      T last = found;
      if (last == null
          || restrictions.group(id) != right.groupOf(foundRow)
          || partnersIn(foundRow) == 0) {
        return false;
      }
      right.calls.increment();
      try {
        return right.metric.distance(query, last) <= right.goal.radius();
      } catch (InvalidObjectException _) {
        return false; // The search throws again, and names the query.
      }
    }

    @Override
    public void visit(int row, double distance) {
      foundRow = row;
    }
  }

  private class Listing extends LeftSearch<Partners> {
    final RowMatches matches = new RowMatches();
    private final @Nullable RowPairs<T> early;

    Listing(@Nullable RowPairs<T> early) {
      this.early = early;
    }

    @Override
    void start(int leftId, int rowOfItself) {
      super.start(leftId, rowOfItself);
      matches.start();
      if (early != null) {
        early.forEach(right.rowOf(id), this);
      }
    }

    /** Returns the nearest partners of one of a row's objects. They last until the next query. */
    RowMatches find(JoinSearcher<T> searcher, int leftId, int row, T query) {
      start(leftId, row);
      search(searcher, query, 0, allowed);
      matches.finish(most);
      return matches;
    }

    /** Returns an object's partners, when all were found early. */
    Partners of(int leftId) {
      start(leftId);
      return finish();
    }

    @Override
    public Partners answer(JoinSearcher<T> searcher, int leftId, T query) {
      start(leftId);
      RowPairs<T> known = early;
      if (known == null) {
        search(searcher, query, 0, allowed);
      } else if (right.rowOf(id) >= known.firstUnfinished()) {
        int own = right.rowOf(id);
        IntUnaryOperator unknown = row -> known.covers(own, row) ? 0 : partnersIn(row);
        search(searcher, query, known.firstUnfinished(), unknown);
      }
      return finish();
    }

    Partners finish() {
      matches.finish(most);
      return Partners.of(id, matches);
    }

    @Override
    public void visit(int row, double distance) {
      long wanted = Math.min(most, partnersIn(row));
      for (int copy = right.copiesBelow(row, firstRight); wanted > 0; copy++) {
        copy = right.nextAllowed(row, copy, id);
        int other = right.id(row, copy);
        if (other != itself) {
          matches.add(row, other, distance);
          wanted--;
        }
      }
    }
  }

  private final class Tallying extends Listing {
    Tallying() {
      super(null);
    }

    @Override
    public void visit(int row, double distance) {
      matches.add(row, Math.min(most, partnersIn(row)), distance);
    }
  }

  /** Searches once for a row, and lists the partners of each of its objects in turn. */
  private final class RowListing extends Listing implements Iterator<Partners> {
    private final Iterator<NeighbourRows> searches = rows().iterator(JoinSearcher::later);
    private @Nullable NeighbourRows near;
    private int ownRow = -1;
    private int copiesLeft;

    RowListing() {
      super(null);
    }

    @Override
    public boolean hasNext() {
      return copiesLeft > 0 || ownRow + 1 < right.rows();
    }

    @Override
    public Partners next() {
      if (near == null || copiesLeft == 0) {
        near = searches.next();
        copiesLeft = right.copies(++ownRow);
      }
      start(right.id(ownRow, --copiesLeft));
      visitAll(near);
      return finish();
    }

    @Override
    public void visit(int row, double distance) {
      firstRight = row == ownRow ? id + 1 : 0;
      super.visit(row, distance);
    }
  }
}
