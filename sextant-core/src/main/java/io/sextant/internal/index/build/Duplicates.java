package io.sextant.internal.index.build;

import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.RowIds;
import io.sextant.internal.storage.Numbers;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** Groups equal objects, so that each is stored and measured once. */
final class Duplicates {
  /** Each part of the hashes costs a pass over all of them, which must stay the lesser work. */
  private static final int MOST_PARTS = 16;

  private final int size;

  /** Each object's group, numbered in the order of first objects; empty if none repeats. */
  private final int[] groupOf;

  private final int[] firsts;

  private Duplicates(int size, int[] groupOf, int[] firsts) {
    this.size = size;
    this.groupOf = groupOf;
    this.firsts = firsts;
  }

  /** Puts each object in a group of its own. */
  static Duplicates none(int size) {
    return new Duplicates(size, new int[0], new int[0]);
  }

  /** Returns whether a sample suggests that a tenth or more of the objects are repeats. */
  static boolean seemCommon(Store<?> store) {
    // If each object had one twin, this many draws would meet 32 pairs.
    int draws = (int) Math.min(store.size(), 8 * Math.sqrt(store.size()));
    SplittableRandom random = new SplittableRandom(0);
    Map<Long, Integer> rowOfHash = new HashMap<>();
    int repeats = 0;
    for (int draw = 0; draw < draws; draw++) {
      int row = random.nextInt(store.size());
      Integer earlier = rowOfHash.put(store.hash(row), row);
      repeats += earlier != null && earlier != row ? 1 : 0;
    }
    return repeats >= 4;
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
    int[] earlier = new int[size];
    int parts = Integer.highestOneBit(Math.min(workers.execution().threads(), MOST_PARTS));
    AtomicInteger repeats = new AtomicInteger();
    workers
        .silent()
        .forEach(
            "",
            parts,
            () ->
                (from, to) -> {
                  for (int part = from; part < to; part++) {
                    repeats.addAndGet(link(store, hashes, rowsOf(hashes, part, parts), earlier));
                  }
                });
    if (repeats.get() == 0) {
      return none(size);
    }
    int[] firsts = new int[size - repeats.get()];
    int[] groupOf = hashes;
    for (int row = 0, groups = 0; row < size; row++) {
      if (earlier[row] == 0) {
        firsts[groups] = row;
      }
      groupOf[row] = earlier[row] == 0 ? groups++ : groupOf[earlier[row] - 1];
    }
    return new Duplicates(size, groupOf, firsts);
  }

  /** Returns the rows whose hashes end in {@code part}, and then one spare place. */
  private static int[] rowsOf(int[] hashes, int part, int parts) {
    int count = 0;
    for (int hash : hashes) {
      count += (((hash ^ part) & (parts - 1)) - 1) >>> 31;
    }
    int[] rows = new int[count + 1];
    // The sign bit, in place of a branch that would often be mispredicted.
    for (int row = 0, next = 0; row < hashes.length; row++) {
      rows[next] = row;
      next += (((hashes[row] ^ part) & (parts - 1)) - 1) >>> 31;
    }
    return rows;
  }

  /** Notes each repeat's first row plus 1 in {@code earlier}, and returns their number. */
  private static int link(Store<?> store, int[] hashes, int[] rows, int[] earlier) {
    // Open addressing; a slot holds a group's first row plus 1.
    int[] slots = new int[(int) Math.min(Integer.MAX_VALUE - 8, 2L * rows.length)];
    int repeats = 0;
    for (int i = 0; i < rows.length - 1; i++) {
      int row = rows[i];
      int slot = (int) ((Integer.toUnsignedLong(hashes[row]) * slots.length) >>> Integer.SIZE);
      int first = slots[slot] - 1;
      while (first >= 0 && !(hashes[first] == hashes[row] && store.same(first, row))) {
        slot = slot + 1 == slots.length ? 0 : slot + 1;
        first = slots[slot] - 1;
      }
      if (first < 0) {
        slots[slot] = row + 1;
      } else {
        earlier[row] = first + 1;
        repeats++;
      }
    }
    return repeats;
  }

  /** Returns one object of each group. */
  <T> Store<T> distinct(Store<T> all, Workers workers) {
    return groupOf.length == 0 ? all : all.select(firsts, workers);
  }

  /** Returns the ids of the rows, where row {@code i} holds group {@code order[i]}. */
  RowIds ids(int[] order, Workers workers) {
    if (groupOf.length == 0) {
      return new RowIds(Numbers.of(order, size, workers), null);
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
    int[] ids = new int[size];
    for (int id = 0; id < size; id++) {
      ids[next[groupOf[id]]++] = id;
    }
    return new RowIds(Numbers.of(ids, size, workers), Numbers.of(starts, size, workers));
  }
}
