package io.sextant.internal.filter.pivot;

import io.sextant.internal.filter.Triangles;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.Violations;

/** Checks the metric axioms on distances that the build measures anyway. */
public final class TriangleCheck {
  private final Store<?> store;
  private final int[] pivots;
  private final double[][] between;
  private final Triangles triangles;

  /** Checks the distances {@code between} the pivots, which are the given rows of the store. */
  public TriangleCheck(Store<?> store, int[] pivots, double[][] between, Triangles triangles) {
    this.store = store;
    this.pivots = pivots;
    this.between = between;
    this.triangles = triangles;
    for (int a = 0; a < pivots.length; a++) {
      if (triangles.differ(between[a][a], 0)) {
        throw Violations.notZero(store.get(pivots[a]), between[a][a]);
      }
      for (int b = 0; b < pivots.length; b++) {
        if (triangles.differ(between[a][b], between[b][a])) {
          throw Violations.asymmetry(
              store.get(pivots[a]), store.get(pivots[b]), between[a][b], between[b][a]);
        }
      }
    }
  }

  /** Checks the triangles of a row, its nearest pivot and each other pivot: the flattest ones. */
  public void checkRow(int row, double[] toPivots) {
    int nearest = -1;
    for (int pivot = 0; pivot < pivots.length; pivot++) {
      if (pivots[pivot] != row && (nearest < 0 || toPivots[pivot] < toPivots[nearest])) {
        nearest = pivot;
      }
    }
    if (nearest >= 0) {
      checkPair(row, toPivots, pivots[nearest], between[nearest], toPivots[nearest]);
    }
  }

  /** Checks the triangles of two rows, {@code apart} from each other, with each pivot. */
  void checkPair(int row, double[] toPivots, int other, double[] otherToPivots, double apart) {
    for (int pivot = 0; pivot < pivots.length; pivot++) {
      double a = toPivots[pivot];
      double b = otherToPivots[pivot];
      if (triangles.isBroken(a, b, apart)) {
        throw Violations.triangle(
            store.get(row), store.get(pivots[pivot]), store.get(other), a, b, apart);
      }
    }
  }
}
