package io.sextant.internal.embed;

import io.sextant.internal.algebra.PrincipalAxes;
import io.sextant.internal.metric.Points;
import io.sextant.internal.run.Workers;
import io.sextant.metric.Fact;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.ejml.data.DMatrixRMaj;

/** A point's coordinates along principal axes through the mean, in double. */
public final class PcaMapping implements Mapping {
  /** Up to this many dimensions the whole covariance matrix is solved, in cubic time. */
  private static final int MOST_SOLVED = 1024;

  // Beyond that the axes come from subspace iteration, on as many rows as these numbers hold.
  private static final int MOST_NUMBERS = 1 << 25;
  private static final int SPARE_AXES = 32;
  private static final int ROUNDS = 8;

  /** Rows whose variance is summed as one step, so that the sum does not depend on the threads. */
  private static final int BLOCK = 256;

  private final double[] mean;
  private final double[] variances;
  private final double[] shares;

  /** For each dimension of a point, its weight in each coordinate. */
  private final double[][] weights;

  private PcaMapping(double[] mean, double[] variances, double[] shares, double[][] weights) {
    this.mean = mean;
    this.variances = variances;
    this.shares = shares;
    this.weights = weights;
  }

  /** Fits as many axes as are wanted and the rows can span. */
  public static PcaMapping fit(Points<?> points, int rows, int wanted, Workers workers) {
    int dimensions = points.dimensions();
    int axes = Math.clamp(rows - 1, 1, Math.min(wanted, dimensions));
    Points.Reader<?> reader = points.newReader();
    double[] origin = reader.readRow(0).clone();
    double[] mean = new double[dimensions];
    double[] extents = new double[dimensions];
    for (int row = 0; row < rows; row++) {
      double[] point = reader.readRow(row);
      for (int i = 0; i < dimensions; i++) {
        mean[i] += point[i] - origin[i];
        extents[i] = Math.max(extents[i], Math.abs(point[i] - origin[i]));
      }
    }
    Arrays.setAll(mean, i -> origin[i] + mean[i] / rows);
    double scale = CentredSample.scaleFor(Arrays.stream(extents).max().orElseThrow());
    IntFunction<float[]> centred =
        row -> {
          float[] point = new float[dimensions];
          CentredSample.write(reader.readRow(row), mean, scale, point, 0);
          return point;
        };
    DMatrixRMaj basis =
        dimensions <= MOST_SOLVED
            ? PrincipalAxes.solve(rows, dimensions, centred, workers)
            : iterate(rows, dimensions, centred, axes, workers);
    PcaMapping fitted =
        new PcaMapping(mean, new double[axes], new double[axes], weights(basis, axes));
    fitted.measureVariance(points, rows, scale, workers);
    return fitted;
  }

  private static DMatrixRMaj iterate(
      int rows, int dimensions, IntFunction<float[]> centred, int axes, Workers workers) {
    int count = Math.min(2 * axes + SPARE_AXES, Math.min(dimensions, rows));
    float[][] sample = new float[Math.clamp(MOST_NUMBERS / dimensions, count, rows)][];
    Arrays.setAll(sample, i -> centred.apply((int) ((long) i * rows / sample.length)));
    return PrincipalAxes.fit(sample, count, ROUNDS, workers.silent());
  }

  /** Takes the leading columns, each turned so that its largest entry is positive. */
  private static double[][] weights(DMatrixRMaj basis, int axes) {
    double[][] weights = new double[basis.numRows][axes];
    for (int axis = 0; axis < axes; axis++) {
      double largest = 0;
      for (int i = 0; i < weights.length; i++) {
        largest = Math.abs(basis.get(i, axis)) > Math.abs(largest) ? basis.get(i, axis) : largest;
      }
      for (int i = 0; i < weights.length; i++) {
        weights[i][axis] = Math.signum(largest) * basis.get(i, axis);
      }
    }
    return weights;
  }

  private void measureVariance(Points<?> points, int rows, double scale, Workers workers) {
    int axes = dimensions();
    double[] squares = new double[axes + 1];
    workers.<double[]>inOrder(
        "measuring variance",
        Math.ceilDiv(rows, BLOCK),
        () -> {
          Points.Reader<?> reader = points.newReader();
          return block -> squares(reader, block * BLOCK, rows, scale);
        },
        (some, _) -> Arrays.setAll(squares, i -> squares[i] + some[i]));
    Arrays.setAll(variances, axis -> squares[axis] / Math.max(1, rows - 1) / scale / scale);
    Arrays.setAll(shares, axis -> squares[axes] == 0 ? 0 : squares[axis] / squares[axes]);
  }

  /** Sums a block's scaled squares along each axis, and in the last place in all directions. */
  private double[] squares(Points.Reader<?> reader, int first, int rows, double scale) {
    double[] coordinates = new double[dimensions()];
    double[] squares = new double[coordinates.length + 1];
    for (int row = first; row < rows && row - first < BLOCK; row++) {
      double[] point = reader.readRow(row);
      project(point, coordinates);
      for (int axis = 0; axis < coordinates.length; axis++) {
        squares[axis] += Simplex.square(coordinates[axis] * scale);
      }
      squares[coordinates.length] += Simplex.square(Lp.EUCLIDEAN.distance(point, mean) * scale);
    }
    return squares;
  }

  public static PcaMapping restore(double[][] state) {
    return new PcaMapping(state[0], state[1], state[2], Arrays.copyOfRange(state, 3, state.length));
  }

  @Override
  public double[][] state() {
    List<double[]> rows = new ArrayList<>(List.of(mean, variances, shares));
    rows.addAll(Arrays.asList(weights));
    return rows.toArray(double[][]::new);
  }

  public double[] mean() {
    return mean.clone();
  }

  public double[] variances() {
    return variances.clone();
  }

  public double[] shares() {
    return shares.clone();
  }

  public double[] axis(int axis) {
    return Arrays.stream(weights).mapToDouble(row -> row[axis]).toArray();
  }

  @Override
  public int dimensions() {
    return variances.length;
  }

  @Override
  public void map(ReferenceDistances<?> object, double[] out) {
    project(object.asPoint(), out);
  }

  private void project(double[] point, double[] out) {
    Arrays.fill(out, 0);
    for (int i = 0; i < point.length; i++) {
      double offset = point[i] - mean[i];
      double[] row = weights[i];
      for (int axis = 0; axis < out.length; axis++) {
        out[axis] += offset * row[axis];
      }
    }
  }

  @Override
  public double distance(double[] a, double[] b) {
    return Lp.EUCLIDEAN.distance(a, b);
  }

  @Override
  public boolean isEuclidean() {
    return true;
  }

  @Override
  public boolean isContractive(Set<Fact> facts) {
    return true; // It is only ever paired with the Euclidean distance between points.
  }
}
