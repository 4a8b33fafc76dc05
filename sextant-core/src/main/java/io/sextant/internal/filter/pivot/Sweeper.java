package io.sextant.internal.filter.pivot;

import static io.sextant.internal.filter.pivot.DistanceCells.LAST;
import static io.sextant.internal.kernel.code.CellKernels.BLOCK;
import static io.sextant.internal.kernel.code.CellKernels.stored;

import io.sextant.internal.kernel.code.CellKernels;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * The first step of a search: a gap in whole cells for each row, raised by sweeping the leading
 * pivots' columns. A block is opened only once its box is within reach.
 */
final class Sweeper {
  /** The greatest reach, which takes in every row. */
  static final int FARTHEST = LAST - 1;

  /** The gap of a row that has been taken, or a block that has been opened. */
  private static final byte GONE = stored(LAST);

  private static final CellKernels KERNELS = CellKernels.select();

  private final PivotTable<?> table;
  private final QueryRanges<?> ranges;
  private final int[] boxBlocks;
  private final byte[] boxGaps;
  private final byte[] gaps;

  /** The opened blocks that may still hold a needed row. */
  private final int[] open;

  private int opened;
  private int swept;

  Sweeper(PivotTable<?> table, QueryRanges<?> ranges) {
    this.table = table;
    this.ranges = ranges;
    boxGaps = new byte[table.paddedBlocks()];
    boxBlocks = IntStream.range(0, boxGaps.length / BLOCK).toArray();
    gaps = new byte[table.blocks * BLOCK];
    open = new int[table.blocks];
  }

  /** Bounds the boxes, after measuring the boxed pivots if asked. */
  void start(boolean measure) {
    Arrays.fill(boxGaps, stored(0));
    Arrays.fill(boxGaps, table.blocks, boxGaps.length, GONE);
    for (swept = 0; swept < table.pivots.boxed(); swept++) {
      if (measure) {
        ranges.distance(swept);
      }
      KERNELS.raise(
          table.boxSweep(swept, low(swept), high(swept)), boxBlocks, 0, boxBlocks.length, boxGaps);
    }
    opened = 0;
  }

  // Keeping the query off the outermost cells keeps every true gap below the one that means gone.
  private int low(int pivot) {
    return Math.min(ranges.lowCell(pivot), LAST - 1);
  }

  private int high(int pivot) {
    return Math.max(ranges.highCell(pivot), 1);
  }

  /** Opens the blocks whose boxes are within {@code reach} cells. */
  void open(int reach) {
    int from = opened;
    for (int group : boxBlocks) {
      for (long near = KERNELS.atMost(boxGaps, group, reach); near != 0; near &= near - 1) {
        int block = group * BLOCK + Long.numberOfTrailingZeros(near);
        boxGaps[block] = GONE;
        open[opened++] = block;
        int end = Math.min(table.store.size(), (block + 1) * BLOCK);
        Arrays.fill(gaps, block * BLOCK, end, stored(0));
        Arrays.fill(gaps, end, (block + 1) * BLOCK, GONE);
      }
    }
    for (int pivot = 0; pivot < swept; pivot++) {
      sweep(pivot, from);
    }
  }

  private void sweep(int pivot, int from) {
    KERNELS.raise(table.rowSweep(pivot, low(pivot), high(pivot)), open, from, opened, gaps);
  }

  int openBlocks() {
    return opened;
  }

  boolean canSweep() {
    return swept < table.pivots.leading();
  }

  /** Sweeps the open blocks by the next leading pivot, measuring it first if asked. */
  void sweepNext(boolean measure) {
    if (measure) {
      ranges.distance(swept);
    }
    sweep(swept++, 0);
  }

  /** Counts the rows within {@code reach}, and closes blocks with none within {@code needed}. */
  int count(int reach, int needed) {
    int count = 0;
    int kept = 0;
    for (int i = 0; i < opened; i++) {
      long near = KERNELS.atMost(gaps, open[i], reach);
      count += Long.bitCount(near);
      long alive = reach == needed ? near : KERNELS.atMost(gaps, open[i], needed);
      open[kept] = open[i];
      kept += alive == 0 ? 0 : 1;
    }
    opened = kept;
    return count;
  }

  /** Hands over the rows within {@code reach}, and forgets them. */
  void take(int reach, IntConsumer taker) {
    for (int i = 0; i < opened; i++) {
      for (long near = KERNELS.atMost(gaps, open[i], reach); near != 0; near &= near - 1) {
        int row = open[i] * BLOCK + Long.numberOfTrailingZeros(near);
        gaps[row] = GONE;
        taker.accept(row);
      }
    }
  }

  /** Takes back a row that was just taken, until the reach is {@code gap} cells. */
  void putBack(int row, int gap) {
    gaps[row] = stored(Math.min(gap, FARTHEST));
  }
}
