package io.sextant.internal.distributed;

import io.sextant.internal.algebra.PrincipalAxes;
import io.sextant.internal.embed.CentredSample;
import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.DistanceTransform;
import io.sextant.internal.metric.Points;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.metric.Metric;
import java.util.List;
import java.util.Optional;
import org.ejml.data.DMatrixRMaj;

/**
 * Coordinates along principal axes, for objects that are {@link Points}. They are plain sums in
 * double, since an index's projection in float may round differently from machine to machine.
 *
 * @param directions orthonormal
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record PointSpace(double[][] directions) implements BoundingSpace {
  /**
   * For each dimension, far above the relative error of a coordinate and of the axes' angles, over
   * all axes together.
   */
  private static final double ROUNDING = 0x1p-44;

  /** Points closer than this may be at distance 0, since their squares underflow. */
  private static final double UNDERFLOW = 1e-150;

  static <T> BoundingSpace fit(Store<T> sample, int most, Workers workers) {
    Points<T> points = sample.points().orElseThrow();
    float[][] centred = new CentredSample(points, sample.size()).points;
    int count = Math.min(most, Math.min(points.dimensions(), centred.length));
    DMatrixRMaj axes = PrincipalAxes.fit(centred, count, 2, workers);
    double[][] directions = new double[count][points.dimensions()];
    for (int axis = 0; axis < count; axis++) {
      for (int i = 0; i < points.dimensions(); i++) {
        directions[axis][i] = axes.get(i, axis);
      }
    }
    return new PointSpace(directions);
  }

  @Override
  public int axes() {
    return directions.length;
  }

  /** One object fixes the number of dimensions. */
  @Override
  public int[] anchors() {
    return new int[] {0};
  }

  @Override
  public <T> Locator<T> newLocator(Metric<T> metric, List<T> anchors) {
    Store<T> store = BuiltIn.storeFor(metric, anchors, Workers.ofThisThread());
    Points<T> points = store.points().orElseThrow();
    Points.Reader<T> reader = points.newReader();
    Optional<DistanceTransform> transform = points.transform();
    return new Locator<>() {
      private double[] point = {};
      private double reach;

      @Override
      public void start(T object, double radius) {
        point = reader.readQuery(object);
        double apart =
            transform.isPresent()
                ? transform.get().toPoints(radius)
                : radius * DistanceTransform.OUTWARD;
        // Neither this point nor any that it must find is longer.
        double length = apart;
        for (double number : point) {
          length += Math.abs(number);
        }
        reach = apart + ROUNDING * point.length * length + UNDERFLOW;
      }

      @Override
      public double coordinate(int axis) {
        double[] direction = directions[axis];
        double sum = 0;
        for (int i = 0; i < direction.length; i++) {
          sum += direction[i] * point[i];
        }
        return sum;
      }

      @Override
      public double gap(double coordinate, double low, double high) {
        return Math.max(low - coordinate, coordinate - high);
      }

      @Override
      public boolean reaches(double[] gaps) {
        double square = 0;
        for (double gap : gaps) {
          square += gap * gap;
        }
        return square <= reach * reach;
      }
    };
  }
}
