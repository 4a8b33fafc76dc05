package io.sextant.internal.metric.tree;

/**
 * Zhang and Shasha's programme (1989), within a band. It serves one thread.
 *
 * <p>A mapping of few edits keeps the nodes in order, so it pairs only nodes whose numbers are
 * close, and only subtrees whose first nodes are (Touzet, 2005). All else is left out, which makes
 * like trees quick whatever their shape.
 */
final class ForestTable {
  private static final char UNREACHED = 3 * Brackets.MOST_NODES;

  // Both are indexed by the count of nodes up to and with a node of each tree. Rows overlap where
  // they lie outside the band.
  private char[] forests = {};
  private char[] trees = {};
  private int stride;

  // The band: how far a node's number in the second tree may be above its partner's.
  private int least;
  private int most;

  /**
   * Returns the distance if it is at most {@code edits}, and else a greater number. The sizes
   * differ by at most that.
   */
  int distance(Paths a, Paths b, int edits) {
    int surplus = b.tree.size - a.tree.size;
    int spare = (edits - Math.abs(surplus)) / 2;
    least = Math.min(0, surplus) - spare;
    most = Math.max(0, surplus) + spare;
    stride = Math.min(b.tree.size, most - least) + 2;
    int last = a.tree.size * stride + b.tree.size;
    if (forests.length <= last + 1) {
      forests = new char[last + 2];
      trees = new char[last + 2];
    }
    // From the right, so that the subtrees off a path are done before it.
    for (int p = 0; p < a.count; p++) {
      int firstA = a.firsts[p];
      for (int q = 0; q < b.count && b.firsts[q] - firstA >= least; q++) {
        if (b.firsts[q] - firstA <= most) {
          fill(a.tree, firstA, a.tops[firstA], b.tree, b.firsts[q], b.tops[b.firsts[q]]);
        }
      }
    }
    return trees[last];
  }

  /** Measures each run of nodes from {@code firstA} against each from {@code firstB}. */
  private void fill(Tree a, int firstA, int topA, Tree b, int firstB, int topB) {
    int edge = Math.min(topB + 1, firstA + most);
    for (int j = firstB; j <= edge; j++) {
      forests[firstA * stride + j] = (char) (j - firstB);
    }
    forests[firstA * stride + edge + 1] = UNREACHED;
    for (int i = firstA + 1; i <= Math.min(topA + 1, topB + 1 - least); i++) {
      int from = Math.max(firstB + 1, i + least);
      int to = Math.min(topB + 1, i + most);
      int row = i * stride;
      int cell = from - 1 - i < least ? UNREACHED : i - firstA;
      forests[row + from - 1] = (char) cell;
      int beforeA = i - a.spans[i - 1];
      for (int j = from; j <= to; j++) {
        int beforeB = j - b.spans[j - 1];
        int skipping = Math.min(forests[row - stride + j], cell) + 1;
        if (beforeA == firstA && beforeB == firstB) {
          int renaming = a.labels[i - 1] == b.labels[j - 1] ? 0 : 1;
          cell = Math.min(skipping, forests[row - stride + j - 1] + renaming);
          trees[row + j] = (char) cell;
        } else if (beforeB - beforeA >= least && beforeB - beforeA <= most) {
          cell = Math.min(skipping, forests[beforeA * stride + beforeB] + trees[row + j]);
        } else {
          cell = skipping;
        }
        forests[row + j] = (char) cell;
      }
      forests[row + to + 1] = UNREACHED;
    }
  }
}
