package io.sextant.internal.metric.vector;

import static io.sextant.internal.kernel.vector.DistanceKernels.SUMS;

import io.sextant.internal.cost.DistanceCosts;
import io.sextant.internal.kernel.vector.DistanceKernels;
import io.sextant.internal.metric.DistanceTransform;
import io.sextant.internal.metric.Identity;
import io.sextant.metric.VectorType;
import java.util.Optional;

/**
 * The earth mover's distance on a line. A histogram's image is its total, and its point is its
 * cumulative shares, between which this is the Manhattan distance. A row's point is worked out each
 * time, since it would take up to eight times the row's memory.
 */
public record EarthMover() implements VectorDistance {
  private static final Minkowski MANHATTAN = new Minkowski(1);

  @Override
  public int imageLength(int dimensions) {
    return 1;
  }

  @Override
  public void map(double[] vector, double[] image) {
    image[0] = VectorChecks.totalOfHistogram(vector);
  }

  @Override
  public void toPoint(double[] vector, double[] image) {
    double sum = 0;
    for (int i = 0; i < vector.length; i++) {
      sum += vector[i];
      vector[i] = sum / image[0];
    }
  }

  @Override
  public double distance(double[] a, double[] imageA, double[] b, double[] imageB) {
    toPoint(a, imageA);
    return distance(a, b, imageB[0], Double.POSITIVE_INFINITY);
  }

  /** Sums as {@link DistanceKernels} do, and stops once that is above {@code limit}. */
  private static double distance(double[] point, double[] counts, double total, double limit) {
    double[] moved = new double[SUMS];
    double sum = 0;
    double distance = 0;
    for (int from = 0; from < point.length && distance <= limit; from += SUMS) {
      for (int i = 0; i < SUMS && from + i < point.length; i++) {
        sum += counts[from + i];
        moved[i] += Math.abs(point[from + i] - sum / total);
      }
      distance =
          ((moved[0] + moved[4]) + (moved[2] + moved[6]))
              + ((moved[1] + moved[5]) + (moved[3] + moved[7]));
    }
    return distance;
  }

  @Override
  public Evaluator newEvaluator(Vectors<?> vectors, Vectors<?> images) {
    Vectors<?>.Buffer rows = vectors.newReader();
    return new Evaluator() {
      private double[] point = {};

      @Override
      public void bind(double[] vector, double[] image) {
        point = vector;
        toPoint(point, image);
      }

      @Override
      public double distance(int row, double limit) {
        double total = images.column().getDouble(images.start(row));
        return EarthMover.distance(point, rows.readRow(row), total, limit);
      }
    };
  }

  @Override
  public Optional<DistanceTransform> transform(int dimensions) {
    return MANHATTAN.transform(dimensions);
  }

  @Override
  public boolean isTight(int dimensions) {
    return MANHATTAN.isTight(dimensions);
  }

  @Override
  public DistanceCosts.LinearCost cost(Encoding encoding) {
    return DistanceCosts.EARTH_MOVER;
  }

  @Override
  public Identity identity(VectorType<?> type) {
    return Identity.named("emd", type);
  }
}
