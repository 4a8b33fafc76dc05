package io.sextant.internal.index;

import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.RowIds;
import io.sextant.internal.storage.Numbers;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Groups equal objects, so that each is stored and measured once. */
final class Duplicates {
  /** Each object's group. Groups are numbered in the order of their first objects. */
  private final int[] groupOf;

  private final int[] firsts;

  private Duplicates(int[] groupOf, int[] firsts) {
    this.groupOf = groupOf;
    this.firsts = firsts;
  }

  /** Puts each object in a group of its own. */
  static Duplicates none(int size) {
    int[] all = IntStream.range(0, size).toArray();
    return new Duplicates(all, all);
  }

  static Duplicates find(Store<?> store, Workers workers) {
    int size = store.size();
    int[] hashes = new int[size];
    workers.forEach(
        "merging equal objects",
        size,
        () ->
            (from, to) -> {
              for (int row = from; row < to; row++) {
                hashes[row] = (int) ((store.hash(row) * 0x9E3779B97F4A7C15L) >>> Integer.SIZE);
              }
            });
    // Open addressing; a slot holds a group's first row plus 1.
    int[] slots = new int[size + size / 2 + 1];
    int[] groupOf = new int[size];
    int[] firsts = new int[size];
    int groups = 0;
    for (int row = 0; row < size; row++) {
      int slot = (int) ((Integer.toUnsignedLong(hashes[row]) * slots.length) >>> Integer.SIZE);
      int first = slots[slot] - 1;
      while (first >= 0 && !(hashes[first] == hashes[row] && store.same(first, row))) {
        slot = slot + 1 == slots.length ? 0 : slot + 1;
        first = slots[slot] - 1;
      }
      if (first < 0) {
        slots[slot] = row + 1;
        firsts[groups] = row;
      }
      groupOf[row] = first < 0 ? groups++ : groupOf[first];
    }
    return new Duplicates(groupOf, Arrays.copyOf(firsts, groups));
  }

  /** Returns one object of each group. */
  <T> Store<T> distinct(Store<T> all, Workers workers) {
    return firsts.length == all.size() ? all : all.select(firsts, workers);
  }

  /** Returns the ids of the rows, where row {@code i} holds group {@code order[i]}. */
  RowIds ids(int[] order) {
    if (firsts.length == groupOf.length) {
      return new RowIds(Numbers.of(order), null);
    }
    int[] sizes = new int[firsts.length];
    for (int group : groupOf) {
      sizes[group]++;
    }
    int[] starts = new int[order.length + 1];
    int[] next = new int[order.length];
    for (int row = 0; row < order.length; row++) {
      next[order[row]] = starts[row];
      starts[row + 1] = starts[row] + sizes[order[row]];
    }
    int[] ids = new int[groupOf.length];
    for (int id = 0; id < ids.length; id++) {
      ids[next[groupOf[id]]++] = id;
    }
    return new RowIds(Numbers.of(ids), Numbers.of(starts));
  }
}
