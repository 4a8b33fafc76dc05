package io.sextant.internal.metric.vector;

import io.sextant.internal.kernel.vector.DistanceKernels;
import io.sextant.internal.kernel.vector.DistanceKernels.Norm;
import io.sextant.internal.metric.DistanceTransform;
import io.sextant.internal.metric.Identity;
import io.sextant.metric.Fact;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.VectorType;
import java.util.Optional;
import java.util.Set;

/**
 * The distances between directions. A vector's image is its squared length, and its point is its
 * unit vector.
 *
 * <p>Both come from a dot product, which is quick and for whole numbers exact. Where that would
 * lose too much, they come from the unit vectors.
 */
public enum Direction implements VectorDistance {
  ANGULAR,
  COSINE;

  /** Products of squared lengths between this and its inverse neither overflow nor underflow. */
  private static final double LEAST_SQUARE = 0x1p-500;

  /** Beyond this, the arc cosine would magnify the cosine's error more than {@link #GAIN} times. */
  private static final double STEEP = 0.99999;

  private static final double GAIN = 256;

  /** Below this square, four terms of the arc sine's series are as good as all, and quicker. */
  private static final double SHORT_CHORD = 0x1p-10;

  @Override
  public Set<Fact> facts() {
    return this == ANGULAR
        ? VectorDistance.super.facts()
        : Set.of(Fact.HAS_SIMILARITY, Fact.THREAD_SAFE);
  }

  @Override
  public int imageLength(int dimensions) {
    return 1;
  }

  @Override
  public void map(double[] vector, double[] image) {
    image[0] = DistanceKernels.sum(Norm.DOT, vector, vector);
    if (image[0] == 0 && greatest(vector) == 0) {
      throw new InvalidObjectException("is all zeros, and so has no direction");
    }
  }

  @Override
  public void toPoint(double[] vector, double[] image) {
    if (isUsual(image[0])) {
      double scale = 1 / Math.sqrt(image[0]);
      for (int i = 0; i < vector.length; i++) {
        vector[i] *= scale;
      }
    } else {
      System.arraycopy(unit(vector), 0, vector, 0, vector.length);
    }
  }

  @Override
  public double distance(double[] a, double[] imageA, double[] b, double[] imageB) {
    double dot = DistanceKernels.sum(Norm.DOT, a, b);
    double distance = byProduct(dot, imageA[0], imageB[0], Double.POSITIVE_INFINITY);
    return Double.isNaN(distance) ? byUnits(a, b) : distance;
  }

  /** Returns the distance or a bound above {@code limit}, or NaN if it needs the unit vectors. */
  double byProduct(double dot, double square, double otherSquare, double limit) {
    if (!isUsual(square) || !isUsual(otherSquare)) {
      return Double.NaN;
    }
    double lengths = Math.sqrt(square * otherSquare);
    if (this == COSINE) {
      return Math.clamp((lengths - dot) / lengths, 0, 2);
    }
    double cosine = dot / lengths;
    if (Math.abs(cosine) > STEEP) {
      return Double.NaN;
    }
    // The chord is shorter than the angle, and far quicker to find.
    return 2 * (1 - cosine) > limit * limit ? Math.nextUp(limit) : StrictMath.acos(cosine);
  }

  double byUnits(double[] a, double[] b) {
    double[] u = unit(a);
    double[] v = unit(b);
    double square = DistanceKernels.sum(Norm.L2, u, v);
    if (this == COSINE) {
      return Math.min(2, square / 2);
    } else if (square <= 2) {
      return arc(square);
    }
    for (int i = 0; i < v.length; i++) {
      v[i] = -v[i];
    }
    return Math.PI - arc(DistanceKernels.sum(Norm.L2, u, v));
  }

  /** Returns the angle between unit vectors from their squared distance, best if that is small. */
  static double arc(double square) {
    double chord = Math.sqrt(square);
    return square < SHORT_CHORD
        ? chord * (1 + square * (1.0 / 24 + square * (3.0 / 640 + square * (5.0 / 7168))))
        : 2 * StrictMath.asin(chord / 2);
  }

  private static boolean isUsual(double square) {
    return square >= LEAST_SQUARE && square <= 1 / LEAST_SQUARE;
  }

  /** Divides by the greatest number first, which gives parallel vectors the same doubles. */
  private static double[] unit(double[] vector) {
    double[] unit = vector.clone();
    VectorChecks.divide(unit, greatest(vector));
    VectorChecks.divide(unit, Math.sqrt(DistanceKernels.sum(Norm.DOT, unit, unit)));
    return unit;
  }

  private static double greatest(double[] vector) {
    return DistanceKernels.sum(Norm.MAX, vector, new double[vector.length]);
  }

  @Override
  public Optional<DistanceTransform> transform(int dimensions) {
    // A cosine, or a point's length, is off by less than a rounding for each term and a few more.
    double error = (dimensions + 32) * 0x1p-52;
    // The product and the lengths take under 2 * dimensions + 2 roundings together. The points' own
    // errors count in proportion to their distance, which the transform's outward factor covers.
    double cosineError = (dimensions + 2) * 0x1p-52;
    return Optional.of(
        this == COSINE
            ? new DistanceTransform.HalfSquare(cosineError)
            : new DistanceTransform.Chord(1, GAIN * error));
  }

  @Override
  public Evaluator newEvaluator(Vectors<?> vectors, Vectors<?> images) {
    RowSums sums = new RowSums(vectors);
    Vectors<?>.Buffer rows = vectors.newReader();
    return new Evaluator() {
      private double[] query = {};
      private double querySquare;

      @Override
      public void bind(double[] vector, double[] image) {
        query = vector;
        querySquare = image[0];
        sums.bind(vector);
      }

      @Override
      public double distance(int row, double limit) {
        double square = images.column().getDouble(images.start(row));
        double dot = sums.dot(row, querySquare, square);
        double distance = byProduct(dot, querySquare, square, limit);
        return Double.isNaN(distance) ? byUnits(query, rows.readRow(row)) : distance;
      }
    };
  }

  @Override
  public Identity identity(VectorType<?> type) {
    return Identity.named(this == ANGULAR ? "angular" : "cosine", type);
  }
}
