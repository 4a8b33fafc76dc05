package io.sextant.internal.metric.sequence;

import static io.sextant.internal.kernel.text.LetterKernels.KINDS;
import static io.sextant.internal.kernel.text.LetterKernels.LETTERS;
import static io.sextant.internal.kernel.text.LetterKernels.ROWS;
import static io.sextant.internal.kernel.text.LetterKernels.TABLE;

import io.sextant.internal.kernel.text.LetterKernels;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.text.Symbols;
import io.sextant.internal.metric.text.Texts;
import io.sextant.internal.storage.Column;
import io.sextant.metric.SubstitutionMatrix;
import java.util.Arrays;

/**
 * Looks up each symbol of a row, which is a byte since letters are ASCII, in a query's table. Where
 * costs are whole and small, and symbols few, it does so for many rows at once.
 */
final class CostScorer implements Scorer<String> {
  /** Tables of bytes are copied for each query, and must stay in the cache. */
  private static final int LONGEST_FOR_LANES = 1 << 12;

  /** Fewer rows than this are quicker one by one. */
  private static final int FEWEST_FOR_LANES = 4;

  /** The positions between two checks of whether every row is past the limit. */
  private static final int STRETCH = 32;

  private final Texts texts;
  private final Costs costs;
  private final Column column;
  private final LetterKernels kernels;
  private final Symbols buffer = new Symbols();

  /** From each position of the query to each symbol of the texts. */
  private final double[][] table;

  /** The same as bytes, or empty. Positions past the end cost nothing. */
  private final byte[] byteTable;

  private final int[] firstFours = new int[ROWS];
  private final int[] secondFours = new int[ROWS];
  private final int[] sums = new int[ROWS];

  /**
   * The costs from each letter of a matrix to each symbol of the texts.
   *
   * @param bytes the same as unsigned bytes, or empty if they do not fit the kernels
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Costs(SubstitutionMatrix matrix, double[][] exact, byte[][] bytes) {
    /** Takes each symbol's position in the matrix. */
    static Costs of(SubstitutionMatrix matrix, int[] positions) {
      double[][] exact = new double[matrix.letters().length()][positions.length];
      byte[][] bytes = new byte[exact.length][Math.max(KINDS, positions.length)];
      boolean fit = positions.length <= KINDS;
      for (int from = 0; from < exact.length; from++) {
        for (int symbol = 1; symbol < positions.length; symbol++) {
          exact[from][symbol] = matrix.cost(from, positions[symbol]);
          bytes[from][symbol] = (byte) exact[from][symbol];
          fit &= Byte.toUnsignedInt(bytes[from][symbol]) == exact[from][symbol];
        }
      }
      return new Costs(matrix, exact, fit ? bytes : new byte[0][]);
    }

    boolean inLanes(int length) {
      return bytes.length > 0 && length <= LONGEST_FOR_LANES;
    }
  }

  CostScorer(Texts texts, Costs costs) {
    this.texts = texts;
    this.costs = costs;
    column = texts.symbols().values().column();
    kernels = LetterKernels.select(texts.symbols().size());
    table = new double[EqualLengths.of(texts)][];
    byteTable = new byte[costs.inLanes(table.length) ? (table.length + LETTERS) * TABLE : 0];
  }

  @Override
  public void bind(String query) {
    int[] letters = MatrixLetters.positions(costs.matrix(), query);
    EqualLengths.check(letters.length, texts);
    for (int i = 0; i < table.length; i++) {
      table[i] = costs.exact()[letters[i]];
      if (byteTable.length > 0) {
        System.arraycopy(costs.bytes()[letters[i]], 0, byteTable, i * TABLE, KINDS);
      }
    }
  }

  @Override
  public double distance(int row, double limit) {
    long start = (long) row * table.length;
    double sum = 0;
    for (int i = 0; i < table.length && sum <= limit; ) {
      long eight = column.getLong(start + i);
      for (int end = Math.min(table.length, i + Long.BYTES); i < end; i++) {
        sum += table[i][(int) eight & 0xFF];
        eight >>>= Byte.SIZE;
      }
    }
    return sum;
  }

  @Override
  public int width() {
    return ROWS;
  }

  @Override
  public void distances(int[] rows, int count, double limit, double[] out) {
    if (byteTable.length == 0 || count < FEWEST_FOR_LANES) {
      Scorer.super.distances(rows, count, limit, out);
      return;
    }
    Arrays.fill(sums, 0);
    for (int from = 0; from < table.length; from += Long.BYTES) {
      addEight(rows, count, from);
      if (from % STRETCH == STRETCH - Long.BYTES && allPast(count, limit)) {
        break;
      }
    }
    for (int i = 0; i < count; i++) {
      out[i] = sums[i];
    }
  }

  private void addEight(int[] rows, int count, int from) {
    for (int i = 0; i < count; i++) {
      long eight = column.getLong((long) rows[i] * table.length + from);
      firstFours[i] = (int) eight;
      secondFours[i] = (int) (eight >>> Integer.SIZE);
    }
    kernels.addCosts(firstFours, count, byteTable, from * TABLE, sums);
    if (from + LETTERS < table.length) {
      kernels.addCosts(secondFours, count, byteTable, (from + LETTERS) * TABLE, sums);
    }
  }

  private boolean allPast(int count, double limit) {
    int least = Integer.MAX_VALUE;
    for (int i = 0; i < count; i++) {
      least = Math.min(least, sums[i]);
    }
    return least > limit;
  }

  @Override
  public String get(int row) {
    return texts.get(row, buffer);
  }
}
