package io.sextant.internal.filter.pivot;

import static io.sextant.internal.filter.pivot.DistanceCells.FINE;
import static io.sextant.internal.kernel.code.CellKernels.PIVOT_PADDING;

import io.sextant.internal.kernel.code.CellKernels;
import java.util.Arrays;

/**
 * The second step of a search: a list of the rows still within reach, thinned by the pivot that is
 * expected to rule out the most. Rows that fall out of reach go back to the sweeper.
 */
final class Survivors {
  private static final CellKernels KERNELS = CellKernels.select();
  private static final int SAMPLED_ROWS = 64;

  private final PivotTable<?> table;
  private final QueryRanges<?> ranges;
  private final Sweeper sweeper;

  /** Each entry has a gap in fine units in its upper half, and a row in its lower. */
  private long[] entries = new long[256];

  private byte[] fetched = new byte[entries.length];
  private int size;
  private int reach;

  private final long[] sample = new long[SAMPLED_ROWS];
  private final int[] sums;
  private final int[] squares;
  private final int[] centres;

  Survivors(PivotTable<?> table, QueryRanges<?> ranges, Sweeper sweeper) {
    this.table = table;
    this.ranges = ranges;
    this.sweeper = sweeper;
    sums = new int[Math.ceilDiv(table.pivots.count(), PIVOT_PADDING) * PIVOT_PADDING];
    squares = new int[sums.length];
    centres = new int[sums.length];
  }

  int size() {
    return size;
  }

  int row(int i) {
    return (int) entries[i];
  }

  int gap(int i) {
    return (int) (entries[i] >>> Integer.SIZE);
  }

  void clear() {
    size = 0;
  }

  /** Takes from the sweeper the rows whose gap is at most {@code reach} fine units. */
  void gather(int reach) {
    this.reach = reach;
    size = 0;
    sweeper.take(Math.min(reach / FINE, Sweeper.FARTHEST), this::add);
    for (int from = 0; from < size; from += SAMPLED_ROWS) {
      int to = Math.min(size, from + SAMPLED_ROWS);
      fetch(from, to, 0);
      fetch(from, to, Math.min(PIVOT_PADDING, table.pivots.count()) - 1);
      for (int i = from; i < to; i++) {
        raise(i, ranges.gap(row(i), reach));
      }
    }
    dropFarRows();
  }

  private void add(int row) {
    if (size == entries.length) {
      entries = Arrays.copyOf(entries, 2 * size);
      fetched = new byte[entries.length];
    }
    entries[size++] = row;
  }

  /** Measures a pivot, and returns how many rows that puts out of reach. */
  int thinBy(int pivot) {
    ranges.distance(pivot);
    int before = size;
    fetch(0, size, pivot);
    for (int i = 0; i < before; i++) {
      raise(i, ranges.gapToCell(CellKernels.value(fetched[i]), pivot));
    }
    dropFarRows();
    return before - size;
  }

  /** Reads one cell of each row, in a loop short enough for the cache misses to overlap. */
  private void fetch(int from, int to, int pivot) {
    long width = table.pivots.count();
    for (int i = from; i < to; i++) {
      fetched[i] = table.byRow.getByte(row(i) * width + pivot);
    }
  }

  private void raise(int i, int gap) {
    entries[i] = (long) Math.max(gap(i), gap) << Integer.SIZE | row(i);
  }

  private void dropFarRows() {
    int kept = 0;
    for (int i = 0; i < size; i++) {
      if (gap(i) > reach) {
        sweeper.putBack(row(i), gap(i) / FINE);
      } else {
        entries[kept++] = entries[i];
      }
    }
    size = kept;
  }

  /**
   * Returns the unmeasured pivot on which the rows lie farthest from where the query is likely to,
   * or -1 if they lie close on all. The query is assumed to lie at its nearest rows, if those are
   * within {@code near}, and else at the mean of the listed rows.
   */
  int mostPromising(double near) {
    NearestRows nearest = ranges.nearestRows;
    int pivots = table.pivots.count();
    boolean hasNearRow = nearest.nearest() <= near;
    int guides = hasNearRow ? sampleNearest() : sampleRows();
    KERNELS.moments(table.byRow, sample, guides, pivots, centres, 0, sums, squares);
    for (int pivot = 0; pivot < pivots; pivot++) {
      centres[pivot] = (int) ((float) sums[pivot] / guides + 0.5f);
    }
    // Rows well within reach of the centre cannot be ruled out, so only the excess counts.
    int free = (int) (reach / (double) FINE * (hasNearRow ? 0.75 : 0.33));
    KERNELS.moments(table.byRow, sample, sampleRows(), pivots, centres, free, sums, squares);
    int best = -1;
    int greatest = 0;
    for (int pivot = 0; pivot < pivots; pivot++) {
      if (squares[pivot] > greatest && !ranges.isMeasured(pivot)) {
        greatest = squares[pivot];
        best = pivot;
      }
    }
    return best;
  }

  private int sampleNearest() {
    for (int i = 0; i < ranges.nearestRows.size(); i++) {
      sample[i] = table.rowStart(ranges.nearestRows.row(i));
    }
    return ranges.nearestRows.size();
  }

  private int sampleRows() {
    int sampled = Math.min(size, SAMPLED_ROWS);
    for (int i = 0; i < sampled; i++) {
      sample[i] = table.rowStart(row((int) ((long) i * size / sampled)));
    }
    return sampled;
  }

  void sortByGap() {
    Arrays.sort(entries, 0, size);
  }
}
