package io.sextant.internal.search;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The distances between a segment's rows that one join has measured so far, listed under both rows.
 * Any thread may add and read. A row's list is cut off, so that all take an eighth of the heap at
 * most.
 */
public final class MeasuredPairs {
  private static final int LONGEST_LIST = 512;
  private static final int BYTES_PER_ENTRY = Integer.BYTES + Double.BYTES;

  /** A row's partners and distances, of which the first {@code size} never change. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Partners(int[] rows, double[] distances, int size) {}

  private static final Partners NONE = new Partners(new int[0], new double[0], 0);

  private final int rows;
  private final int longest;

  /** Empty until a filter adds a pair, which most never do. */
  private @Nullable Partners[] lists = {};

  public MeasuredPairs(int rows) {
    this.rows = rows;
    long room = Runtime.getRuntime().maxMemory() / 8 / BYTES_PER_ENTRY / Math.max(1, rows);
    longest = (int) Math.min(LONGEST_LIST, room);
  }

  public synchronized Partners of(int row) {
    Partners known = lists.length == 0 ? null : lists[row];
    return known == null ? NONE : known;
  }

  public synchronized void add(int row, int other, double distance) {
    lists = lists.length == 0 ? new Partners[rows] : lists;
    append(row, other, distance);
    append(other, row, distance);
  }

  private void append(int row, int other, double distance) {
    Partners old = of(row);
    if (old.size < longest) {
      boolean full = old.size == old.rows.length;
      int room = Math.min(longest, 2 * old.size + 4);
      int[] others = full ? Arrays.copyOf(old.rows, room) : old.rows;
      double[] distances = full ? Arrays.copyOf(old.distances, room) : old.distances;
      others[old.size] = other;
      distances[old.size] = distance;
      lists[row] = new Partners(others, distances, old.size + 1);
    }
  }
}
