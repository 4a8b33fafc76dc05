package io.sextant.internal.filter;

import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import java.util.Arrays;

/**
 * Bounds on the third side of a triangle from the other two, which allow for rounding in all three.
 *
 * @param usual a typical distance; smaller ones may have as large an error as it has
 * @param longest a distance that the metric is known to compute without overflow
 * @param whole whether distances are whole numbers
 */
public record Triangles(double usual, double longest, boolean whole) {
  /** The relative error of a distance. About 1e-4 allows for long sums in float. */
  private static final double ROUNDING = 0x1p-13;

  /**
   * The error at 0, relative to the usual distance, of the root of a sum in float whose terms
   * cancel. It is an error of the square, so it fades as distances grow.
   */
  private static final double NOISE = 0x1p-8;

  /** Below about this, squares underflow and built-in metrics lose their triangle inequality. */
  private static final double LEAST_USUAL = 1e-142;

  public static Triangles fit(double[][] sample, boolean whole) {
    double[] finite =
        Arrays.stream(sample)
            .flatMapToDouble(Arrays::stream)
            .filter(d -> d > 0 && Double.isFinite(d))
            .sorted()
            .toArray();
    return finite.length == 0
        ? new Triangles(1, 0, whole)
        : new Triangles(
            Math.max(LEAST_USUAL, finite[finite.length / 2]), finite[finite.length - 1], whole);
  }

  /** Returns how far, at least, one side is from a range that holds another. It may be negative. */
  public double gap(double side, double low, double high) {
    double below = atLeast(low) - atMost(side);
    double above = atLeast(side) - atMost(high);
    return below > above ? below : above;
  }

  /** Returns the lower bound that a gap proves for the third side, which is rounded too. */
  public double lowerBound(double gap) {
    return whole ? Math.ceil(atLeast(gap)) : atLeast(gap);
  }

  /** Returns an upper bound, given one side and the most that another can be. */
  public double upperBound(double side, double high) {
    double bound = atMost(atMost(side) + atMost(high));
    if (bound > longest) {
      return Double.POSITIVE_INFINITY;
    }
    return whole ? Math.floor(bound) : bound;
  }

  /** Returns whether three sides would make a bound false. */
  public boolean isBroken(double a, double b, double c) {
    return lowerBound(gap(a, b, b)) > c || lowerBound(gap(a, c, c)) > b;
  }

  /** Returns whether two distances are further apart than rounding explains. */
  public boolean differ(double a, double b) {
    return gap(a, b, b) > 0;
  }

  public double atLeast(double distance) {
    // Infinity may be an overflow, so it proves only that the distance is long.
    double finite = distance == Double.POSITIVE_INFINITY ? longest : distance;
    return finite - slack(finite);
  }

  public double atMost(double distance) {
    return distance + slack(distance);
  }

  private double slack(double distance) {
    double rounding = ROUNDING * (distance > usual ? distance : usual);
    double noise = NOISE * usual;
    return whole ? rounding : rounding + noise * (distance > noise ? noise / distance : 1);
  }

  public void save(Saver out) {
    out.writeDouble(usual);
    out.writeDouble(longest);
    out.writeBoolean(whole);
  }

  public static Triangles open(Loader in) {
    return new Triangles(in.readDouble(), in.readDouble(), in.readBoolean());
  }
}
