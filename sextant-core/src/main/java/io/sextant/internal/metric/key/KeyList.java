package io.sextant.internal.metric.key;

import java.util.Arrays;

/** A reusable list of a row's {@link Keys}, or of a query's probes. */
public final class KeyList {
  private final int limit;
  private long[] keys = new long[64];
  private int[] slacks = new int[64];
  private int size;
  private long sketch;

  /** Makes a list that counts as {@link #full} once it holds more than {@code limit} keys. */
  public KeyList(int limit) {
    this.limit = limit;
  }

  /** Adds a row's key. */
  public void add(long key) {
    add(key, 0);
  }

  /** Adds a probe for rows whose sketch is within {@code slack} bits of the query's. */
  public void add(long key, int slack) {
    if (size == keys.length) {
      keys = Arrays.copyOf(keys, 2 * size);
      slacks = Arrays.copyOf(slacks, 2 * size);
    }
    keys[size] = key;
    slacks[size++] = slack;
  }

  public boolean full() {
    return size > limit;
  }

  public int size() {
    return size;
  }

  public long key(int index) {
    return keys[index];
  }

  public int slack(int index) {
    return slacks[index];
  }

  /** Returns the sketch of the row last read. */
  public long sketch() {
    return sketch;
  }

  public void setSketch(long bits) {
    sketch = bits;
  }

  public void clear() {
    size = 0;
  }
}
