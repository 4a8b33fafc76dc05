package io.sextant.internal.metric.sparse;

import java.util.Arrays;

/** Scratch space for the distinct shingles of one text, whose words are numbers. */
final class ShingleSet {
  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  private final int run;

  /** The text. It has at least one word. */
  int[] words = {};

  private int wordCount;

  /** Each distinct shingle's hash and its first word's place. */
  long[] hashes = {};

  private int[] starts = {};
  int size;

  /** A hash table with linear probing: a shingle's number plus 1, or 0 where it is empty. */
  private int[] slots = {};

  private int slotCount;

  /** For each shingle, the last call of {@link #sharedWith} that met it. */
  private long[] met = {};

  private long calls;

  ShingleSet(int run) {
    this.run = run;
  }

  /** Starts on a text of so many words, which the caller then puts in {@link #words}. */
  void resize(int count) {
    wordCount = count;
    if (words.length < count) {
      words = new int[count + count / 2];
    }
  }

  private int length() {
    return Math.min(run, wordCount);
  }

  /** Returns the hash of the shingle at {@code start}. Saved filters rest on it. */
  private long hash(int start) {
    long hash = 0;
    for (int i = start, end = start + length(); i < end; i++) {
      hash = (hash + words[i] + 1) * MULTIPLIER;
      hash ^= hash >>> 29;
    }
    return hash * MULTIPLIER;
  }

  /** Finds the distinct shingles of the words. */
  void collect() {
    slotCount = Math.multiplyExact(Integer.highestOneBit(wordCount), 8);
    if (slots.length < slotCount) {
      slots = new int[slotCount];
      hashes = new long[slotCount / 4];
      starts = new int[hashes.length];
      met = new long[hashes.length];
    }
    Arrays.fill(slots, 0, slotCount, 0);
    size = 0;
    for (int start = 0; start + length() <= wordCount; start++) {
      long hash = hash(start);
      int slot = slotOf(hash, this, start);
      if (slots[slot] == 0) {
        hashes[size] = hash;
        starts[size] = start;
        slots[slot] = ++size;
      }
    }
  }

  /**
   * Counts the collected shingles that are in {@code other}, which need not have been collected.
   */
  int sharedWith(ShingleSet other) {
    calls++;
    int shared = 0;
    for (int start = 0; start + other.length() <= other.wordCount; start++) {
      int shingle = slots[slotOf(other.hash(start), other, start)] - 1;
      if (shingle >= 0 && met[shingle] != calls) {
        met[shingle] = calls;
        shared++;
      }
    }
    return shared;
  }

  private int slotOf(long hash, ShingleSet text, int start) {
    int slot = (int) Math.unsignedMultiplyHigh(hash, slotCount);
    for (int shingle; (shingle = slots[slot] - 1) >= 0; slot = (slot + 1) & (slotCount - 1)) {
      int own = starts[shingle];
      if (hashes[shingle] == hash
          && Arrays.equals(words, own, own + length(), text.words, start, start + text.length())) {
        break;
      }
    }
    return slot;
  }
}
