package io.sextant.internal.algebra;

import io.sextant.internal.kernel.vector.MatrixKernels;
import io.sextant.internal.kernel.vector.Panels;
import io.sextant.internal.run.Workers;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;
import org.ejml.interfaces.decomposition.QRDecomposition;

/**
 * The directions in which centred points vary most, by subspace iteration (Halko, Martinsson and
 * Tropp, 2011), so the work is linear in the dimensions.
 *
 * <p>The large products run in float. That changes the directions only slightly: they are made
 * orthonormal in double, whatever the points are.
 */
public final class PrincipalAxes {
  private static final int TILE = 64;

  /** The rows whose products are summed in float, before that sum is added in double. */
  private static final int BLOCK = 1024;

  private PrincipalAxes() {}

  /**
   * Returns {@code count} orthonormal columns, by falling variance.
   *
   * @param points centred rows of one length, scaled to about 1
   * @param count at most the dimensions
   * @param rounds passes over the points, at least one; each brings the axes closer to the true
   *     ones
   */
  public static DMatrixRMaj fit(float[][] points, int count, int rounds, Workers workers) {
    int dimensions = points[0].length;
    DMatrixRMaj basis;
    if (count == dimensions) {
      basis = CommonOps_DDRM.identity(count);
    } else {
      Panels allPoints = new Panels(points);
      // The first directions need not be orthogonal, since only their span matters.
      basis = new DMatrixRMaj(dimensions, count);
      for (int column = 0; column < count; column++) {
        setColumn(basis, column, points[(int) ((long) column * points.length / count)]);
      }
      for (int round = 0; round < rounds; round++) {
        float[][] scores = transposed(project(points, basis, workers), count);
        basis = orthonormal(multiply(scores, allPoints, workers), dimensions);
      }
    }
    float[][] scores = project(points, basis, workers);
    DMatrixRMaj scatter = new DMatrixRMaj(count, count);
    addScatter(scores, scatter, workers);
    return CommonOps_DDRM.mult(basis, eigenvectors(scatter), null);
  }

  /**
   * Returns all the axes, from the whole scatter matrix. That needs no iteration and no copy of the
   * points, but time that is cubic in the dimensions.
   *
   * @param points gives each row, centred and scaled to about 1, on the calling thread
   */
  public static DMatrixRMaj solve(
      int rows, int dimensions, IntFunction<float[]> points, Workers workers) {
    DMatrixRMaj scatter = new DMatrixRMaj(dimensions, dimensions);
    for (int done = 0; done < rows; ) {
      int end = done + Math.min(BLOCK, rows - done);
      float[][] block = IntStream.range(done, end).mapToObj(points).toArray(float[][]::new);
      addScatter(block, scatter, workers.silent());
      done = end;
      workers.report("fitting axes", done, rows);
    }
    return eigenvectors(scatter);
  }

  private static void addScatter(float[][] points, DMatrixRMaj scatter, Workers workers) {
    int size = scatter.numRows;
    float[][] product = multiply(transposed(points, size), new Panels(points), workers);
    for (int row = 0; row < size; row++) {
      for (int column = 0; column < size; column++) {
        scatter.add(row, column, product[Math.min(row, column)][Math.max(row, column)]);
      }
    }
  }

  private static float[][] project(float[][] points, DMatrixRMaj basis, Workers workers) {
    return multiply(points, new Panels(basis.numRows, basis.numCols, basis::get), workers);
  }

  private static float[][] transposed(float[][] rows, int columns) {
    float[][] result = new float[columns][rows.length];
    for (int row = 0; row < rows.length; row++) {
      for (int column = 0; column < columns; column++) {
        result[column][row] = rows[row][column];
      }
    }
    return result;
  }

  static float[][] multiply(float[][] left, Panels right, Workers workers) {
    int depth = right.depth();
    int width = right.width();
    int tile = Math.min(TILE, left.length);
    float[][] product = new float[left.length][];
    workers.forEach(
        "fitting axes",
        Math.ceilDiv(left.length, tile),
        () -> {
          float[] in = new float[tile * depth];
          float[] out = new float[tile * width];
          return (from, to) -> {
            for (int first = from * tile; first < to * tile; first += tile) {
              int rows = Math.min(tile, left.length - first);
              for (int i = 0; i < rows; i++) {
                System.arraycopy(left[first + i], 0, in, i * depth, depth);
              }
              MatrixKernels.select().multiply(in, rows, right, out);
              for (int i = 0; i < rows; i++) {
                product[first + i] = Arrays.copyOfRange(out, i * width, (i + 1) * width);
              }
            }
          };
        });
    return product;
  }

  private static void setColumn(DMatrixRMaj matrix, int column, float[] values) {
    for (int row = 0; row < matrix.numRows; row++) {
      matrix.set(row, column, values[row]);
    }
  }

  /** Householder reflections give orthonormal columns even for dependent directions. */
  private static DMatrixRMaj orthonormal(float[][] directions, int dimensions) {
    DMatrixRMaj columns = new DMatrixRMaj(dimensions, directions.length);
    for (int column = 0; column < columns.numCols; column++) {
      setColumn(columns, column, directions[column]);
    }
    QRDecomposition<DMatrixRMaj> qr =
        DecompositionFactory_DDRM.qr(columns.numRows, columns.numCols);
    qr.decompose(columns);
    return qr.getQ(null, true);
  }

  /** Returns a symmetric matrix's eigenvectors as columns, by falling eigenvalue. */
  private static DMatrixRMaj eigenvectors(DMatrixRMaj matrix) {
    int size = matrix.numRows;
    EigenDecomposition_F64<DMatrixRMaj> eigen = DecompositionFactory_DDRM.eig(size, true, true);
    DMatrixRMaj vectors = CommonOps_DDRM.identity(size);
    // Should the iteration not converge, the unrotated basis is still a valid one.
    if (eigen.decompose(matrix)) {
      Comparator<Integer> falling = Comparator.comparingDouble(i -> -eigen.getEigenvalue(i).real);
      int column = 0;
      for (int i : IntStream.range(0, size).boxed().sorted(falling).toList()) {
        CommonOps_DDRM.insert(eigen.getEigenVector(i), vectors, 0, column++);
      }
    }
    return vectors;
  }
}
