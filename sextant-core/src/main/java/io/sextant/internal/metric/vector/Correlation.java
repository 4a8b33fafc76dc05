package io.sextant.internal.metric.vector;

import io.sextant.internal.kernel.vector.DistanceKernels;
import io.sextant.internal.kernel.vector.DistanceKernels.Norm;
import io.sextant.internal.kernel.vector.Reals;
import io.sextant.internal.metric.DistanceTransform;
import io.sextant.internal.metric.Identity;
import io.sextant.metric.Fact;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.VectorType;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;

/**
 * 1 minus Pearson's r: the cosine distance between centred vectors. An image is the centred
 * vector's squared length, as {@link Direction} reads it, and then the mean.
 *
 * <p>The first number is subtracted before the mean is taken, so that a large offset does not round
 * the mean. Rows are centred as they are measured, since centred copies would triple the memory.
 */
public enum Correlation implements VectorDistance {
  INSTANCE;

  private static final int SQUARE = 0;
  private static final int MEAN = 1;

  @Override
  public Set<Fact> facts() {
    return Direction.COSINE.facts();
  }

  @Override
  public int imageLength(int dimensions) {
    return 2;
  }

  @Override
  public void map(double[] vector, double[] image) {
    double sum = 0;
    for (double value : vector) {
      sum += value - vector[0];
    }
    if (sum == 0 && Arrays.stream(vector).allMatch(value -> value == vector[0])) {
      throw new InvalidObjectException("is constant, and so has no correlation");
    }
    image[MEAN] = sum / vector.length;
    Direction.COSINE.map(centre(vector.clone(), image[MEAN]), image);
  }

  /** Centres a vector in place, and returns it. */
  private static double[] centre(double[] vector, double mean) {
    double first = vector[0];
    for (int i = 0; i < vector.length; i++) {
      vector[i] = vector[i] - first - mean;
    }
    return vector;
  }

  @Override
  public void toPoint(double[] vector, double[] image) {
    Direction.COSINE.toPoint(centre(vector, image[MEAN]), image);
  }

  @Override
  public double distance(double[] a, double[] imageA, double[] b, double[] imageB) {
    return Direction.COSINE.distance(
        centre(a, imageA[MEAN]), imageA, centre(b, imageB[MEAN]), imageB);
  }

  @Override
  public Evaluator newEvaluator(Vectors<?> vectors, Vectors<?> images) {
    Vectors<?>.Buffer rows = vectors.newReader();
    Vectors<?>.Buffer rowImages = images.newReader();
    DistanceKernels kernels = DistanceKernels.select(vectors.size(), vectors.dimensions());
    // The kernels read a column, so each centred row passes through this one.
    Reals scratch = Vectors.ofDoubles(1, vectors.dimensions()).reals();
    return new Evaluator() {
      private double[] query = {};
      private double querySquare;

      @Override
      public void bind(double[] vector, double[] image) {
        query = centre(vector, image[MEAN]);
        querySquare = image[SQUARE];
      }

      @Override
      public double distance(int row, double limit) {
        double[] image = rowImages.readRow(row);
        double[] centred = centre(rows.readRow(row), image[MEAN]);
        scratch.column().write(0, centred, 0, centred.length);
        double dot = kernels.sumTo(Norm.DOT, query, scratch, 0, Double.POSITIVE_INFINITY);
        double distance = Direction.COSINE.byProduct(dot, querySquare, image[SQUARE], limit);
        return Double.isNaN(distance) ? Direction.COSINE.byUnits(query, centred) : distance;
      }
    };
  }

  @Override
  public Optional<DistanceTransform> transform(int dimensions) {
    return Direction.COSINE.transform(dimensions);
  }

  @Override
  public Identity identity(VectorType<?> type) {
    return Identity.named("correlation", type);
  }
}
