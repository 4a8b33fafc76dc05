package io.sextant.internal.metric;

/**
 * An increasing map from the distance of two objects to the most that their {@link Points} can be
 * apart. Both directions are rounded outward, and allow for the rounding of the points and of the
 * distance itself.
 *
 * <p>It works one way only: that two points are near proves nothing of their objects.
 */
public sealed interface DistanceTransform {
  /** Covers the relative error of a distance, which sums up to 2^20 terms, and of these maps. */
  double OUTWARD = 1 + 0x1p-28;

  /** Returns the most that points can be apart whose objects are within {@code distance}. */
  double toPoints(double distance);

  /** Returns the least distance of objects whose points are at least {@code apart}, from 0 up. */
  double toObjects(double apart);

  /** Returns whether the nearest points are the nearest objects, but for rounding. */
  default boolean keepsOrder() {
    return !(this instanceof Linear);
  }

  /** Points are at most {@code factor * distance + slack} apart. */
  record Linear(double factor, double slack) implements DistanceTransform {
    @Override
    public double toPoints(double distance) {
      return (factor * distance + slack) * OUTWARD;
    }

    @Override
    public double toObjects(double apart) {
      return (apart / OUTWARD - slack) / factor;
    }
  }

  /** The distance is half the points' squared distance, give or take {@code slack}. */
  record HalfSquare(double slack) implements DistanceTransform {
    @Override
    public double toPoints(double distance) {
      return Math.sqrt(2 * (distance + slack)) * OUTWARD;
    }

    @Override
    public double toObjects(double apart) {
      return apart * apart * (0.5 / OUTWARD) - slack;
    }
  }

  /**
   * The points are unit vectors, and the distance is their angle times {@code radius}. Short series
   * stand for the sine and its inverse; each errs to the safe side, by little at a small angle.
   *
   * @param slack the angle's error
   */
  record Chord(double radius, double slack) implements DistanceTransform {
    @Override
    public double toPoints(double distance) {
      double angle = distance / radius + slack;
      double square = angle * angle;
      return angle >= Math.PI
          ? Double.POSITIVE_INFINITY
          : angle * (1 - square * (1.0 / 24 - square * (1.0 / 1920))) * OUTWARD;
    }

    @Override
    public double toObjects(double apart) {
      double square = apart * apart;
      double angle = apart * (1 + square * (1.0 / 24 + square * (3.0 / 640)));
      return (angle * (1 / OUTWARD) - slack) * radius;
    }
  }

  /**
   * The distance is {@code -unit} times the dot product of the points, give or take {@code slack}
   * units, and no point is longer than 1.
   */
  record Product(double unit, double slack) implements DistanceTransform {
    @Override
    public double toPoints(double distance) {
      return Math.sqrt(Math.max(0, 2 * (1 + distance / unit + slack))) * OUTWARD;
    }

    @Override
    public double toObjects(double apart) {
      return (apart * apart * (0.5 / OUTWARD) - slack - 1) * unit;
    }
  }
}
