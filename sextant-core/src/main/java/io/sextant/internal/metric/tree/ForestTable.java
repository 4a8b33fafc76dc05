package io.sextant.internal.metric.tree;

import static io.sextant.internal.metric.tree.Corridor.UNREACHED;

/**
 * Zhang and Shasha's programme (1989), within a {@link Corridor}. Subtrees that start outside it
 * are never compared, which makes like trees quick whatever their shape. It serves one thread.
 */
final class ForestTable {
  // Both are indexed by the count of nodes up to and with a node of each tree.
  private char[] forests = {};
  private char[] trees = {};

  /** Returns the distance if a best mapping lies in the corridor, and else a greater number. */
  int distance(Paths a, Paths b, Corridor corridor) {
    if (forests.length < corridor.cells) {
      forests = new char[corridor.cells];
      trees = new char[corridor.cells];
    }
    // From the right, so that the subtrees off a path are done before it.
    int rightmost = 0;
    for (int p = 0; p < a.count; p++) {
      int firstA = a.firsts[p];
      while (b.firsts[rightmost] > corridor.highs[firstA]) {
        rightmost++;
      }
      for (int q = rightmost; q < b.count && b.firsts[q] >= corridor.lows[firstA]; q++) {
        fill(a.tree, firstA, a.tops[firstA], b.tree, b.firsts[q], b.tops[b.firsts[q]], corridor);
      }
    }
    return trees[a.tree.size * corridor.stride + b.tree.size];
  }

  /** Measures each run of nodes from {@code firstA} against each from {@code firstB}. */
  private void fill(Tree a, int firstA, int topA, Tree b, int firstB, int topB, Corridor corridor) {
    int[] lows = corridor.lows;
    int[] highs = corridor.highs;
    int stride = corridor.stride;
    int filled = Math.min(topB + 1, highs[firstA]);
    for (int j = firstB; j <= filled; j++) {
      forests[firstA * stride + j] = (char) (j - firstB);
    }
    for (int i = firstA + 1; i <= topA + 1 && lows[i] <= topB + 1; i++) {
      int from = Math.max(firstB + 1, lows[i]);
      int to = Math.min(topB + 1, highs[i]);
      int row = i * stride;
      int cell = lows[i] > firstB ? UNREACHED : i - firstA;
      forests[row + from - 1] = (char) cell;
      int beforeA = i - a.spans[i - 1];
      for (int j = from; j <= to; j++) {
        int beforeB = j - b.spans[j - 1];
        int skipping = Math.min(j > filled ? UNREACHED : forests[row - stride + j], cell) + 1;
        if (beforeA == firstA && beforeB == firstB) {
          int diagonal = j > filled + 1 ? UNREACHED : forests[row - stride + j - 1];
          cell = Math.min(skipping, diagonal + Corridor.differ(a.labels[i - 1], b.labels[j - 1]));
          trees[row + j] = (char) cell;
        } else if (beforeB >= lows[beforeA] && beforeB <= highs[beforeA]) {
          cell = Math.min(skipping, forests[beforeA * stride + beforeB] + trees[row + j]);
        } else {
          cell = skipping;
        }
        forests[row + j] = (char) cell;
      }
      filled = to;
    }
  }
}
