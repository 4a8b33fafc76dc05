package io.sextant.internal.embed;

import io.sextant.internal.algebra.Ranking;
import io.sextant.internal.pivot.Distances;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;

/**
 * Finds the principal axes of some landmarks around their centre of gravity.
 *
 * <p>An object's coordinate is {@code -Σ w(i) (d(i)² - m(i)) / 2}, where m(i) is landmark i's mean
 * squared distance to the others. The weights sum to 0, so this is MetricMap's arithmetic, with the
 * first landmark as its origin and {@code m(i) - m(0)} for the squared lengths.
 */
public final class ClassicalScaling {
  private ClassicalScaling() {}

  /** The {@code probes} are some rows that show what a usual distance is. */
  public static MetricMapAxes fit(
      Distances<?> distances, int[] landmarks, int[] probes, int dimensions) {
    int count = landmarks.length;
    double[][] squares = MetricMapFitter.squares(distances, landmarks);
    // In this unit nothing overflows.
    double unit =
        Arrays.stream(squares)
            .flatMapToDouble(Arrays::stream)
            .reduce(Rounding.LEAST_SQUARE, Math::max);
    double[] means =
        Arrays.stream(squares)
            .mapToDouble(row -> Arrays.stream(row).map(square -> square / unit).sum() / count)
            .toArray();
    double mean = Arrays.stream(means).sum() / count;
    DMatrixRMaj products = new DMatrixRMaj(count, count);
    for (int i = 0; i < count; i++) {
      for (int j = 0; j < count; j++) {
        products.set(i, j, (means[i] + means[j] - mean - squares[i][j] / unit) / 2);
      }
    }
    EigenDecomposition_F64<DMatrixRMaj> eigen = MetricMapFitter.decompose(products);
    double[] values =
        IntStream.range(0, count).mapToDouble(i -> eigen.getEigenvalue(i).real).toArray();
    int[] order = Ranking.of(Arrays.stream(values).map(value -> -value).toArray());
    double usual = MetricMapFitter.usualSquare(distances, landmarks[0], probes) / unit;
    double least = MetricMapFitter.leastEigenvalue(values[order[0]], usual, unit);
    int[] axes =
        Arrays.stream(order).limit(dimensions).filter(axis -> values[axis] >= least).toArray();
    // Objects that are all alike still get one axis, on which they lie at 0.
    double[][] weights = new double[Math.max(1, axes.length)][count - 1];
    for (int i = 0; i < axes.length; i++) {
      DMatrixRMaj vector = eigen.getEigenVector(axes[i]);
      double length = Math.sqrt(values[axes[i]]) * Math.sqrt(unit);
      Arrays.setAll(weights[i], other -> vector.get(other + 1) / length);
    }
    double[] lengths =
        IntStream.range(1, count).mapToDouble(i -> (means[i] - means[0]) * unit).toArray();
    return new MetricMapAxes(true, true, new double[weights.length], lengths, weights);
  }
}
