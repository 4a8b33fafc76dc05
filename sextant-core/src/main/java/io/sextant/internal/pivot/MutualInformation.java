package io.sextant.internal.pivot;

import java.util.Arrays;

/**
 * How much the distances to one candidate pivot tell of those to another. Unlike a covariance, this
 * also sees a dependence that is not linear. Each column is cut at its quantiles.
 */
final class MutualInformation {
  /** With fewer rows than this for each pair of bins, the counts would show mostly noise. */
  private static final int ROWS_PER_CELL = 8;

  private static final int MOST_BINS = 16;

  private final int bins;

  /** For each column, each row's bin. */
  private final byte[][] binned;

  private final double[] entropies;

  MutualInformation(CandidateMatrix matrix) {
    int rows = matrix.rows.length;
    bins = Math.clamp((int) Math.sqrt((double) rows / ROWS_PER_CELL), 2, MOST_BINS);
    binned = new byte[matrix.columns()][rows];
    entropies = new double[binned.length];
    float[] sorted = new float[rows];
    for (int column = 0; column < binned.length; column++) {
      for (int row = 0; row < rows; row++) {
        sorted[row] = matrix.rows[row][column];
      }
      Arrays.sort(sorted);
      int[] counts = new int[bins];
      for (int row = 0; row < rows; row++) {
        int bin = 0;
        while (bin + 1 < bins && matrix.rows[row][column] >= sorted[(bin + 1) * rows / bins]) {
          bin++;
        }
        binned[column][row] = (byte) bin;
        counts[bin]++;
      }
      entropies[column] = entropy(counts, rows);
    }
  }

  /** Returns the entropy that a column still has once another is known. */
  double entropyGiven(int column, int known) {
    int[] counts = new int[bins * bins];
    for (int row = 0; row < binned[column].length; row++) {
      counts[binned[column][row] * bins + binned[known][row]]++;
    }
    return entropy(counts, binned[column].length) - entropies[known];
  }

  private static double entropy(int[] counts, int total) {
    double entropy = 0;
    for (int count : counts) {
      double share = (double) count / total;
      entropy -= count == 0 ? 0 : share * StrictMath.log(share);
    }
    return entropy;
  }
}
