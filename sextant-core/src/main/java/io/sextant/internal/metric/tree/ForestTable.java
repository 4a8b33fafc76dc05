package io.sextant.internal.metric.tree;

import static io.sextant.internal.metric.tree.MappingBand.UNREACHED;

/**
 * Zhang and Shasha's dynamic program (1989), within a {@link MappingBand}. Subtrees that start
 * outside it are never compared, which makes similar trees quick whatever their shape. It is not
 * thread-safe.
 */
final class ForestTable {
  // Both are indexed by the count of nodes up to and including a node of each tree.
  private char[] forests = {};
  private char[] trees = {};

  /** Returns the distance if a best mapping lies in the band, and else a greater number. */
  int distance(LeftPaths a, LeftPaths b, MappingBand band) {
    if (forests.length < band.cells) {
      forests = new char[band.cells];
      trees = new char[band.cells];
    }
    // From the right, so that the subtrees off a path are done before it.
    int rightmost = 0;
    for (int p = 0; p < a.count; p++) {
      int firstA = a.firsts[p];
      while (b.firsts[rightmost] > band.highs[firstA]) {
        rightmost++;
      }
      for (int q = rightmost; q < b.count && b.firsts[q] >= band.lows[firstA]; q++) {
        fill(a.tree, firstA, a.tops[firstA], b.tree, b.firsts[q], b.tops[b.firsts[q]], band);
      }
    }
    return trees[a.tree.size * band.stride + b.tree.size];
  }

  /** Measures each run of nodes from {@code firstA} against each from {@code firstB}. */
  private void fill(Tree a, int firstA, int topA, Tree b, int firstB, int topB, MappingBand band) {
    int[] lows = band.lows;
    int[] highs = band.highs;
    int stride = band.stride;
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
          cell =
              Math.min(skipping, diagonal + MappingBand.differ(a.labels[i - 1], b.labels[j - 1]));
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
