package io.sextant.spark.internal.group;

import java.util.Arrays;

/** A union-find over row numbers. Each row gets a place, from 0 up, when it is first named. */
final class RowUnionFind {
  private long[] rows = new long[16];
  private int[] parents = new int[16];

  /** Open addressing, at most half full: a place plus one, or 0. */
  private int[] table = new int[32];

  private int size;

  int size() {
    return size;
  }

  long row(int place) {
    return rows[place];
  }

  /** Returns a row's place, and adds the row as a set of its own if it is new. */
  int place(long row) {
    if (size == rows.length) {
      grow();
    }
    int slot = slot(row);
    if (table[slot] == 0) {
      rows[size] = row;
      parents[size] = size;
      table[slot] = ++size;
    }
    return table[slot] - 1;
  }

  void link(long row, long other) {
    int a = find(place(row));
    int b = find(place(other));
    parents[Math.max(a, b)] = Math.min(a, b);
  }

  /** Returns the place that stands for a place's set. */
  int find(int place) {
    int at = place;
    while (parents[at] != at) {
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
    return at;
  }

  private int slot(long row) {
    int mask = table.length - 1;
    int slot = (int) ContractionRound.scramble(row, -1) & mask;
    while (table[slot] != 0 && rows[table[slot] - 1] != row) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void grow() {
    table = new int[Math.multiplyExact(4, size)];
    rows = Arrays.copyOf(rows, 2 * size);
    parents = Arrays.copyOf(parents, 2 * size);
    for (int place = 0; place < size; place++) {
      table[slot(rows[place])] = place + 1;
    }
  }
}
