package io.sextant.internal.embed;

/** The Minkowski distance between coordinates, for a {@code p} from 1 to infinity. */
public record Lp(double p) {
  public static final Lp EUCLIDEAN = new Lp(2);

  public Lp {
    if (!(p >= 1)) {
      throw new IllegalArgumentException("p must be 1 or more, or infinite, not " + p);
    }
  }

  /** Returns k^(1/p): the length of a step of 1 along each of k axes. */
  public double diagonal(int axes) {
    return StrictMath.pow(axes, 1 / p);
  }

  public double distance(double[] a, double[] b) {
    double largest = 0;
    for (int axis = 0; axis < a.length; axis++) {
      // Two infinite coordinates differ by NaN, which both loops pass over.
      double difference = Math.abs(a[axis] - b[axis]);
      largest = difference > largest ? difference : largest;
    }
    if (Double.isInfinite(p) || Double.isInfinite(largest)) {
      return largest;
    }
    // Powers of shares of the largest difference cannot overflow.
    double sum = 0;
    for (int axis = 0; axis < a.length; axis++) {
      double share = Math.abs(a[axis] - b[axis]) / largest;
      sum += share > 0 ? power(share) : 0;
    }
    return largest * root(sum);
  }

  /** Returns what a length becomes with one more axis, on which it has {@code difference}. */
  public double extend(double length, double difference) {
    double larger = Math.max(length, difference);
    return Double.isInfinite(p) || larger == 0
        ? larger
        : larger * root(1 + power(Math.min(length, difference) / larger));
  }

  private double power(double value) {
    return p == 1 ? value : p == 2 ? value * value : StrictMath.pow(value, p);
  }

  private double root(double value) {
    return p == 1 ? value : p == 2 ? Math.sqrt(value) : StrictMath.pow(value, 1 / p);
  }
}
