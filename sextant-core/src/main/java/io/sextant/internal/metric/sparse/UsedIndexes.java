package io.sextant.internal.metric.sparse;

import io.sextant.internal.storage.Numbers;
import io.sextant.metric.SparseVector;
import java.util.Arrays;
import java.util.List;

/**
 * The indexes at which some row has a value, numbered as terms from the commonest.
 *
 * @param indexes each term's index
 * @param slots a hash table with linear probing: a term's number plus 1, or 0 where it is empty
 */
record UsedIndexes(int size, Numbers indexes, Numbers slots) {
  static final int ABSENT = -1;

  static UsedIndexes of(List<? extends SparseVector> rows) {
    // A hash table whose slots hold an index below the negative of its count, or 0.
    long[] counted = new long[64];
    int size = 0;
    for (SparseVector row : rows) {
      for (int i = 0; i < row.size(); i++) {
        int slot = slotOf(row.index(i), counted);
        size += counted[slot] == 0 ? 1 : 0;
        counted[slot] = (counted[slot] | row.index(i)) - (1L << Integer.SIZE);
        counted = 2 * size > counted.length ? grown(counted) : counted;
      }
    }
    Arrays.sort(counted);
    int[] indexes = new int[size];
    int[] slots = new int[2 * size + 1];
    for (int term = 0; term < size; term++) {
      indexes[term] = (int) counted[term];
      int slot = (int) firstSlot(indexes[term], slots.length);
      while (slots[slot] != 0) {
        slot = (slot + 1) % slots.length;
      }
      slots[slot] = term + 1;
    }
    return new UsedIndexes(size, Numbers.of(indexes), Numbers.of(slots));
  }

  private static int slotOf(int index, long[] counted) {
    int slot = (int) firstSlot(index, counted.length);
    while (counted[slot] != 0 && (int) counted[slot] != index) {
      slot = (slot + 1) & (counted.length - 1);
    }
    return slot;
  }

  private static long[] grown(long[] counted) {
    long[] larger = new long[Math.multiplyExact(2, counted.length)];
    for (long entry : counted) {
      if (entry != 0) {
        larger[slotOf((int) entry, larger)] = entry;
      }
    }
    return larger;
  }

  /** Saved tables rest on this hash. */
  private static long firstSlot(int index, long slotCount) {
    return Math.unsignedMultiplyHigh(index * 0x9E3779B97F4A7C15L, slotCount);
  }

  int index(int term) {
    return (int) indexes.get(term);
  }

  /** Returns an index's term, or {@link #ABSENT}. */
  int find(int index) {
    long count = 2L * size + 1;
    long slot = firstSlot(index, count);
    for (long probes = 0; probes < count; probes++, slot = slot + 1 == count ? 0 : slot + 1) {
      int term = (int) slots.get(slot) - 1;
      if (term == ABSENT || index(term) == index) {
        return term;
      }
    }
    return ABSENT;
  }
}
