package io.sextant.internal.search;

import io.sextant.internal.algebra.LongHeap;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Collects the k nearest objects within a radius; with no k, all of them. Rows are only listed as
 * they come, and ids and ties are settled at the end, among the rows still within the cut-off.
 */
final class Nearest implements Collector, NeighbourRows {
  private final RowIds ids;

  /** The k least distances, as {@link #keyOf keys}, so that the greatest is on top. */
  private final LongHeap best = new LongHeap();

  private final RowMatches matches = new RowMatches();
  private long[] onlyIds = {};
  private int[] rows = new int[64];
  private double[] distances = new double[64];
  private int size;
  private SearchGoal goal = SearchGoal.EVERYTHING;
  private @Nullable IntUnaryOperator copies;
  private double cutoff;

  Nearest(RowIds ids) {
    this.ids = ids;
  }

  /** Starts a query. {@code copies} counts a row's objects, if not the goal's accepted ids. */
  void start(SearchGoal goal, @Nullable IntUnaryOperator copies) {
    this.copies = copies;
    this.goal = goal;
    cutoff = goal.radius();
    best.clear();
    size = 0;
  }

  @Override
  public double cutoff() {
    return cutoff;
  }

  @Override
  public double reach() {
    return best.size() == goal.k() ? cutoff / goal.factor() : cutoff;
  }

  @Override
  public void collect(int row, double distance) {
    if (size == rows.length) {
      makeRoom();
    }
    rows[size] = row;
    distances[size++] = distance;
    if (goal.k() != SearchGoal.UNLIMITED) {
      long count = copies == null ? ids.count(row, goal, goal.k()) : copies.applyAsInt(row);
      lowerCutoff(distance, Math.min(count, goal.k()));
    }
  }

  @Override
  public boolean isSettledBelow(long leastId) {
    if (leastId == 0 || goal.ties()) {
      return false;
    }
    long sure = 0;
    for (int i = 0; i < size; i++) {
      if (distances[i] == 0) {
        long count =
            copies == null
                ? ids.count(rows[i], goal, SearchGoal.UNLIMITED)
                : copies.applyAsInt(rows[i]);
        sure += Math.max(0, count - ids.countFrom(rows[i], leastId));
      }
    }
    return sure >= goal.k();
  }

  private void lowerCutoff(double distance, long count) {
    long key = keyOf(distance);
    for (long i = 0; i < count; i++) {
      if (best.size() < goal.k()) {
        best.add(key);
      } else if (key > best.peek()) {
        best.replaceLeast(key);
      }
    }
    if (best.size() == goal.k()) {
      cutoff = Double.longBitsToDouble(inOrder(~best.peek()));
    }
  }

  /** Returns a number that falls as the distance rises. */
  private static long keyOf(double distance) {
    return ~inOrder(Double.doubleToRawLongBits(distance + 0.0));
  }

  /** Reverses the order of negative doubles' bits. It is its own inverse. */
  private static long inOrder(long bits) {
    return bits ^ (bits >> 63) >>> 1;
  }

  private void makeRoom() {
    dropFarRows();
    if (goal.k() == SearchGoal.UNLIMITED) {
      goal.checkAllowed(size);
    }
    if (size > rows.length / 2) {
      rows = Arrays.copyOf(rows, 2 * size);
      distances = Arrays.copyOf(distances, 2 * size);
    }
  }

  void dropFarRows() {
    int kept = 0;
    for (int i = 0; i < size; i++) {
      rows[kept] = rows[i];
      distances[kept] = distances[i];
      kept += distances[i] <= cutoff ? 1 : 0;
    }
    size = kept;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int row(int place) {
    return rows[place];
  }

  @Override
  public double distance(int place) {
    return distances[place];
  }

  /** Returns the number of matches, without listing them. */
  long count() {
    dropFarRows();
    long count = 0;
    for (int i = 0; i < size; i++) {
      count += ids.count(rows[i], goal, most());
    }
    return Math.min(count, most());
  }

  /** Returns the matches in order. */
  RowMatches matches() {
    dropFarRows();
    if (goal.allowedHits() != SearchGoal.UNLIMITED) {
      goal.checkAllowed(count());
    }
    // A short loop goes first, so that the cache misses overlap.
    if (onlyIds.length < size) {
      onlyIds = new long[rows.length];
    }
    for (int i = 0; i < size; i++) {
      onlyIds[i] = ids.onlyId(rows[i]);
    }
    matches.start();
    for (int i = 0; i < size; i++) {
      if (onlyIds[i] == RowIds.SEVERAL) {
        matchEachId(rows[i], distances[i]);
      } else {
        matches.add(rows[i], onlyIds[i], distances[i]);
      }
    }
    matches.finish(most());
    return matches;
  }

  private void matchEachId(int row, double distance) {
    long room = most();
    long end = ids.start(row + 1);
    for (long place = ids.start(row); place < end && room > 0; place++) {
      if (goal.accepts(ids.id(place))) {
        matches.add(row, ids.id(place), distance);
        room--;
      }
    }
  }

  private long most() {
    return goal.ties() ? SearchGoal.UNLIMITED : goal.k();
  }
}
