package io.sextant.internal.storage;

import io.sextant.internal.run.Workers;
import java.util.List;

/**
 * Distinct words, numbered from 0 and looked up where they lie.
 *
 * @param words the UTF-16 units of each
 * @param slots a hash table with linear probing: a word's number plus 1, or 0 where it is empty
 */
public record Vocabulary(Sequences words, Numbers slots) {
  /** The number of a word that is not there. */
  public static final int ABSENT = -1;

  /** Numbers the words in the order of the list. */
  public static Vocabulary of(List<String> words, Workers workers) {
    int[] slots = new int[Math.toIntExact(slotCount(words.size()))];
    for (int number = 0; number < words.size(); number++) {
      String word = words.get(number);
      int slot = (int) firstSlot(word, 0, word.length(), slots.length);
      while (slots[slot] != 0) {
        slot = (slot + 1) % slots.length;
      }
      slots[slot] = number + 1;
    }
    return new Vocabulary(units(words, workers), Numbers.of(slots, words.size(), workers));
  }

  private static Sequences units(List<String> words, Workers workers) {
    int[] lengths = new int[words.size()];
    long total = 0;
    int bits = 0;
    for (int number = 0; number < lengths.length; number++) {
      String word = words.get(number);
      lengths[number] = word.length();
      total += word.length();
      for (int i = 0; i < word.length(); i++) {
        bits |= word.charAt(i);
      }
    }
    Numbers.Writer units = new Numbers.Writer(total, bits);
    for (String word : words) {
      for (int i = 0; i < word.length(); i++) {
        units.add(word.charAt(i));
      }
    }
    return Sequences.of(lengths, units.finish(), workers);
  }

  private static long slotCount(int words) {
    return 2L * words + 1;
  }

  /** Saved tables rest on this hash. Collisions of {@link String#hashCode} are too common. */
  private static long firstSlot(String text, int from, int to, long slotCount) {
    long hash = 0;
    for (int i = from; i < to; i++) {
      hash = (hash + text.charAt(i) + 1) * 0x9E3779B97F4A7C15L;
      hash ^= hash >>> 29;
    }
    return Math.unsignedMultiplyHigh(hash, slotCount);
  }

  public int size() {
    return words.size();
  }

  /** Returns a word's number, or {@link #ABSENT}. */
  public int find(String word) {
    return find(word, 0, word.length());
  }

  /** As {@link #find(String)}, for the characters from {@code from} up to {@code to}. */
  public int find(String text, int from, int to) {
    long count = slotCount(size());
    long slot = firstSlot(text, from, to, count);
    for (long probes = 0; probes < count; probes++, slot = slot + 1 == count ? 0 : slot + 1) {
      int number = (int) slots.get(slot) - 1;
      if (number == ABSENT || is(number, text, from, to)) {
        return number;
      }
    }
    return ABSENT;
  }

  private boolean is(int number, String text, int from, int to) {
    boolean same = words.length(number) == to - from;
    long start = words.start(number);
    for (int i = 0; same && i < to - from; i++) {
      same = words.values().get(start + i) == text.charAt(from + i);
    }
    return same;
  }

  public long bytes() {
    return words.bytes() + slots.bytes();
  }

  public void save(Saver out) {
    out.writeSequences(words);
    out.writeNumbers(slots);
  }

  public static Vocabulary open(Loader in) {
    return new Vocabulary(in.readSequences(), in.readNumbers());
  }
}
