package io.sextant.duel;

import java.util.Arrays;

/** Distances on series and curves as their papers give them, with whole tables. */
public final class NaiveSeries {
  /** A cell's value, from the three before it. Rows and columns count from 0. */
  private interface Cell {
    double at(int i, int j, double diagonal, double up, double left);
  }

  private NaiveSeries() {}

  public static double msm(double[] a, double[] b, double cost) {
    return table(
        a.length,
        b.length,
        (i, j, diagonal, up, left) ->
            least(
                diagonal + Math.abs(a[i] - b[j]),
                up + split(a[i], before(a, i), b[j], cost),
                left + split(b[j], before(b, j), a[i], cost)));
  }

  private static double split(double x, double y, double z, double cost) {
    boolean between = (y <= x && x <= z) || (z <= x && x <= y);
    return between ? cost : cost + Math.min(Math.abs(x - y), Math.abs(x - z));
  }

  public static double twed(double[] a, double[] b, double nu, double lambda) {
    return table(
        a.length,
        b.length,
        (i, j, diagonal, up, left) -> {
          double apart = Math.abs(a[i] - b[j]) + Math.abs(before(a, i) - before(b, j));
          return least(
              diagonal + (apart + 2 * nu * Math.abs(i - j)),
              up + (Math.abs(a[i] - before(a, i)) + (nu + lambda)),
              left + (Math.abs(b[j] - before(b, j)) + (nu + lambda)));
        });
  }

  public static double dtw(double[] a, double[] b, int percent) {
    int window = percent * Math.max(a.length, b.length) / 100;
    int surplus = a.length - b.length;
    return Math.sqrt(
        table(
            a.length,
            b.length,
            (i, j, diagonal, up, left) ->
                i - j > window + Math.max(0, surplus) || j - i > window + Math.max(0, -surplus)
                    ? Double.POSITIVE_INFINITY
                    : least(diagonal, up, left) + (a[i] - b[j]) * (a[i] - b[j])));
  }

  public static double frechet(double[] a, double[] b, int axes) {
    return table(
        a.length / axes,
        b.length / axes,
        (i, j, diagonal, up, left) -> Math.max(least(diagonal, up, left), apart(a, i, b, j, axes)));
  }

  public static double hausdorff(double[] a, double[] b, int axes) {
    return Math.max(farthest(a, b, axes), farthest(b, a, axes));
  }

  private static double farthest(double[] a, double[] b, int axes) {
    double farthest = 0;
    for (int i = 0; i < a.length / axes; i++) {
      double nearest = Double.POSITIVE_INFINITY;
      for (int j = 0; j < b.length / axes; j++) {
        nearest = Math.min(nearest, apart(a, i, b, j, axes));
      }
      farthest = Math.max(farthest, nearest);
    }
    return farthest;
  }

  private static double apart(double[] a, int i, double[] b, int j, int axes) {
    double sum = 0;
    for (int k = 0; k < axes; k++) {
      double difference = a[i * axes + k] - b[j * axes + k];
      sum += difference * difference;
    }
    return Math.sqrt(sum);
  }

  private static double table(int rows, int columns, Cell cell) {
    double[][] table = new double[rows + 1][columns + 1];
    Arrays.fill(table[0], 1, columns + 1, Double.POSITIVE_INFINITY);
    for (int i = 0; i < rows; i++) {
      table[i + 1][0] = Double.POSITIVE_INFINITY;
      for (int j = 0; j < columns; j++) {
        table[i + 1][j + 1] = cell.at(i, j, table[i][j], table[i][j + 1], table[i + 1][j]);
      }
    }
    return table[rows][columns];
  }

  private static double before(double[] series, int i) {
    return i == 0 ? 0 : series[i - 1];
  }

  private static double least(double a, double b, double c) {
    return Math.min(a, Math.min(b, c));
  }
}
