package io.sextant.internal.metric.tree;

import static io.sextant.internal.kernel.align.ForestKernels.FAR;

import io.sextant.internal.kernel.align.ForestKernels;
import java.util.Arrays;

/**
 * The dynamic program of {@link ForestTable} in vector lanes, for one query and trees of modest
 * size.
 *
 * <p>A node of the query lies in the forests of only a few paths, those above it. Each has a lane
 * while it lasts, so one sweep over the query's nodes serves all its paths.
 */
final class ForestLanes {
  /** Keeps a table within a few megabytes. */
  static final int MOST_NODES = 400;

  private final ForestKernels kernels;
  private final int lanes;
  private final Tree query;
  private final ForestKernels.ForestColumns columns;

  /** For each column, the lane of the path that its node is on. */
  private final int[] ownLanes;

  /** The row of an empty forest: for each column and lane, the size of the query's forest. */
  private final short[] sizes;

  private final boolean fits;

  private short[] cells = {};
  private short[] matches = {};

  ForestLanes(ForestKernels kernels, LeftPaths paths) {
    this.kernels = kernels;
    lanes = kernels.lanes();
    query = paths.tree;
    ownLanes = new int[query.size + 1];
    sizes = new short[ownLanes.length * lanes];
    columns = new ForestKernels.ForestColumns(new int[ownLanes.length], new short[sizes.length]);
    fits = assignLanes(paths);
  }

  /** Returns whether there are enough lanes for the query. */
  boolean fits() {
    return fits;
  }

  private boolean assignLanes(LeftPaths paths) {
    Arrays.fill(columns.steps(), (short) 1);
    long taken = 0;
    long ended = 0;
    for (int node = 0; node < query.size; node++) {
      int first = query.first(node);
      // A path that has just ended keeps its lane, since its last column is the next one's first.
      int lane = first == node ? Long.numberOfTrailingZeros(~taken) : ownLanes[first + 1];
      if (lane == lanes) {
        return false;
      } else if (first == node) {
        columns.steps()[node * lanes + lane] = FAR;
        sizes[node * lanes + lane] = 0;
      }
      taken = (taken | 1L << lane) & ~ended;
      ended = paths.tops[first] == node ? 1L << lane : 0;
      ownLanes[node + 1] = lane;
      columns.befores()[node + 1] = first;
      for (int at = node * lanes; at < (node + 1) * lanes; at++) {
        sizes[at + lanes] = (short) (sizes[at] + 1);
      }
    }
    return true;
  }

  /** As {@link ForestTable#distance}, with the query as the second tree. */
  int distance(LeftPaths other, MappingBand band) {
    Tree tree = other.tree;
    int width = ownLanes.length;
    if (matches.length < (tree.size + 1) * width) {
      matches = new short[Math.min(MOST_NODES + 1, 2 * tree.size) * width];
      cells = new short[matches.length * lanes];
    }
    int[] lows = band.lows;
    int[] highs = band.highs;
    for (int p = 0; p < other.count; p++) {
      int first = other.firsts[p];
      int start = lows[first] * lanes;
      System.arraycopy(
          sizes, start, cells, first * width * lanes + start, (highs[first] + 1) * lanes - start);
      for (int i = first + 1; i <= other.tops[first] + 1; i++) {
        int above = (i - 1) * width;
        for (int at = (above + highs[i - 1] + 1) * lanes;
            at < (above + highs[i] + 1) * lanes;
            at++) {
          cells[at] = FAR;
        }
        int before = tree.first(i - 1);
        if (before == first) {
          match(i, tree.labels[i - 1], before, band);
        }
        kernels.fillRow(cells, matches, columns, i, before, lows[i], highs[i], i - first);
      }
    }
    return cells[(tree.size * width + query.size) * lanes + ownLanes[query.size]];
  }

  /** Works out what mapping a row's node to each of the query's costs, from the row above. */
  private void match(int row, int label, int before, MappingBand band) {
    int width = ownLanes.length;
    int[] befores = columns.befores();
    int least = band.lows[before];
    int most = band.highs[before];
    int from = Math.max(band.lows[row], band.lows[row - 1] + 1);
    matches[row * width + band.lows[row]] = FAR;
    for (int j = from; j <= band.highs[row]; j++) {
      int children = cells[((row - 1) * width + j - 1) * lanes + ownLanes[j]];
      int outside = ((befores[j] - least) | (most - befores[j])) >> 31;
      int cost = children + MappingBand.differ(label, query.labels[j - 1]) + (outside & FAR);
      matches[row * width + j] = (short) Math.min(cost, FAR);
    }
  }
}
