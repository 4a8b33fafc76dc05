package io.sextant.internal.filter.pivot;

import static io.sextant.internal.filter.pivot.DistanceCells.FINE;
import static io.sextant.internal.filter.pivot.DistanceCells.LAST;
import static io.sextant.internal.kernel.code.CellKernels.PIVOT_PADDING;

import io.sextant.internal.filter.PivotDistances;
import io.sextant.internal.filter.PivotRows;
import io.sextant.internal.kernel.code.CellKernels;
import java.util.Arrays;

/**
 * The range that holds a query's distance to each pivot. A pivot is measured only when asked for.
 */
final class QueryRanges<T> {
  private static final CellKernels KERNELS = CellKernels.select();

  private final PivotTable<T> table;
  private final DistanceCells cells;
  final PivotDistances<T> toPivots;

  // For each pivot, the range of cell starts, in fine units, that can hold the query's distance.
  private final short[] lows;
  private final short[] highs;

  private final byte[] line;

  final NearestRows nearestRows = new NearestRows();

  /** Nothing is known of the pivots from here on. */
  private int known;

  QueryRanges(PivotTable<T> table) {
    this.table = table;
    cells = table.pivots.cells();
    toPivots = new PivotDistances<>(table.pivots.objects(), table.pivotRows);
    line = new byte[table.pivots.count()];
    lows = new short[Math.ceilDiv(line.length, PIVOT_PADDING) * PIVOT_PADDING];
    highs = new short[lows.length];
  }

  void start(T query) {
    toPivots.start(query);
    Arrays.fill(lows, (short) 0);
    Arrays.fill(highs, (short) (LAST * FINE));
    nearestRows.clear();
    known = 0;
    for (int pivot = 0; pivot < line.length; pivot++) {
      if (toPivots.isFree(pivot)) {
        distance(pivot);
      }
    }
  }

  boolean isMeasured(int pivot) {
    return toPivots.has(pivot);
  }

  /** Returns the distance to a pivot, measuring it the first time. */
  double distance(int pivot) {
    boolean isNew = !isMeasured(pivot);
    double distance = toPivots.get(pivot);
    if (isNew) {
      lows[pivot] = cells.lowestStart(distance);
      highs[pivot] = cells.highestStart(distance);
      known = Math.max(known, pivot + 1);
      if (table.pivotRows.rowOf(pivot) != PivotRows.NONE) {
        nearestRows.offer(table.pivotRows.rowOf(pivot), distance);
      }
    }
    return distance;
  }

  /**
   * Learns from a row whose distance is known: the query's distance to each pivot differs from the
   * row's by no more than that. So each row near the query narrows all ranges, with no call.
   */
  void narrowBy(int row, double distance) {
    int spread = cells.spread(distance);
    table.byRow.read(table.rowStart(row), line, line.length);
    for (int pivot = 0; pivot < line.length; pivot++) {
      int start = CellKernels.value(line[pivot]) * FINE;
      lows[pivot] = (short) Math.max(lows[pivot], start - spread);
      highs[pivot] = (short) Math.min(highs[pivot], start + spread);
    }
    known = line.length;
  }

  boolean coversAllPivots() {
    return known == line.length;
  }

  /** Returns whether the path through some measured pivot proves a row within {@code cutoff}. */
  boolean isWithin(int row, double cutoff) {
    // No such path is shorter than the distance to the nearest object.
    for (int turn = 0; turn < toPivots.count() && nearestRows.nearest() <= cutoff; turn++) {
      int pivot = toPivots.pivot(turn);
      double distance = toPivots.get(pivot);
      if (distance <= cutoff && cells.upperBound(distance, table.cell(row, pivot)) <= cutoff) {
        return true;
      }
    }
    return false;
  }

  int lowCell(int pivot) {
    return lows[pivot] / FINE;
  }

  int highCell(int pivot) {
    return Math.ceilDiv(highs[pivot], FINE);
  }

  /** Returns the gap, in fine units, that one pivot puts between the query and a cell. */
  int gapToCell(int cell, int pivot) {
    int start = cell * FINE;
    return Math.max(lows[pivot] - start, start - highs[pivot]);
  }

  /**
   * Returns the widest gap, in fine units, that any pivot puts between the query and a row, or some
   * gap above {@code limit}. The first pivots often settle that, and the rest are then not read.
   */
  int gap(int row, int limit) {
    long at = table.rowStart(row);
    int gap = KERNELS.fineGap(table.byRow, at, Math.min(known, PIVOT_PADDING), lows, highs);
    return gap > limit || known <= PIVOT_PADDING
        ? gap
        : KERNELS.fineGap(table.byRow, at, known, lows, highs);
  }
}
