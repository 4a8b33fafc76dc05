package io.sextant.internal.metric.vector;

import io.sextant.internal.metric.DistanceTransform;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.Points;
import io.sextant.metric.Fact;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.VectorType;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;

/**
 * Euclidean distance between whitened vectors: those that the covariance's Cholesky factor maps to
 * the given ones. Whitening takes quadratic time, so each is stored as its vector's image.
 *
 * <p>An axis that earlier ones determine has no pivot, and is left out. That is a generalised
 * inverse, so between vectors that obey the dependence it gives what the pseudo-inverse gives.
 */
public final class Mahalanobis implements VectorDistance {
  private static final Minkowski EUCLIDEAN = new Minkowski(2);

  /** An axis is determined if earlier ones leave no more than this share of its variance. */
  private static final double DETERMINED = 1e-10;

  /** How far, in correlation, rounding may take a matrix from being a covariance. */
  private static final double ROUNDING = 1e-4;

  /** The factor's columns, each from its diagonal on. Those without a pivot are zeros. */
  private final double[][] factor;

  private final Identity.Square given;

  public Mahalanobis(double[][] covariance) {
    int size = covariance.length;
    Covariance.checkSize(size);
    factor = new double[size][];
    double[] deviations = new double[size];
    for (int j = 0; j < size; j++) {
      require(covariance[j].length == size, "square");
      factor[j] = covariance[j].clone();
      deviations[j] = Math.sqrt(Math.abs(covariance[j][j]));
    }
    for (int j = 0; j < size; j++) {
      for (int i = 0; i < size; i++) {
        require(Double.isFinite(covariance[i][j]), "finite");
        double asymmetry = Math.abs(covariance[i][j] - covariance[j][i]);
        require(asymmetry <= ROUNDING * deviations[i] * deviations[j], "symmetric");
      }
    }
    given =
        new Identity.Square(
            "", Arrays.stream(covariance).flatMapToDouble(Arrays::stream).toArray());
    for (int j = 0; j < size; j++) {
      eliminate(j, deviations);
    }
  }

  private void eliminate(int axis, double[] deviations) {
    double[] column = factor[axis];
    if (!(column[axis] > DETERMINED * deviations[axis] * deviations[axis])) {
      for (int i = axis; i < column.length; i++) {
        double allowed = ROUNDING * deviations[axis] * deviations[i];
        require(Math.abs(column[i]) <= allowed, "positive semi-definite");
        column[i] = 0;
      }
      return;
    }
    double pivot = Math.sqrt(column[axis]);
    column[axis] = pivot;
    for (int i = axis + 1; i < column.length; i++) {
      column[i] /= pivot;
    }
    for (int later = axis + 1; later < column.length; later++) {
      Covariance.addMultiple(factor[later], -column[later], column, later);
    }
  }

  private static void require(boolean condition, String quality) {
    if (!condition) {
      throw new IllegalArgumentException("a covariance matrix must be " + quality);
    }
  }

  @Override
  public Set<Fact> facts() {
    return Set.of(Fact.TRIANGLE_INEQUALITY, Fact.EMBEDS_IN_HILBERT_SPACE, Fact.THREAD_SAFE);
  }

  @Override
  public int imageLength(int dimensions) {
    return dimensions;
  }

  @Override
  public boolean measuresImages() {
    return true;
  }

  @Override
  public void map(double[] vector, double[] image) {
    if (vector.length != factor.length) {
      throw new InvalidObjectException(
          "has " + vector.length + " numbers where the covariance is for " + factor.length);
    }
    System.arraycopy(vector, 0, image, 0, vector.length);
    for (int axis = 0; axis < image.length; axis++) {
      double pivot = factor[axis][axis];
      image[axis] = pivot == 0 ? 0 : image[axis] / pivot;
      if (!(Math.abs(image[axis]) <= Points.MAX_COORDINATE)) {
        throw new InvalidObjectException("lies more than 1e150 standard deviations from 0");
      }
      Covariance.addMultiple(image, -image[axis], factor[axis], axis + 1);
    }
  }

  @Override
  public double distance(double[] a, double[] imageA, double[] b, double[] imageB) {
    return EUCLIDEAN.distance(imageA, imageB);
  }

  @Override
  public Evaluator newEvaluator(Vectors<?> vectors, Vectors<?> images) {
    Evaluator evaluator = EUCLIDEAN.newEvaluator(images, images);
    return new Evaluator() {
      @Override
      public void bind(double[] vector, double[] image) {
        evaluator.bind(image, image);
      }

      @Override
      public double distance(int row, double limit) {
        return evaluator.distance(row, limit);
      }
    };
  }

  @Override
  public Optional<DistanceTransform> transform(int dimensions) {
    return Optional.empty();
  }

  @Override
  public Identity identity(VectorType<?> type) {
    return Identity.named("mahalanobis", type).with(given);
  }
}
