package io.sextant.internal.metric.tree;

import java.util.HashMap;
import java.util.Map;

/** Numbers for labels, from 0 in order of first sight. Any thread may read it once it is full. */
final class Labels {
  /** Letters are taken from here up, where normalising a text changes none. */
  private static final char FIRST_LETTER = 0x4E00;

  /** The labels seen first, which tend to be the common ones, have a letter each. */
  private static final int OWN_LETTERS = 32;

  private static final int SHARED_LETTERS = Integer.getInteger("letters", 220);

  /** About what the map takes for a short label. */
  private static final int BYTES_PER_LABEL = 100;

  private final Map<String, Integer> numbers = new HashMap<>();

  int add(String label) {
    return numbers.computeIfAbsent(label, _ -> numbers.size());
  }

  /** Returns a label's number, which for all labels never added is one that no other has. */
  int find(String label) {
    return numbers.getOrDefault(label, numbers.size());
  }

  long bytes() {
    return (long) numbers.size() * BYTES_PER_LABEL;
  }

  /**
   * Returns a tree's labels in order, as a text. An edit of the tree is at most one edit of the
   * text (Guha and others, 2002). That stays true where labels share a letter, so that all fit a
   * byte.
   */
  static String traversal(Tree tree) {
    char[] letters = new char[tree.size];
    for (int node = 0; node < letters.length; node++) {
      int label = tree.labels[node];
      int letter = label < OWN_LETTERS ? label : OWN_LETTERS + label % SHARED_LETTERS;
      letters[node] = (char) (FIRST_LETTER + letter);
    }
    return new String(letters);
  }
}
