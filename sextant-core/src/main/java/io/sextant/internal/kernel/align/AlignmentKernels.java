package io.sextant.internal.kernel.align;

import io.sextant.internal.kernel.KernelChoice;
import java.util.Optional;

/**
 * Columns of the tables that align one query with many texts, under small whole costs. There is no
 * plain implementation: without SIMD, one table at a time is quicker.
 */
public interface AlignmentKernels {
  /** The texts in a call, and the most symbols that they may have. */
  int TEXTS = 32;

  /** The greatest cost. */
  int MAX_COST = 255;

  /** Cells stop at this value, so that adding a cost cannot overflow. */
  short FULL = Short.MAX_VALUE - MAX_COST;

  static Optional<AlignmentKernels> select() {
    return KernelChoice.useSimd() ? Optional.of(SimdAlignmentKernels.INSTANCE) : Optional.empty();
  }

  /**
   * What each step costs.
   *
   * @param pairs for each letter of a query, {@link #TEXTS} unsigned costs, by symbol of a text
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Costs(byte[] pairs, short delete, short insert) {}

  /** Returns where a text's cell lies among the {@link #TEXTS} of a row. */
  int slot(int text);

  /**
   * Replaces rows {@code first} to {@code last} of a column by those of the next, whose symbols
   * start at {@code at}. The first of the rows is reached by an insertion alone.
   *
   * @return the least new cell of any text
   */
  int advance(Costs costs, int[] query, byte[] symbols, int at, short[] cells, int first, int last);
}
