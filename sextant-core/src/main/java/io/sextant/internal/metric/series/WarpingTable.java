package io.sextant.internal.metric.series;

import static io.sextant.internal.kernel.align.SeriesKernels.SPARE;

import io.sextant.internal.kernel.align.Diagonal;
import io.sextant.internal.kernel.align.SeriesKernels;
import io.sextant.internal.kernel.align.StepCosts;

/**
 * The table from one query to one series after another, filled along its anti-diagonals, whose
 * cells do not depend on each other and so fill vector lanes.
 *
 * <p>Cell (i, j) is the cost of aligning the first i points of the query with the first j of the
 * other series. It is <i>live</i> if its value plus a lower bound on the rest is within the limit.
 * That bound is the difference between the {@linkplain StepCosts#weight weights} that remain. Only
 * cells that follow live ones are computed. Every cell on a best path within the limit is live, so
 * the result has the same bits as the full table's.
 */
final class WarpingTable {
  private static final double UNREACHED = Double.POSITIVE_INFINITY;

  private final Alignment alignment;
  private final StepCosts costs;
  private final int axes;
  private final SeriesKernels kernels;

  // The query's point i, from 1, lies at i + 1, and the other series' point j at length - j.
  private final Diagonal diagonal = new Diagonal();

  // The weights that remain after each point, laid out as the points are.
  private double[] queryRests = {};
  private double[] reversedRests = {};

  private int queryLength;
  private double queryWeight;

  WarpingTable(Alignment alignment, SeriesKernels kernels) {
    this.alignment = alignment;
    this.kernels = kernels;
    costs = alignment.costs();
    axes = alignment.axes();
  }

  void bind(double[] values) {
    queryLength = values.length / axes;
    if (queryRests.length < queryLength + 3 + SPARE) {
      queryRests = new double[queryLength + 3 + SPARE];
      diagonal.a = new double[axes][queryRests.length];
      diagonal.before = new double[queryRests.length];
      diagonal.last = new double[queryRests.length];
      diagonal.next = new double[queryRests.length];
    }
    Series.splitAxes(values, queryLength, diagonal.a, 2, 1);
    queryWeight = 0;
    queryRests[queryLength + 1] = 0;
    for (int at = queryLength + 1; at > 1; at--) {
      double weight = costs.weight(diagonal.a[0][at]);
      queryRests[at - 1] = queryRests[at] + weight;
      queryWeight += Math.abs(weight);
    }
  }

  /** Returns the distance to the first {@code length} points, or any value above the limit. */
  double distance(double[] values, int length, double limit) {
    if (reversedRests.length < length + 2 + SPARE) {
      reversedRests = new double[length + 2 + SPARE];
      diagonal.b = new double[axes][reversedRests.length];
    }
    Series.splitAxes(values, length, diagonal.b, length - 1, -1);
    double[] reversed = diagonal.b[0];
    reversed[length] = 0;
    double weights = queryWeight;
    double rest = 0;
    for (int at = 0; at < length; at++) {
      double weight = costs.weight(reversed[at]);
      rest += weight;
      reversedRests[at + 1] = rest;
      weights += Math.abs(weight);
    }
    double most =
        Math.min(costs.squared() ? limit * limit + Double.MIN_NORMAL : limit, straightPath(length));
    // No sum that matters exceeds the weights and that cost, so each rounding is below 2^-53 of
    // those. A path and the two rests take under eight roundings for each point.
    double cost = sweep(length, most + (weights + most) * (queryLength + length + 2.0) * 0x1p-50);
    return costs.squared() ? Math.sqrt(cost) : cost;
  }

  /** Returns the cost of pairing the points in order, which no best path exceeds. */
  private double straightPath(int length) {
    double[][] a = diagonal.a;
    double[][] b = diagonal.b;
    int paired = Math.min(queryLength, length);
    double cost = 0;
    for (int i = 1; i <= paired; i++) {
      cost = costs.extend(cost, costs.pair(a, i + 1, b, length - i, 0));
    }
    for (int i = paired + 1; i <= queryLength; i++) {
      cost = costs.extend(cost, costs.skip(a, i + 1, i, b, 0));
    }
    for (int at = length - paired - 1; at >= 0; at--) {
      cost = costs.extend(cost, costs.skip(b, at, at + 1, a, queryLength + 1));
    }
    return cost;
  }

  private double sweep(int length, double cutoff) {
    Diagonal d = diagonal;
    d.before[0] = d.before[1] = d.last[0] = d.last[2] = UNREACHED;
    d.last[1] = 0;
    d.number = 1;
    d.shift = length - 2;
    int border = costs.mayStartWithSkip() ? 0 : 1;
    int ahead = alignment.lead(queryLength, length);
    int behind = alignment.lead(length, queryLength);
    // The positions of the cells that follow live ones, on the next diagonal and the one after.
    int from = 1;
    int to = 2;
    int laterFrom = 2;
    int laterTo = 2;
    for (; d.number <= queryLength + length; d.advance()) {
      int firstRow = Math.max(Math.max(border, d.number - length), (d.number - behind + 1) >> 1);
      int lastRow = Math.min(Math.min(queryLength, d.number - border), (d.number + ahead) >> 1);
      int low = Math.max(from, firstRow + 1);
      int high = Math.min(to, lastRow + 1);
      // A diagonal may be just empty, at the corner or in a narrow window, and be passed by a pair.
      if (low > high + 1) {
        return UNREACHED;
      }
      kernels.fill(costs, d, low, high);
      double[] next = d.next;
      next[low - 1] = next[high + 1] = UNREACHED;
      while (low <= high && next[low] + leastRest(low, d.shift) > cutoff) {
        low++;
      }
      while (low < high && next[high] + leastRest(high, d.shift) > cutoff) {
        high--;
      }
      boolean live = low <= high;
      from = live ? Math.min(laterFrom, low) : laterFrom;
      to = live ? Math.max(laterTo, high + 1) : laterTo;
      laterFrom = live ? low + 1 : Integer.MAX_VALUE;
      laterTo = live ? high + 1 : 0;
    }
    return d.last[queryLength + 1];
  }

  private double leastRest(int at, int shift) {
    return Math.abs(queryRests[at] - reversedRests[at + shift]);
  }
}
