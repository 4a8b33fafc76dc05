package io.sextant.internal.metric.vector;

import io.sextant.internal.cost.DistanceCosts;
import io.sextant.internal.kernel.vector.BoundKernels;
import io.sextant.internal.kernel.vector.Reals;
import io.sextant.internal.metric.DistanceTransform;
import io.sextant.internal.metric.Identity;
import io.sextant.metric.Fact;
import io.sextant.metric.VectorType;
import java.util.Optional;
import java.util.Set;

/**
 * The root of the Jensen-Shannon divergence, in bits. A histogram's image is its total, and its
 * point is the roots of its shares.
 *
 * <p>Term by term, the divergence is from 1/2 to 1/(2 ln 2) of the points' squared distance, which
 * is Hellinger's.
 */
public record JensenShannon() implements VectorDistance {
  private static final double LN_2 = 0.6931471805599453;

  /** For shares closer than this, relative to their sum, the two logarithms would cancel. */
  private static final double CLOSE = 0.125;

  /** Covers the rounding of shares and of their roots, which moves a point by about 2^-52. */
  private static final double SLACK = 0x1p-45;

  @Override
  public Set<Fact> facts() {
    return Set.of(Fact.TRIANGLE_INEQUALITY, Fact.EMBEDS_IN_HILBERT_SPACE, Fact.THREAD_SAFE);
  }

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
    double total = image[0];
    for (int i = 0; i < vector.length; i++) {
      vector[i] = Math.sqrt(vector[i] / total);
    }
  }

  @Override
  public double distance(double[] a, double[] imageA, double[] b, double[] imageB) {
    VectorChecks.divide(a, imageA[0]);
    return distance(a, b, imageB[0]);
  }

  /** Overwrites {@code counts}. */
  private static double distance(double[] shares, double[] counts, double total) {
    VectorChecks.divide(counts, total);
    double sum = 0;
    for (int i = 0; i < shares.length; i++) {
      sum += term(shares[i], counts[i]);
    }
    return Math.sqrt(Math.min(1, sum / (2 * LN_2)));
  }

  /** Returns p ln(2p / (p + q)) + q ln(2q / (p + q)). */
  private static double term(double p, double q) {
    double both = p + q;
    if (p == 0 || q == 0) {
      return both * LN_2;
    }
    double ratio = (p - q) / both;
    if (Math.abs(ratio) >= CLOSE) {
      return p * StrictMath.log(2 * p / both) + q * StrictMath.log(2 * q / both);
    }
    double series = 0;
    for (int k = 8; k > 0; k--) {
      series = (series + 1.0 / (2 * k * (2 * k - 1))) * (ratio * ratio);
    }
    return both * series;
  }

  @Override
  public Optional<DistanceTransform> transform(int dimensions) {
    return Optional.of(new DistanceTransform.Linear(Math.sqrt(2), SLACK));
  }

  @Override
  public DistanceCosts.LinearCost cost(Encoding encoding) {
    return DistanceCosts.JENSEN_SHANNON;
  }

  @Override
  public Evaluator newEvaluator(Vectors<?> vectors, Vectors<?> images) {
    BoundKernels kernels = BoundKernels.select(vectors.numbers());
    Reals reals = vectors.reals();
    Vectors<?>.Buffer rows = vectors.newReader();
    return new Evaluator() {
      private double[] shares = {};

      @Override
      public void bind(double[] vector, double[] image) {
        shares = vector;
        VectorChecks.divide(shares, image[0]);
      }

      @Override
      public double distance(int row, double limit) {
        double total = images.column().getDouble(images.start(row));
        double reach = limit * DistanceTransform.OUTWARD + SLACK;
        double most = 4 * LN_2 * reach * reach;
        return reach < 1
                && kernels.divergence(shares, reals, vectors.start(row), 1 / total, most) > most
            ? Math.nextUp(limit)
            : JensenShannon.distance(shares, rows.readRow(row), total);
      }
    };
  }

  @Override
  public Identity identity(VectorType<?> type) {
    return Identity.named("jensen-shannon", type);
  }
}
