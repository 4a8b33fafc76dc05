package io.sextant.internal.algebra;

import io.sextant.internal.kernel.vector.Panels;
import io.sextant.internal.run.Workers;
import java.util.Arrays;

/**
 * Directions of which any first few span about the same space as so many principal axes, by
 * orthogonal iteration (Golub and Van Loan, section 8.2.4). That is all that a filter needs, and it
 * takes far less code than {@link PrincipalAxes}, which a new process would have to compile.
 */
public final class NestedAxes {
  /** Later axes differ less in variance, and so take more rounds to tell apart. */
  private static final int AXES_PER_ROUND = 60;

  private static final int FEWEST_ROUNDS = 2;

  private NestedAxes() {}

  /**
   * Returns {@code count} orthonormal directions. Some are zero if the points span fewer.
   *
   * @param points centred rows of one length, scaled to about 1
   */
  public static double[][] fit(float[][] points, int count, Workers workers) {
    int dimensions = points[0].length;
    Panels rows = new Panels(points);
    Panels columns = Panels.ofColumns(points);
    float[][] directions = new float[count][];
    Arrays.setAll(directions, axis -> points[(int) ((long) axis * points.length / count)]);
    double[][] axes = new double[count][dimensions];
    int rounds = Math.max(FEWEST_ROUNDS, count / AXES_PER_ROUND);
    for (int round = 1; round <= rounds; round++) {
      float[][] scores = PrincipalAxes.multiply(directions, columns, workers);
      directions = PrincipalAxes.multiply(scores, rows, workers);
      for (int axis = 0; axis < count; axis++) {
        widen(directions[axis], axes[axis]);
        orthonormalise(axes, axis);
        // A second pass makes a direction orthogonal to within rounding, unless it loses much
        // again, and so was all rounding itself (Kahan and Parlett's "twice is enough").
        if (round == rounds && orthonormalise(axes, axis) < 0.5) {
          Arrays.fill(axes[axis], 0);
        }
        narrow(axes[axis], directions[axis]);
      }
    }
    return axes;
  }

  /** Removes the earlier axes from one, scales it to unit length, and returns its length before. */
  private static double orthonormalise(double[][] axes, int axis) {
    double[] own = axes[axis];
    for (int earlier = 0; earlier < axis; earlier++) {
      addScaled(own, axes[earlier], -dot(own, axes[earlier]));
    }
    double length = Math.sqrt(dot(own, own));
    scale(own, length > 0x1p-400 ? 1 / length : 0);
    return length;
  }

  private static double dot(double[] a, double[] b) {
    double even = 0;
    double odd = a.length % 2 == 0 ? 0 : a[0] * b[0];
    for (int i = a.length % 2; i < a.length; i += 2) {
      even += a[i] * b[i];
      odd += a[i + 1] * b[i + 1];
    }
    return even + odd;
  }

  private static void addScaled(double[] sum, double[] term, double factor) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += factor * term[i];
    }
  }

  private static void scale(double[] values, double factor) {
    for (int i = 0; i < values.length; i++) {
      values[i] *= factor;
    }
  }

  private static void widen(float[] from, double[] to) {
    for (int i = 0; i < to.length; i++) {
      to[i] = from[i];
    }
  }

  private static void narrow(double[] from, float[] to) {
    for (int i = 0; i < from.length; i++) {
      to[i] = (float) from[i];
    }
  }
}
