package io.sextant.internal.metric.vector;

import io.sextant.internal.cost.DistanceCosts;
import io.sextant.internal.metric.DistanceTransform;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.storage.Column;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.VectorType;
import java.util.Optional;

/**
 * Kilometres along a great circle. A place's image is its unit vector, so that a distance takes one
 * arc sine and no other trigonometry.
 */
public record Haversine() implements VectorDistance {
  /** The Earth's mean radius in kilometres. */
  private static final double RADIUS = 6371.0088;

  // The sine and cosine of each quarter turn.
  private static final double[] SINES = {0, 1, 0, -1};
  private static final double[] COSINES = {1, 0, -1, 0};

  @Override
  public int imageLength(int dimensions) {
    return 3;
  }

  @Override
  public boolean measuresImages() {
    return true;
  }

  @Override
  public void map(double[] place, double[] image) {
    if (place.length != 2) {
      throw new InvalidObjectException(
          "has " + place.length + " numbers, but a place is a latitude and a longitude");
    } else if (Math.abs(place[0]) > 90) {
      throw new InvalidObjectException(
          "has the latitude "
              + place[0]
              + ", outside -90 to 90. Are the columns swapped? Latitude comes first");
    } else if (Math.abs(place[1]) > 360) {
      throw new InvalidObjectException(
          "has the longitude " + place[1] + ", outside -360 to 360 degrees");
    }
    toCircle(place[0], image);
    double ring = image[0];
    image[2] = image[1];
    toCircle(place[1], image);
    image[0] *= ring;
    image[1] *= ring;
  }

  /**
   * Writes a cosine and a sine. Quarter turns come off in degrees, where that is exact, so all the
   * spellings of a pole or of the date line are one point.
   */
  private static void toCircle(double degrees, double[] out) {
    double quarters = Math.rint(degrees / 90);
    double rest = Math.toRadians(degrees - 90 * quarters);
    double sine = StrictMath.sin(rest);
    double cosine = Math.sqrt(1 - sine * sine);
    int turn = (int) quarters & 3;
    out[0] = cosine * COSINES[turn] - sine * SINES[turn];
    out[1] = sine * COSINES[turn] + cosine * SINES[turn];
  }

  @Override
  public double distance(double[] a, double[] imageA, double[] b, double[] imageB) {
    return distance(imageA, imageB[0], imageB[1], imageB[2]);
  }

  private static double distance(double[] from, double x, double y, double z) {
    double square = square(from[0] - x, from[1] - y, from[2] - z);
    return RADIUS
        * (square <= 2
            ? Direction.arc(square)
            : Math.PI - Direction.arc(square(from[0] + x, from[1] + y, from[2] + z)));
  }

  private static double square(double x, double y, double z) {
    return x * x + y * y + z * z;
  }

  @Override
  public Optional<DistanceTransform> transform(int dimensions) {
    // The points are the very images that are measured, so the slack is for underflow alone.
    return Optional.of(new DistanceTransform.Chord(RADIUS, 0x1p-500));
  }

  @Override
  public DistanceCosts.LinearCost cost(Encoding encoding) {
    return DistanceCosts.HAVERSINE;
  }

  @Override
  public Evaluator newEvaluator(Vectors<?> vectors, Vectors<?> images) {
    Column units = images.column();
    return new Evaluator() {
      private double[] query = {};

      @Override
      public void bind(double[] vector, double[] image) {
        query = image;
      }

      @Override
      public double distance(int row, double limit) {
        long at = 3L * Double.BYTES * row;
        return Haversine.distance(
            query,
            units.getDouble(at),
            units.getDouble(at + Double.BYTES),
            units.getDouble(at + 2 * Double.BYTES));
      }
    };
  }

  @Override
  public Identity identity(VectorType<?> type) {
    return Identity.named("haversine", type);
  }
}
