package io.sextant.internal.join;

import java.util.Arrays;
import java.util.BitSet;

/**
 * The near pairs of rows under a symmetric metric. Each row looks only at itself and later rows,
 * which halves a filter's work and keeps similar rows in the cache. The pairs then wait here for
 * their turn in the order of the ids. Once the capacity is used up, the remaining rows are left
 * unfinished.
 */
final class RowPairs<T> {
  static final int BYTES_PER_LINK = 2 * Integer.BYTES + Double.BYTES;
  static final int MOST_LINKS = 1 << 28;

  /** Takes a row's neighbour. */
  interface Visitor {
    void visit(int row, double distance);
  }

  private final JoinIndex<T> index;
  private final long capacity;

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

  /** Finds the pairs, until there are about {@code capacity}. */
  RowPairs(JoinIndex<T> index, long capacity) {
    this.index = index;
    this.capacity = capacity;
    heads = new int[index.rows()];
    Partners skipped = new Partners(-1, 0);
    index
        .batchOfRows(index.rows(), row -> row)
        .<Partners>run(
            "joining",
            () ->
                (searcher, row, query) -> full ? skipped : Partners.of(searcher.later(row, query)),
            (partners, row) -> {
              if (!partners.equals(skipped)) {
                keep(row, partners);
              }
            });
    firstUnfinished = finished.nextClearBit(0);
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
    if (links > capacity) {
      full = true;
    }
  }

  private void link(int row, int other, double distance) {
    if (index.id(row, 0) >= index.id(other, index.copies(other) - 1)) {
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
