package io.sextant.internal.kernel.text;

/**
 * What {@link StripKernels} work on: 64 rows of the edit matrices of a few texts, a lane for each.
 * The rows are a text's letters and the columns the query's, so that all lanes look up one symbol
 * at each step. In every array but {@link #columns} the lanes of an entry lie side by side.
 */
public final class Strip {
  /** The rows of a strip. */
  public static final int ROWS = Long.SIZE;

  /** For each symbol, the rows that hold it. */
  public final long[] masks;

  /** The rows at which the last computed column rises by one. */
  public final long[] rises;

  /** The rows at which it falls by one. */
  public final long[] falls;

  /** The cell above the last computed column, under Levenshtein's rule. */
  public final long[] corners;

  /** For each column from 1, where its symbol's masks start. */
  public int[] columns = {};

  /** For each column from 0, the cell above the strip, and after a call the strip's last cell. */
  public long[] cells = {};

  /** For each column, what the strip above says of swaps that cross the border; 0 for none. */
  public long[] swaps = {};

  public Strip(int symbols, int lanes) {
    masks = new long[symbols * lanes];
    rises = new long[lanes];
    falls = new long[lanes];
    corners = new long[lanes];
  }

  /** Makes {@code column} the last computed one. It rises at every row, or else at none. */
  public void begin(int column, boolean rising) {
    for (int lane = 0, at = column * corners.length; lane < corners.length; lane++, at++) {
      corners[lane] = cells[at];
      cells[at] += rising ? ROWS : 0;
      rises[lane] = rising ? -1 : 0;
      falls[lane] = 0;
    }
  }
}
