package io.sextant.internal.metric.sparse;

import java.io.Serializable;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;

/** Numbers distinct pieces of text from 0, and finds them again without making a string. */
final class TermTable implements Serializable {
  static final int ABSENT = -1;

  private static final long serialVersionUID = 1;
  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  private final StringBuilder letters = new StringBuilder();

  /** Where each term starts among the letters, and then where the last one ends. */
  private int[] starts = new int[16];

  private int size;

  /** A hash table with linear probing. A key of 0 marks a free slot. */
  private long[] keys;

  private int[] numbers;

  TermTable(int expected) {
    keys = new long[Integer.highestOneBit(Math.max(8, expected)) * 4];
    numbers = new int[keys.length];
  }

  int size() {
    return size;
  }

  String term(int number) {
    return letters.substring(starts[number], starts[number + 1]);
  }

  /** Returns the terms by number, as a view. */
  List<String> terms() {
    return new AbstractList<>() {
      @Override
      public String get(int number) {
        return term(number);
      }

      @Override
      public int size() {
        return size;
      }
    };
  }

  /** Adds another table's terms, and returns the number that each has here. */
  int[] addAll(TermTable other) {
    String text = other.letters.toString();
    int[] own = new int[other.size];
    Arrays.setAll(own, number -> add(text, other.starts[number], other.starts[number + 1]));
    return own;
  }

  /** Returns the number of the characters from {@code from} up to {@code to}, or ABSENT. */
  int find(String text, int from, int to) {
    int slot = slotOf(key(text, from, to), text, from, to);
    return keys[slot] == 0 ? ABSENT : numbers[slot];
  }

  /** As {@link #find}, but a new term gets the next number. */
  int add(String text, int from, int to) {
    long key = key(text, from, to);
    int slot = slotOf(key, text, from, to);
    if (keys[slot] != 0) {
      return numbers[slot];
    }
    keys[slot] = key;
    numbers[slot] = size++;
    if (size == starts.length) {
      starts = Arrays.copyOf(starts, 2 * size);
    }
    starts[size] = letters.append(text, from, to).length();
    if (2 * size > keys.length) {
      grow();
    }
    return size - 1;
  }

  /** A short term is its own key, which is positive. A longer one's is a negative hash. */
  private static long key(String text, int from, int to) {
    long key = 1;
    if (to - from <= 3) {
      for (int i = from; i < to; i++) {
        key = key << Character.SIZE | text.charAt(i);
      }
      return key;
    }
    int bits = 0;
    for (int i = from; i < to; i++) {
      bits |= text.charAt(i);
      key = key << 7 | text.charAt(i);
    }
    if (to - from <= 8 && bits < 1 << 7) {
      return key | 1L << 62;
    }
    for (int i = from; i < to; i++) {
      key = (key + text.charAt(i)) * MULTIPLIER;
      key ^= key >>> 29;
    }
    return key | Long.MIN_VALUE;
  }

  private int firstSlot(long key) {
    return (int) Math.unsignedMultiplyHigh(key * MULTIPLIER, keys.length);
  }

  private int slotOf(long key, String text, int from, int to) {
    int slot = firstSlot(key);
    while (keys[slot] != 0
        && !(keys[slot] == key && (key > 0 || is(numbers[slot], text, from, to)))) {
      slot = (slot + 1) & (keys.length - 1);
    }
    return slot;
  }

  private boolean is(int number, String text, int from, int to) {
    boolean same = starts[number + 1] - starts[number] == to - from;
    for (int i = from, own = starts[number]; same && i < to; i++) {
      same = letters.charAt(own++) == text.charAt(i);
    }
    return same;
  }

  private void grow() {
    long[] oldKeys = keys;
    int[] oldNumbers = numbers;
    keys = new long[Math.multiplyExact(2, keys.length)];
    numbers = new int[keys.length];
    for (int old = 0; old < oldKeys.length; old++) {
      if (oldKeys[old] != 0) {
        int slot = firstSlot(oldKeys[old]);
        while (keys[slot] != 0) {
          slot = (slot + 1) & (keys.length - 1);
        }
        keys[slot] = oldKeys[old];
        numbers[slot] = oldNumbers[old];
      }
    }
  }
}
