package io.sextant.internal.filter.pivot;

import io.sextant.internal.cost.FilterCosts;
import io.sextant.internal.kernel.code.CellKernels;

/**
 * How large a pivot table is, and what it is tuned for.
 *
 * @param slots the pivots, unless some of their room goes to {@link GroupDistances}
 * @param leading how many pivots are also kept by column, to be swept while many rows remain
 * @param callNanos about how long a distance takes; infinite to spend as few calls as possible
 * @param mayUseNeighbours whether some room may go to those
 */
public record TableShape(int slots, int leading, double callNanos, boolean mayUseNeighbours) {
  /** Creates a shape with as many leading pivots as suit the cost of a call. */
  public TableShape(int slots, double callNanos, boolean mayUseNeighbours) {
    this(
        slots,
        callNanos < FilterCosts.PIVOT_CHEAP_CALL
            ? slots
            : Math.max(Math.min(slots, BOXED), slots / leadShare(callNanos)),
        callNanos,
        mayUseNeighbours);
  }

  /** The pivots that every query measures, and by which rows are ordered and boxed. */
  private static final int BOXED = 6;

  private static final int MOST_CHEAP_SLOTS = 64;

  private static final int MOST_SLOTS = 4096;

  /** Covers the padding of the table's columns. */
  private static final int SPARE_BYTES = 2048;

  /** Under a costly metric, few pivots are swept before the others are chosen by prediction. */
  private static int leadShare(double callNanos) {
    return callNanos < FilterCosts.PIVOT_COSTLY_CALL ? 8 : 16;
  }

  /** Returns the slots that fit in so many bytes a row, where a call takes at least so long. */
  public static int slotsIn(long bytesPerRow, double callNanos) {
    int share = leadShare(callNanos);
    return (int) ((Math.min(bytesPerRow, 2 * MOST_SLOTS) - 1) * share / (share + 1));
  }

  /**
   * Returns the largest shape of at most {@code slots} that is of use, and takes at most {@code
   * bytes} for {@code rows} rows whose objects take {@code objectBytes}.
   */
  public static TableShape fitting(
      int slots, double callNanos, int rows, long bytes, long objectBytes) {
    int most =
        Math.min(slots, callNanos < FilterCosts.PIVOT_CHEAP_CALL ? MOST_CHEAP_SLOTS : MOST_SLOTS);
    TableShape shape = new TableShape(most, callNanos, true);
    while (shape.slots > 0 && shape.bytes(rows, (double) objectBytes / rows) > bytes) {
      shape = new TableShape(shape.slots - 1, callNanos, true);
    }
    return shape;
  }

  int boxed() {
    return Math.min(slots, BOXED);
  }

  /**
   * Returns the table that leaves room for group distances. Its rows are few, so it sweeps little.
   */
  TableShape withGroups() {
    return new TableShape(slots + leading - BOXED - GroupDistances.SLOTS, BOXED, callNanos, false);
  }

  /** Returns whether group distances would leave enough slots for pivots, and could save time. */
  boolean allowsGroups() {
    return mayUseNeighbours && slots >= 3 * GroupDistances.SLOTS && isCostly();
  }

  /**
   * Returns whether a call takes so long that any arithmetic which spares one is worth its time.
   */
  boolean isCostly() {
    return callNanos >= FilterCosts.PIVOT_COSTLY_CALL;
  }

  /** Returns whether avoiding {@code calls} is worth one call and {@code nanos} of other work. */
  boolean savesTime(double calls, double nanos) {
    return calls > 1 + nanos / callNanos;
  }

  private double bytes(int rows, double bytesPerObject) {
    double perRow = slots + leading() + 2.0 * boxed() / CellKernels.BLOCK;
    // The pivots are copied, and may be larger than the usual object.
    return perRow * (rows + CellKernels.BLOCK) + 2 * slots * bytesPerObject + SPARE_BYTES;
  }
}
