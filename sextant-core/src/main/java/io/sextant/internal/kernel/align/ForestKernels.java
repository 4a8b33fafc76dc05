package io.sextant.internal.kernel.align;

import io.sextant.internal.kernel.KernelChoice;
import java.util.Optional;

/** The inner loop of tree edit distance, on cells that have a lane for each of several forests. */
public interface ForestKernels {
  /** Stands for a cost that is not known. Two of these and two trees' sizes still fit a short. */
  short FAR = 10_000;

  /**
   * What a table's columns hold, which the second tree alone decides.
   *
   * @param befores for each column, the one before its node's subtree
   * @param steps for each column and lane, 1, or {@link #FAR} where the lane's forest is empty
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or shared.
  record ForestColumns(int[] befores, short[] steps) {}

  /** Returns the kernels, if SIMD is available; plain loops would save no time. */
  static Optional<ForestKernels> select() {
    return KernelChoice.useSimd() ? Optional.of(SimdForestKernels.INSTANCE) : Optional.empty();
  }

  int lanes();

  /**
   * Fills columns {@code from} to {@code to}, inclusive, of a row.
   *
   * @param matches the cost of mapping each row's node to each column's, with their subtrees
   * @param before the row before the subtree of this row's node
   * @param nodes the size of this row's forest
   */
  void fillRow(
      short[] cells,
      short[] matches,
      ForestColumns columns,
      int row,
      int before,
      int from,
      int to,
      int nodes);
}
