package io.sextant.internal.metric.tree;

/**
 * Trees as texts, whose edit distances bound theirs. The bounds stay true where labels share a
 * letter, so that the letters of a text fit a byte.
 */
final class Traversals {
  /** Letters are taken from here up, where normalising a text changes none. */
  private static final char FIRST_LETTER = 0x4E00;

  private static final int LETTERS = 250;

  /** The labels seen first, which tend to be the common ones, have a letter each. */
  private static final int OWN_LETTERS = 32;

  private Traversals() {}

  /** Returns a letter for each node. An edit of the tree is at most one edit of this. */
  static String postorder(Tree tree) {
    char[] letters = new char[tree.size];
    for (int node = 0; node < letters.length; node++) {
      letters[node] = letter(tree.labels[node], LETTERS);
    }
    return new String(letters);
  }

  /**
   * Returns the Euler tour: a letter on entering each node, and another on leaving it. An edit of
   * the tree is at most two edits of this (Akutsu, 2006), and it also shows the tree's shape.
   */
  static String tour(Tree tree) {
    char[] letters = new char[2 * tree.size];
    int[] depths = new int[tree.size];
    for (int node = tree.size - 1; node >= 0; node--) {
      char entering = letter(tree.labels[node], LETTERS / 2);
      letters[2 * tree.first(node) + depths[node]] = entering;
      letters[2 * node + 1 + depths[node]] = (char) (entering + LETTERS / 2);
      for (int child = node - 1; child >= tree.first(node); child -= tree.spans[child]) {
        depths[child] = depths[node] + 1;
      }
    }
    return new String(letters);
  }

  private static char letter(int label, int letters) {
    int shared = OWN_LETTERS + label % (letters - OWN_LETTERS);
    return (char) (FIRST_LETTER + (label < OWN_LETTERS ? label : shared));
  }
}
