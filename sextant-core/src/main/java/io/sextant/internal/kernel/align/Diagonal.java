package io.sextant.internal.kernel.align;

/**
 * An anti-diagonal of the table that aligns two series, with the two before it.
 *
 * <p>The cell in row r lies at position r + 1. The cell at {@code i} pairs point {@code i} of
 * {@link #a} with point {@code i + shift} of {@link #b} after {@code before[i - 1]}, skips the
 * first after {@code last[i - 1]}, or skips the second after {@code last[i]}.
 */
public final class Diagonal {
  /** The first series, with an array for each axis. Zeros come before its first point. */
  public double[][] a = {};

  /** The second series, reversed so that it runs the same way along a diagonal, and then a zero. */
  public double[][] b = {};

  public double[] before = {};
  public double[] last = {};
  public double[] next = {};

  /** The sum of each cell's row and column. */
  public int number;

  public int shift;

  /** Moves on, so that the diagonal just filled is the last. */
  public void advance() {
    double[] spent = before;
    before = last;
    last = next;
    next = spent;
    number++;
    shift--;
  }

  /** Returns the row less the column of the cell at a position. */
  int lead(int position) {
    return 2 * (position - 1) - number;
  }
}
