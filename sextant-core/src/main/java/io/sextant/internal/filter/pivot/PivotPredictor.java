package io.sextant.internal.filter.pivot;

import static io.sextant.internal.algebra.VectorSums.addTo;

import io.sextant.internal.cost.FilterCosts;
import io.sextant.internal.kernel.code.CellKernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Predicts a query's distances to the pivots that it has not measured, and so which of them will
 * rule out most rows. The distances are taken to be jointly Gaussian, as those of the table's rows
 * are, and each measured one conditions the others by one step of a Cholesky factorisation. A wrong
 * prediction costs calls, and never a hit.
 */
final class PivotPredictor {
  /** This share of a pivot's variance counts as noise, since the covariance is of a sample. */
  private static final float RIDGE = 0.005f;

  /** Over so many standard deviations, a chance rises from 0 to 1. */
  private static final float WIDTH = 5.6f;

  /** The survivors on which a pivot is judged. */
  private static final int SAMPLED = 64;

  // The best of many guesses tends to be too high, so each is scaled by how the latest ones came
  // true. Each counts for at most a few rows, and fades by a tenth with each later one.
  private static final double TRUSTED_ROWS = 6;
  private static final double MOST_ROWS_COUNTED = 4;
  private static final double FADING = 0.9;

  /** Further pivots add little to a prediction, and each costs more than the last. */
  private static final int MOST_CONDITIONS = 256;

  private final PivotTable<?> table;
  private final QueryRanges<?> ranges;
  private final PivotCovariance covariance;
  private final float[] means;
  private final float[] variances;
  private final List<float[]> factors = new ArrayList<>();
  private int conditions;

  private final float[] slopes;
  private final float[] offsets;
  private final float[] scores;
  private final byte[] line;
  private final float[] cells;
  private double expected;
  private double hoped;
  private double gained;

  PivotPredictor(PivotTable<?> table, QueryRanges<?> ranges) {
    this.table = table;
    this.ranges = ranges;
    covariance = table.covariance();
    int pivots = table.pivots.count();
    means = new float[pivots];
    variances = new float[pivots];
    slopes = new float[pivots];
    offsets = new float[pivots];
    scores = new float[pivots];
    line = new byte[pivots];
    cells = new float[pivots];
  }

  void start() {
    System.arraycopy(covariance.means, 0, means, 0, means.length);
    System.arraycopy(covariance.variances, 0, variances, 0, means.length);
    conditions = 0;
    hoped = 0;
    gained = 0;
  }

  /**
   * Returns the unmeasured pivot that is expected to put most survivors beyond {@code reach} cells,
   * or -1 if none is expected to put any there.
   */
  int best(Survivors survivors, double reach) {
    while (conditions < Math.min(ranges.toPivots.count(), MOST_CONDITIONS)) {
      condition(ranges.toPivots.pivot(conditions));
    }
    for (int pivot = 0; pivot < means.length; pivot++) {
      slopes[pivot] = 1 / (WIDTH * (float) Math.sqrt(Math.max(0, variances[pivot]) + noise(pivot)));
      offsets[pivot] = 0.5f - (float) reach * slopes[pivot];
    }
    Arrays.fill(scores, 0);
    int sampled = Math.min(survivors.size(), SAMPLED);
    for (int i = 0; i < sampled; i++) {
      int row = survivors.row((int) ((long) i * survivors.size() / sampled));
      table.byRow.read(table.rowStart(row), line, line.length);
      addChances();
    }
    int best = -1;
    for (int pivot = 0; pivot < scores.length; pivot++) {
      if (scores[pivot] > (best < 0 ? 0 : scores[best]) && !ranges.isMeasured(pivot)) {
        best = pivot;
      }
    }
    expected = best < 0 ? 0 : (double) scores[best] * survivors.size() / sampled;
    return best;
  }

  /**
   * Returns the gap, in cells, from which a row is beyond a {@code reach} in fine units. Where the
   * query's distances are whole numbers, declared or not, that lies between two.
   */
  double beyond(int reach) {
    double width = table.pivots.cells().width();
    double cellsApart = (double) reach / DistanceCells.FINE;
    for (int turn = 0; turn < ranges.toPivots.count(); turn++) {
      double distance = ranges.distance(ranges.toPivots.pivot(turn));
      if (width > 1 || distance != Math.rint(distance)) {
        return cellsApart + 1;
      }
    }
    return (Math.floor(cellsApart * width) + 0.7) / width;
  }

  /** Returns how many survivors the last {@link #best} pivot is expected to rule out. */
  double expected() {
    return expected * (gained + TRUSTED_ROWS) / (hoped + TRUSTED_ROWS);
  }

  /** Takes the number of survivors that it did rule out. */
  void learn(int removed) {
    double weight = Math.min(1, MOST_ROWS_COUNTED / expected);
    hoped = FADING * hoped + weight * expected;
    gained = FADING * gained + weight * removed;
  }

  /** Returns about how long choosing a pivot takes. */
  double nanos(Survivors survivors) {
    return FilterCosts.PIVOT_PREDICTED_CELL * Math.min(survivors.size(), SAMPLED) * means.length;
  }

  /** Adds each pivot's chance of ruling out the row in {@link #line}, in loops that vectorise. */
  private void addChances() {
    for (int pivot = 0; pivot < cells.length; pivot++) {
      cells[pivot] = CellKernels.value(line[pivot]);
    }
    for (int pivot = 0; pivot < cells.length; pivot++) {
      float along = Math.abs(cells[pivot] - means[pivot]) * slopes[pivot] + offsets[pivot];
      // This clamps to between 0 and 1. The quintic is close to the normal distribution function.
      float u = 0.5f * (Math.abs(along) - Math.abs(along - 1) + 1);
      scores[pivot] += u * u * u * (10 + u * (6 * u - 15));
    }
  }

  private float noise(int pivot) {
    return RIDGE * covariance.variances[pivot] + 0.01f;
  }

  private void condition(int pivot) {
    if (factors.size() == conditions) {
      factors.add(new float[means.length]);
    }
    float[] factor = factors.get(conditions);
    System.arraycopy(covariance.with(pivot), 0, factor, 0, factor.length);
    for (float[] earlier : factors.subList(0, conditions++)) {
      addTo(factor, earlier, -earlier[pivot]);
    }
    float scale = 1 / (float) Math.sqrt(Math.max(0, factor[pivot]) + noise(pivot));
    float surprise = (table.pivots.cells().cell(ranges.distance(pivot)) - means[pivot]) * scale;
    for (int other = 0; other < factor.length; other++) {
      factor[other] *= scale;
      means[other] += factor[other] * surprise;
      variances[other] -= factor[other] * factor[other];
    }
  }
}
