package io.sextant.internal.filter.mvp;

import java.util.Arrays;

/** Where to cut sorted distances. Cuts are the starts of the parts, and then the end. */
final class Cuts {
  private static final int MOST_ROUNDS = 8;

  /** Distances are cut off here, so that the squares of their sums stay finite. */
  private static final double HUGE = 1e140;

  private Cuts() {}

  /** Returns at most {@code parts} parts whose sizes differ by one at most. */
  static int[] even(int size, int parts) {
    int[] cuts = new int[Math.min(size, parts) + 1];
    Arrays.setAll(cuts, part -> (int) ((long) part * size / (cuts.length - 1)));
    return cuts;
  }

  /** Returns at most {@code parts} clusters, by k-means. Equal values are never parted. */
  static int[] clustered(double[] sorted, int parts) {
    double[] sums = new double[sorted.length + 1];
    for (int i = 0; i < sorted.length; i++) {
      sums[i + 1] = sums[i] + Math.min(sorted[i], HUGE);
    }
    int[] cuts = nearlyEven(sorted, parts);
    // Lloyd's steps stall on whole numbers, so each cut moves to its best place between its
    // neighbours.
    boolean moved = true;
    for (int round = 0; moved && round < MOST_ROUNDS; round++) {
      moved = false;
      for (int i = 1; i < cuts.length - 1; i++) {
        int best = bestCut(sorted, sums, cuts[i - 1], cuts[i + 1]);
        moved |= best != cuts[i];
        cuts[i] = best;
      }
    }
    return cuts;
  }

  /** Returns the cut that leaves the least variance in a range of values that are not all equal. */
  private static int bestCut(double[] sorted, double[] sums, int from, int to) {
    double mean = (sums[to] - sums[from]) / (to - from);
    int best = from;
    double most = -1;
    for (int cut = from + 1; cut < to; cut++) {
      if (sorted[cut] > sorted[cut - 1]) {
        double shortfall = mean * (cut - from) - (sums[cut] - sums[from]);
        double explained = shortfall * shortfall / ((double) (cut - from) * (to - cut));
        if (explained > most) {
          most = explained;
          best = cut;
        }
      }
    }
    return best;
  }

  /** Gives each part in turn about its share of what is left, in whole runs of equal values. */
  private static int[] nearlyEven(double[] sorted, int parts) {
    int[] cuts = new int[Math.min(sorted.length, parts) + 1];
    int made = 0;
    while (cuts[made] < sorted.length) {
      int start = cuts[made];
      int even = start + Math.ceilDiv(sorted.length - start, cuts.length - 1 - made);
      int before = firstAbove(sorted, Math.nextDown(sorted[even - 1]));
      int after = firstAbove(sorted, sorted[even - 1]);
      boolean endsEarly = after == sorted.length && even < after;
      cuts[++made] = before > start && (endsEarly || even - before < after - even) ? before : after;
    }
    return Arrays.copyOf(cuts, made + 1);
  }

  /** Returns the place of the first sorted value above {@code value}, or the end. */
  static int firstAbove(double[] sorted, double value) {
    int low = 0;
    for (int high = sorted.length; low < high; ) {
      int middle = (low + high) >>> 1;
      if (sorted[middle] > value) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
