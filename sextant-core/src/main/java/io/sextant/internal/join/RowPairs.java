package io.sextant.internal.join;

import io.sextant.internal.search.NeighbourRows;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.ObjIntConsumer;

/**
 * The near pairs of rows under a symmetric metric. Each row looks only at itself and later rows,
 * which halves a filter's work and keeps like rows in the cache. The pairs then wait here for their
 * turn in the order of the ids. Once the room is used up, the remaining rows are left unfinished.
 */
final class RowPairs<T> {
  private static final int BYTES_PER_LINK = 2 * Integer.BYTES + Double.BYTES;
  private static final int MOST_LINKS = 1 << 28;

  /** Takes a row's neighbour. */
  interface Visitor {
    void visit(int row, double distance);
  }

  private interface RowStep<T, R> extends Sweep.Step<T, R> {
    @Override
    default T query(JoinSearcher<T> finder, int row) {
      return finder.get(row);
    }
  }

  private final JoinIndex<T> members;
  private final long room;

  /** The rows whose pairs with themselves and all later rows are here. */
  private final BitSet finished = new BitSet();

  private final int firstUnfinished;
  private volatile boolean full;

  // A list for each row, of the neighbours that have a later id than it. Link 0 ends a list.
  private final int[] heads;
  private int[] nexts = new int[1024];
  private int[] others = new int[nexts.length];
  private double[] distances = new double[nexts.length];
  private int links = 1;

  /** Returns how many pairs may wait: what a sixteenth of the heap holds. */
  static long usualRoom() {
    return Math.min(MOST_LINKS, Runtime.getRuntime().maxMemory() / 16 / BYTES_PER_LINK);
  }

  /** Finds the pairs, until there are about {@code room}. */
  RowPairs(JoinIndex<T> members, long room) {
    this.members = members;
    this.room = room;
    heads = new int[members.rows()];
    Partners skipped = new Partners(0);
    RowPairs.<T, Partners>sweep(
        members,
        (finder, row, query) -> full ? skipped : Partners.of(finder.later(row, query)),
        (partners, row) -> {
          if (!partners.equals(skipped)) {
            keep(row, partners);
          }
        });
    firstUnfinished = finished.nextClearBit(0);
  }

  /** Counts the pairs of objects, and holds none. */
  static <T> long count(JoinIndex<T> members) {
    long[] total = {0};
    RowPairs.<T, Long>sweep(
        members,
        (finder, row, query) -> {
          NeighbourRows near = finder.later(row, query);
          long count = 0;
          for (int i = 0; i < near.size(); i++) {
            count += members.pairs(row, near.row(i));
          }
          return count;
        },
        (count, _) -> total[0] += count);
    return total[0];
  }

  private static <T, R> void sweep(
      JoinIndex<T> members, RowStep<T, R> step, ObjIntConsumer<R> receiver) {
    Sweep.run(members, "joining", members.rows(), () -> step, receiver);
  }

  private void keep(int row, Partners partners) {
    for (int i = 0; i < partners.size(); i++) {
      int other = partners.id(i);
      link(row, other, partners.distance(i));
      if (other != row) {
        link(other, row, partners.distance(i));
      }
    }
    finished.set(row);
    if (links > room) {
      full = true;
    }
  }

  private void link(int row, int other, double distance) {
    if (members.id(row, 0) >= members.id(other, members.copies(other) - 1)) {
      return;
    }
    if (links == nexts.length) {
      nexts = Arrays.copyOf(nexts, links + links / 2);
      others = Arrays.copyOf(others, nexts.length);
      distances = Arrays.copyOf(distances, nexts.length);
    }
    nexts[links] = heads[row];
    others[links] = other;
    distances[links] = distance;
    heads[row] = links++;
  }

  /** Visits those of a row's neighbours that are here, and have a later id than its first. */
  void forEach(int row, Visitor visitor) {
    for (int link = heads[row]; link != 0; link = nexts[link]) {
      visitor.visit(others[link], distances[link]);
    }
  }

  /** Returns the first row that may have pairs that are not here, or the number of rows. */
  int firstUnfinished() {
    return firstUnfinished;
  }

  /** Returns whether two rows would be here if they were near. */
  boolean covers(int row, int other) {
    return finished.get(Math.min(row, other));
  }
}
