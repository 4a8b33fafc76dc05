package io.sextant.internal.algebra;

import java.util.Arrays;

/** A priority queue of longs, least first. */
public final class LongHeap {
  private long[] values = new long[64];
  private int size;

  /** Packs an item under a key from 0 up, so that entries sort by key. The key is rounded down. */
  public static long entry(double key, int item) {
    float rounded = (float) key;
    int bits = Float.floatToRawIntBits(rounded) - (rounded > key ? 1 : 0);
    return (long) bits << Integer.SIZE | Integer.toUnsignedLong(item);
  }

  /** Returns the least key among packed entries, or infinity if there is none. */
  public float leastKey() {
    return size == 0 ? Float.POSITIVE_INFINITY : key(values[0]);
  }

  public static float key(long entry) {
    return Float.intBitsToFloat((int) (entry >>> Integer.SIZE));
  }

  public static int item(long entry) {
    return (int) entry;
  }

  public int size() {
    return size;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public void clear() {
    size = 0;
  }

  public long peek() {
    return values[0];
  }

  /** Returns one of the values, which lie in no useful order. */
  public long get(int place) {
    return values[place];
  }

  public void add(long value) {
    if (size == values.length) {
      values = Arrays.copyOf(values, size + size / 2);
    }
    rise(size++, value);
  }

  public long poll() {
    long least = values[0];
    replaceLeast(values[--size]);
    return least;
  }

  /** Sinks the hole to the bottom first, which needs no branch that is hard to predict. */
  public void replaceLeast(long value) {
    int hole = 0;
    for (int child = 1; child < size; child = 2 * hole + 1) {
      child += child + 1 < size && values[child + 1] < values[child] ? 1 : 0;
      values[hole] = values[child];
      hole = child;
    }
    rise(hole, value);
  }

  private void rise(int hole, long value) {
    while (hole > 0 && values[(hole - 1) / 2] > value) {
      values[hole] = values[(hole - 1) / 2];
      hole = (hole - 1) / 2;
    }
    values[hole] = value;
  }
}
