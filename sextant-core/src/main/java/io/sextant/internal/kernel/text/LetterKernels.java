package io.sextant.internal.kernel.text;

import io.sextant.internal.kernel.KernelChoice;
import io.sextant.internal.storage.Column;

/** Compares a query with rows of letters, position by position. */
public interface LetterKernels {
  /** The most rows in a call of {@link #addCosts}. */
  int ROWS = 32;

  /** The letters of each row in a call of {@link #addCosts}. */
  int LETTERS = Integer.BYTES;

  /** Letters that have costs lie below this. */
  int KINDS = 32;

  /** The bytes of one position's costs, with room for the widest vector. */
  int TABLE = 64;

  /** Returns the quickest implementation for a store of so many rows. */
  static LetterKernels select(int rows) {
    // On few rows, the job is over before vector code is compiled.
    return KernelChoice.useSimd(rows, 4096)
        ? SimdLetterKernels.INSTANCE
        : PlainLetterKernels.INSTANCE;
  }

  /**
   * Returns a bit for each of {@code count} bytes, at most 64, that differs between the column and
   * the query. Higher bits are undefined, and both are read up to 64 bytes from their start.
   */
  long differing(Column rows, long at, byte[] query, int from, int count);

  /**
   * Adds to each of the first {@code count} sums the costs of that row's letters. Later sums are
   * undefined.
   *
   * @param letters for each of {@link #ROWS}, a letter in each byte, from the lowest
   * @param tables from {@code at} onward, a {@link #TABLE} of unsigned costs for each position. The
   *     cost of letter 0 is 0
   */
  void addCosts(int[] letters, int count, byte[] tables, int at, int[] sums);
}
