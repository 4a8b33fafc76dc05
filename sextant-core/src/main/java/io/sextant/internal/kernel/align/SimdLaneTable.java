package io.sextant.internal.kernel.align;

import static io.sextant.internal.kernel.align.SimdLaneColumn.LANES;
import static io.sextant.internal.kernel.align.SimdLaneColumn.all;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;

/**
 * Fills the table column by column, and only where it follows a live cell: one whose value, with
 * the difference between the {@linkplain StepCosts#weight weights} that remain, is within the limit
 * in some lane.
 */
final class SimdLaneTable implements LaneTable {
  private static final float UNREACHED = Float.POSITIVE_INFINITY;

  /** Within these sizes, squares and their sums neither overflow nor lose their digits. */
  private static final double LARGEST = 1e15;

  private static final double SMALLEST = 1e-12;

  /** Dead cells are dropped once in so many columns, since each check mispredicts a branch. */
  private static final int TRIM_EVERY = 4;

  private static final int GROWTH = 4;

  private final StepCosts costs;
  private final int axes;
  private final SimdLaneColumn column;
  private final int[] lengths = new int[LANES];

  // The weights that remain after each point, laid out as the column's query and series are.
  private float[] queryRests = {};
  private float[] seriesRests = {};

  private int queryLength;
  private double largestInQuery;

  // The positions outside which every cell is unreached.
  private int low;
  private int high;

  SimdLaneTable(StepCosts costs, int axes) {
    this.costs = costs;
    this.axes = axes;
    column = new SimdLaneColumn(costs, axes);
  }

  @Override
  public int lanes() {
    return LANES;
  }

  @Override
  public void bind(double[] query) {
    queryLength = query.length / axes;
    if (queryRests.length < queryLength + 2) {
      queryRests = new float[queryLength + 2];
      column.query = new float[queryRests.length * axes];
      column.cells = new float[queryRests.length * LANES];
      Arrays.fill(column.cells, UNREACHED);
      low = high = 0;
    }
    largestInQuery = 0;
    for (int i = 0; i < query.length; i++) {
      column.query[2 * axes + i] = (float) query[i];
      largestInQuery = Math.max(largestInQuery, Math.abs(query[i]));
    }
    double rest = 0;
    for (int point = queryLength; point > 0; point--) {
      queryRests[point + 1] = (float) rest;
      rest += costs.weight(query[point - 1]);
    }
    queryRests[1] = (float) rest;
  }

  @Override
  public void load(int lane, double[] values, int count) {
    int length = count / axes;
    lengths[lane] = length;
    if (seriesRests.length < (length + 1) * LANES) {
      seriesRests = Arrays.copyOf(seriesRests, (length + 1) * LANES);
      column.series = Arrays.copyOf(column.series, seriesRests.length * axes);
    }
    float[] series = column.series;
    for (int i = 0; i < count; i++) {
      series[(axes + i) * LANES + lane] = (float) values[i];
    }
    double rest = 0;
    for (int point = length; point > 0; point--) {
      seriesRests[point * LANES + lane] = (float) rest;
      rest += costs.weight(values[point - 1]);
    }
    seriesRests[lane] = (float) rest;
  }

  @Override
  public int mayBeWithin(int loaded, double limit, int ahead, int behind) {
    // No number of a series that is within the limit, and no parameter, is larger than this.
    double size =
        largestInQuery + limit + Math.abs(costs.gap()) + costs.penalty() + costs.stiffness();
    if (!(size < LARGEST)) {
      return (1 << loaded) - 1;
    }
    int longest = padLanes(loaded);
    // A step reads a few numbers and rounds a few times, each by 2^-24 of at most twice the size.
    double reach = limit + (size + SMALLEST) * (queryLength + longest + axes) * 0x1p-20;
    float cutoff = (float) (costs.squared() ? reach * reach : reach);
    start();
    int within = endingWithin(0, loaded, cutoff);
    int shortest = Arrays.stream(lengths, 0, loaded).min().orElse(0);
    for (int at = 1; at <= longest && advance(at, cutoff, ahead, behind); at++) {
      within |= at < shortest ? 0 : endingWithin(at, loaded, cutoff);
    }
    return within;
  }

  /** Makes each lane dead after its last point, and returns the longest lane's length. */
  private int padLanes(int loaded) {
    int longest = 0;
    for (int lane = 0; lane < loaded; lane++) {
      longest = Math.max(longest, lengths[lane]);
    }
    for (int lane = 0; lane < LANES; lane++) {
      for (int point = lane < loaded ? lengths[lane] + 1 : 0; point <= longest; point++) {
        seriesRests[point * LANES + lane] = UNREACHED;
      }
    }
    return longest;
  }

  private void start() {
    Arrays.fill(column.cells, low * LANES, (high + 1) * LANES, UNREACHED);
    low = 1;
    high = costs.mayStartWithSkip() ? queryLength + 1 : 1;
    float skipped = 0;
    for (int i = low; i <= high; i++) {
      skipped += i == low ? 0 : Math.abs(column.query[i] - (float) costs.gap());
      set(i, skipped);
    }
  }

  /** Fills the column for each lane's point {@code at}, and returns false if it is dead. */
  private boolean advance(int at, float cutoff, int ahead, int behind) {
    int from = Math.max(Math.max(low, costs.mayStartWithSkip() ? 1 : 2), at + 1 - behind);
    int end = Math.min(queryLength, at + ahead) + 1;
    high = Math.min(high + 1, end);
    if (from > high) {
      return false;
    }
    column.fill(at, from, high, from - 1, 0);
    set(from - 1, UNREACHED);
    low = from;
    while (high < end && isLive(high, at, cutoff)) {
      int further = Math.min(high + GROWTH, end);
      column.fill(at, high + 1, further, 0, high);
      high = further;
    }
    if (at % TRIM_EVERY == 0) {
      for (; low <= high && !isLive(low, at, cutoff); low++) {
        set(low, UNREACHED);
      }
      // One dead cell stays, so that the next column seldom has to grow.
      for (; low < high && !isLive(high - 1, at, cutoff) && !isLive(high, at, cutoff); high--) {
        set(high, UNREACHED);
      }
    }
    return low <= high;
  }

  private boolean isLive(int position, int at, float cutoff) {
    FloatVector rest = SimdLaneColumn.load(seriesRests, at).sub(all(queryRests[position])).abs();
    FloatVector least = SimdLaneColumn.load(column.cells, position).add(rest);
    return least.compare(VectorOperators.LE, all(cutoff)).anyTrue();
  }

  private void set(int position, float value) {
    all(value).intoArray(column.cells, position * LANES);
  }

  private int endingWithin(int at, int loaded, float cutoff) {
    int within = 0;
    for (int lane = 0; lane < loaded; lane++) {
      boolean near = column.cells[(queryLength + 1) * LANES + lane] <= cutoff;
      within |= lengths[lane] == at && near ? 1 << lane : 0;
    }
    return within;
  }
}
