package io.sextant.internal.search;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Objects;
import java.util.RandomAccess;

/** One query's hits before their objects are fetched. The next query reuses the space. */
public final class RowMatches extends AbstractList<RowMatch> implements RandomAccess {
  /** Runs of this length are sorted by insertion, and then merged. */
  private static final int RUN = 16;

  private int[] rows = new int[RUN];
  private long[] ids = new long[RUN];
  private double[] distances = new double[RUN];

  /** The places in the arrays above, once sorted by distance and then by id. */
  private int[] order = new int[RUN];

  private int[] spare = {};
  private int size;

  @Override
  public int size() {
    return size;
  }

  @Override
  public RowMatch get(int rank) {
    int place = order[Objects.checkIndex(rank, size)];
    return new RowMatch(rows[place], ids[place], distances[place]);
  }

  public long id(int rank) {
    return ids[order[rank]];
  }

  public double distance(int rank) {
    return distances[order[rank]];
  }

  public void start() {
    size = 0;
  }

  public void add(int row, long id, double distance) {
    if (size == rows.length) {
      int room = (int) Math.min(2L * size, Integer.MAX_VALUE - 8);
      rows = Arrays.copyOf(rows, room);
      ids = Arrays.copyOf(ids, room);
      distances = Arrays.copyOf(distances, room);
      order = new int[room];
    }
    rows[size] = row;
    ids[size] = id;
    distances[size++] = distance;
  }

  /** Sorts the matches, and keeps the first {@code most}. */
  public void finish(long most) {
    for (int i = 0; i < size; i++) {
      int place = i;
      for (; place % RUN > 0 && before(i, order[place - 1]); place--) {
        order[place] = order[place - 1];
      }
      order[place] = i;
    }
    for (long run = RUN; run < size; run *= 2) {
      int[] merged = spare.length == order.length ? spare : new int[order.length];
      for (long from = 0; from < size; from += 2 * run) {
        merge(
            (int) from,
            (int) Math.min(from + run, size),
            (int) Math.min(from + 2 * run, size),
            merged);
      }
      spare = order;
      order = merged;
    }
    size = (int) Math.min(size, most);
  }

  private void merge(int from, int middle, int to, int[] merged) {
    int left = from;
    int right = middle;
    int next = from;
    while (left < middle && right < to) {
      merged[next++] = before(order[right], order[left]) ? order[right++] : order[left++];
    }
    System.arraycopy(order, left, merged, next, middle - left);
    System.arraycopy(order, right, merged, next + middle - left, to - right);
  }

  private boolean before(int place, int other) {
    return distances[place] == distances[other]
        ? ids[place] < ids[other]
        : distances[place] < distances[other];
  }
}
