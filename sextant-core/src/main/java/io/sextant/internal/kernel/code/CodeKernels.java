package io.sextant.internal.kernel.code;

import io.sextant.internal.kernel.KernelChoice;
import io.sextant.internal.storage.Column;

/**
 * Squared distances between short codes, in float. Implementations may round differently, each
 * within a relative 2^-18 of the true sum.
 */
public interface CodeKernels {
  /** The points of a leaf. */
  int LEAF = 32;

  /** The boxes of a node. */
  int BOXES = 16;

  /** The bytes of a line of byte codes. */
  int LINE = 64;

  /** Returns the quickest implementation. */
  static CodeKernels select() {
    return KernelChoice.useSimd() ? SimdCodeKernels.INSTANCE : PlainCodeKernels.INSTANCE;
  }

  /** Returns where {@link #toLines} wants the query and scale of a line's byte {@code i}. */
  static int slot(int i) {
    return (i % Integer.BYTES) * (LINE / Integer.BYTES) + i / Integer.BYTES;
  }

  /**
   * Measures the query against the boxes of a node.
   *
   * @param at where the node starts: for each axis the boxes' lows, then their highs
   * @return a bit for each box whose squared distance is at most {@code limit}
   */
  int toBoxes(float[] query, Column nodes, long at, float limit, float[] squares);

  /**
   * Measures the query against the points of a leaf.
   *
   * @param at where the leaf starts: for each axis the points' coordinates
   * @param squares takes the sums over all axes, and after them those over all but the last
   * @return a bit for each point whose squared distance is at most {@code limit}
   */
  int toPoints(float[] query, Column leaves, long at, float limit, float[] squares);

  /**
   * Adds to each of {@code count} sums the squared distance from the query to a row's line, whose
   * unsigned bytes stand for {@code byte * scale}. The query is given negated. Bytes of scale 0 and
   * query 0 add nothing.
   */
  void toLines(float[] query, float[] scales, Column lines, int[] rows, int count, float[] sums);
}
