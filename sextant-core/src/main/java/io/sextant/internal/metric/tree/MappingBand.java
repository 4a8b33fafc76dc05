package io.sextant.internal.metric.tree;

/**
 * The band of the table in which a mapping with few edits must lie. It is not thread-safe.
 *
 * <p>A mapping keeps the nodes in order, so it also aligns the trees' labels as two strings, at no
 * greater cost. It can therefore map the first i nodes of one tree into the first j of the other
 * only if the string edit distances before and after that point add up to few enough.
 */
final class MappingBand {
  /** Above every distance, and still a char when every node's edit is added. */
  static final char UNREACHED = 3 * BracketParser.MOST_NODES;

  // For each i, the least and the greatest such j. Neither falls as i rises.
  int[] lows = {};
  int[] highs = {};

  /** A table's cell (i, j) lies at i * stride + j. Rows overlap only outside the band. */
  int stride;

  /** The length of such a table. */
  int cells;

  // The band that the sizes alone allow: how far j may be above i.
  private int least;
  private int most;

  private char[] before = {};
  private int[] after = {};

  /** Finds the band, and returns false if there is none. The sizes differ by at most the edits. */
  boolean find(Tree a, Tree b, int edits) {
    int surplus = b.size - a.size;
    int spare = (edits - Math.abs(surplus)) / 2;
    least = Math.min(0, surplus) - spare;
    most = Math.max(0, surplus) + spare;
    stride = Math.min(b.size, most - least) + 2;
    cells = a.size * stride + b.size + 2;
    if (before.length < cells) {
      before = new char[cells];
    }
    if (after.length < Math.max(a.size, b.size) + 2) {
      after = new int[Math.max(a.size, b.size) + 2];
      lows = new int[after.length];
      highs = new int[after.length];
    }
    alignForwards(a, b);
    if (before[a.size * stride + b.size] > edits) {
      return false;
    }
    alignBackwards(a, b, edits);
    return true;
  }

  private void alignForwards(Tree a, Tree b) {
    for (int j = 0; j <= Math.min(b.size, most) + 1; j++) {
      before[j] = j > most ? UNREACHED : (char) j;
    }
    for (int i = 1; i <= a.size; i++) {
      int from = Math.max(1, i + least);
      int to = Math.min(b.size, i + most);
      int row = i * stride;
      int label = a.labels[i - 1];
      int cell = i + least > 0 ? UNREACHED : i;
      int diagonal = before[row - stride + from - 1];
      before[row + from - 1] = (char) cell;
      for (int j = from; j <= to; j++) {
        int above = before[row - stride + j];
        cell = Math.min(cell + 1, Math.min(above + 1, diagonal + differ(label, b.labels[j - 1])));
        before[row + j] = (char) cell;
        diagonal = above;
      }
      before[row + to + 1] = UNREACHED;
    }
  }

  /** Fills only what leads to the band's row below, since no other path is short enough. */
  private void alignBackwards(Tree a, Tree b, int edits) {
    int low = b.size + 1;
    int high = b.size;
    for (int i = a.size; i >= 0; i--) {
      int cell = UNREACHED;
      int diagonal = UNREACHED;
      int start = Math.max(0, i + least);
      lows[i] = -1;
      for (int j = Math.min(high, i + most + 1); j >= start; j--) {
        int below = j < low ? UNREACHED : after[j];
        int renaming = i < a.size && j < b.size ? differ(a.labels[i], b.labels[j]) : 0;
        cell = Math.min(cell + 1, Math.min(below + 1, diagonal + renaming));
        cell = i == a.size && j == b.size ? 0 : cell;
        after[j] = cell;
        diagonal = below;
        if (cell + before[i * stride + j] <= edits) {
          highs[i] = lows[i] < 0 ? j : highs[i];
          lows[i] = j;
        } else if (j < low - 1) {
          break;
        }
      }
      low = lows[i];
      high = highs[i];
    }
  }

  /** Returns 1 if two labels differ and else 0, without a branch. */
  static int differ(int label, int other) {
    return -(label ^ other) >>> 31;
  }
}
