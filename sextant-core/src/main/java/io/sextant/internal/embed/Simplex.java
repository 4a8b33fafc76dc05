package io.sextant.internal.embed;

import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import java.util.Arrays;

/**
 * Gives coordinates to an object from its distances to pivots, for a metric that embeds in Hilbert
 * space: the n-simplex of Connor, Vadicamo and Rabitti. The first pivot is the origin and each
 * further one adds an axis, as in FastMap. A code is the coordinates and then the height above the
 * pivots' span. Two codes are no farther apart than their objects, after any number of pivots.
 *
 * <p>Rounded distances do not quite embed, and nearly dependent pivots would magnify that without
 * limit. So every object is first lifted into a dimension of its own: the squared distance of a and
 * b becomes d² + lift(a) + lift(b). Let r be an object's distance to the origin, in units, and t =
 * 1 + 2r². If each d² is off by at most η(1 + d²), then that is at most η t(a) t(b). Distances
 * embed when Σ w(a) w(b) d² ≤ 0 for all weights w that sum to 0. Among n objects the errors add at
 * most (n - 1) η Σ w²t² to that sum, by Cauchy-Schwarz, and the lifts take away 2 Σ w² lift. So
 * with lifts of n η t² / 2, the pivots and any two objects truly embed, however ill-conditioned
 * they are. The squared distance of two codes is then at most d² plus the two lifts, and a height
 * with no real value refutes the metric.
 */
public final class Simplex {
  /**
   * The units from the origin beyond which an object's lift is several times its squared distance.
   * It can then stand at this height above the origin, where nothing overflows.
   */
  public static final double FAR = 2048;

  /**
   * The least η: eight roundings to float. Longer sums err more, but seldom all one way, as the
   * bound assumes; and {@link SimplexPivots} raises the lift when it sees that they need it.
   */
  private static final double ROUNDING = 0x1p-21;

  private final double unit;
  private final double liftFactor;

  /** The pivots' lifts. */
  private final double[] lifts;

  /** The pivots' lifted squared distances to the origin. */
  private final double[] lengths;

  /** Each pivot's code under the pivots before it. Together they are a Cholesky factor. */
  private final double[][] vertices;

  /**
   * Builds the simplex of pivots that embed once they are lifted.
   *
   * @param between for each pivot, its distances to those before it
   * @param unit a usual distance to the first pivot
   * @param noise a factor from t² to lifts that the distances are known to need
   */
  Simplex(double[][] between, double unit, double noise) {
    this.unit = unit;
    liftFactor = liftFactor(between.length, noise);
    lifts = new double[between.length];
    lengths = new double[between.length];
    vertices = new double[between.length][];
    Apex apex = new Apex();
    for (int pivot = 0; pivot < between.length; pivot++) {
      apex.clear();
      for (int earlier = 0; earlier < pivot; earlier++) {
        apex.add(between[pivot][earlier]);
      }
      lifts[pivot] = lift(pivot == 0 ? 0 : between[pivot][0] / unit);
      lengths[pivot] = apex.length;
      vertices[pivot] = new double[pivot];
      for (int axis = 0; axis < pivot; axis++) {
        vertices[pivot][axis] = apex.code(axis);
      }
    }
  }

  /** Reads a simplex of so many pivots. */
  public Simplex(Loader in, int pivots) {
    unit = in.readDouble();
    liftFactor = in.readDouble();
    lifts = in.readDoubles();
    lengths = in.readDoubles();
    in.require(lifts.length == pivots && lengths.length == pivots, "its simplex lacks a pivot");
    vertices = new double[pivots][];
    Arrays.setAll(vertices, _ -> in.readDoubles());
  }

  public void save(Saver out) {
    out.writeDouble(unit);
    out.writeDouble(liftFactor);
    out.writeDoubles(lifts);
    out.writeDoubles(lengths);
    Arrays.stream(vertices).forEach(out::writeDoubles);
  }

  /** Returns the factor from t² to lifts, for some pivots and two more objects. */
  static double liftFactor(int pivots, double noise) {
    return Math.max(noise, (pivots + 2) * ROUNDING / 2);
  }

  /** Returns t² for an object that lies {@code radius} units from the origin. */
  static double exposure(double radius) {
    return square(1 + 2 * radius * radius);
  }

  static double square(double value) {
    return value * value;
  }

  public int pivots() {
    return vertices.length;
  }

  /** Returns the distance that is 1 between codes. */
  public double unit() {
    return unit;
  }

  /** Returns the lift of an object that lies {@code radius} units from the origin. */
  public double lift(double radius) {
    return liftFactor * exposure(radius);
  }

  public long bytes() {
    return (long) pivots() * (pivots() + 3) / 2 * Double.BYTES;
  }

  /** One object's code, which grows by a number with each pivot. It serves one thread. */
  public final class Apex {
    private final double[] coordinates = new double[vertices.length];
    private int pivots;
    private double radius;
    private double length;
    private double squaredHeight;

    /** Starts on another object. */
    public void clear() {
      pivots = 0;
    }

    /** Takes the distance to the next pivot. Returns false if no point can have these distances. */
    public boolean add(double distance) {
      int pivot = pivots++;
      if (pivot == 0) {
        radius = distance / unit;
        length = radius < FAR ? square(radius) + lift(radius) + lifts[0] : square(FAR);
        squaredHeight = length;
        return true;
      }
      double coordinate = radius < FAR ? along(pivot, distance / unit) : 0;
      coordinates[pivot - 1] = coordinate;
      squaredHeight -= square(coordinate);
      return squaredHeight >= 0;
    }

    /** The cosine law gives the dot product with the pivot, of which earlier axes explain part. */
    private double along(int pivot, double distance) {
      double product =
          (length + lengths[pivot] - square(distance) - lift(radius) - lifts[pivot]) / 2;
      double[] vertex = vertices[pivot];
      for (int axis = 0; axis < pivot - 1; axis++) {
        product -= vertex[axis] * coordinates[axis];
      }
      return product / vertex[pivot - 1];
    }

    /** Returns how many distances it has taken, which is the length of the code. */
    public int pivots() {
      return pivots;
    }

    /** Returns a coordinate, or in the last place the height. */
    public double code(int place) {
      return place < pivots - 1 ? coordinates[place] : Math.sqrt(squaredHeight);
    }

    /** Returns the distance to the first pivot, in units. */
    public double radius() {
      return radius;
    }

    /** Returns the code's Euclidean length. */
    public double norm() {
      return Math.sqrt(length);
    }
  }
}
