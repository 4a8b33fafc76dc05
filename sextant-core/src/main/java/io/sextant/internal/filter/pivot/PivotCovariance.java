package io.sextant.internal.filter.pivot;

import static io.sextant.internal.algebra.VectorSums.addTo;

import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * The means and covariances of the distances to a table's pivots, in cells, over a sample of its
 * rows. A query needs only the columns of the pivots that it measures, so each is worked out on
 * first use.
 */
final class PivotCovariance {
  private static final int SAMPLED_ROWS = 4096;

  final float[] means;
  final float[] variances;

  /** The sampled rows' cells, less the means. */
  private final float[][] centred;

  private final AtomicReferenceArray<float[]> columns;

  PivotCovariance(PivotTable<?> table) {
    int pivots = table.pivots.count();
    int rows = table.store.size();
    centred = new float[Math.min(rows, SAMPLED_ROWS)][pivots];
    means = new float[pivots];
    variances = new float[pivots];
    columns = new AtomicReferenceArray<>(pivots);
    for (int i = 0; i < centred.length; i++) {
      for (int pivot = 0; pivot < pivots; pivot++) {
        centred[i][pivot] = table.cell((int) ((long) i * rows / centred.length), pivot);
      }
      addTo(means, centred[i], 1f / centred.length);
    }
    for (float[] row : centred) {
      addTo(row, means, -1);
      for (int pivot = 0; pivot < pivots; pivot++) {
        variances[pivot] += row[pivot] * row[pivot] / centred.length;
      }
    }
  }

  /** Returns each pivot's covariance with one. Racing threads work out the same numbers. */
  float[] with(int pivot) {
    float[] column = columns.get(pivot);
    if (column == null) {
      column = new float[means.length];
      for (float[] row : centred) {
        addTo(column, row, row[pivot] / centred.length);
      }
      columns.set(pivot, column);
    }
    return column;
  }
}
