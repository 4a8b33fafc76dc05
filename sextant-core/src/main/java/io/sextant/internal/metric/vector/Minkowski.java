package io.sextant.internal.metric.vector;

import io.sextant.internal.cost.DistanceCosts;
import io.sextant.internal.kernel.vector.BoundKernels;
import io.sextant.internal.kernel.vector.DistanceKernels;
import io.sextant.internal.kernel.vector.DistanceKernels.Norm;
import io.sextant.internal.kernel.vector.Reals;
import io.sextant.internal.kernel.vector.SieveKernels;
import io.sextant.internal.metric.DistanceTransform;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.Sieve;
import io.sextant.metric.Fact;
import io.sextant.metric.VectorType;
import java.util.Optional;
import java.util.Set;

/** The p-norm of the differences: Manhattan, Euclidean and Chebyshev distance, and all between. */
public record Minkowski(double p) implements VectorDistance {
  /** With a smaller one, distances could overflow. */
  private static final double LEAST_P = 0.05;

  private static final double GREATEST_FINITE_P = 1e6;

  /** Whole powers up to this are products. */
  private static final int MOST_FACTORS = 64;

  /** A smaller sum of higher powers may have lost terms to underflow. */
  private static final double LEAST_SUM = 0x1p-900;

  /** Up to this many dimensions, the Euclidean bound on another norm beats pivots. */
  private static final int FEW_DIMENSIONS = 8;

  /** For p from 2 up to this, the Euclidean bound beats pivots in any number of dimensions. */
  private static final double NEARLY_ROUND = 4;

  public Minkowski {
    if (!((p >= LEAST_P && p <= GREATEST_FINITE_P) || p == Double.POSITIVE_INFINITY)) {
      throw new IllegalArgumentException(
          "minkowski's p must be from 0.05 to 1e6, not " + p + "; chebyshev is its limit");
    }
  }

  @Override
  public Set<Fact> facts() {
    return p >= 1 ? VectorDistance.super.facts() : Set.of(Fact.THREAD_SAFE);
  }

  @Override
  public Identity identity(VectorType<?> type) {
    if (Double.isInfinite(p)) {
      return Identity.named("chebyshev", type);
    }
    return p == 1 || p == 2
        ? Identity.named(p == 1 ? "manhattan" : "euclidean", type)
        : Identity.named("minkowski", type).with("p", p);
  }

  @Override
  public int imageLength(int dimensions) {
    return 0;
  }

  @Override
  public void map(double[] vector, double[] image) {}

  @Override
  public double distance(double[] a, double[] imageA, double[] b, double[] imageB) {
    return distance(a, b);
  }

  double distance(double[] a, double[] b) {
    if (hasKernel()) {
      double sum = DistanceKernels.sum(norm(), a, b);
      if (isSound(sum)) {
        return root(sum);
      }
    }
    return byShares(a, b);
  }

  private boolean hasKernel() {
    return Double.isInfinite(p) || (p <= MOST_FACTORS && p == Math.rint(p));
  }

  private Norm norm() {
    return new Norm((int) p); // Infinity becomes the greatest int, which is Norm.MAX.
  }

  private boolean isSound(double sum) {
    return p <= 2 || Double.isInfinite(p) || (sum >= LEAST_SUM && sum <= Double.MAX_VALUE);
  }

  private double root(double sum) {
    return p == 2
        ? Math.sqrt(sum)
        : p == 1 || Double.isInfinite(p) ? sum : StrictMath.pow(sum, 1 / p);
  }

  /** Powers of shares of the greatest difference cannot leave the range of a double. */
  private double byShares(double[] a, double[] b) {
    double greatest = DistanceKernels.sum(Norm.MAX, a, b);
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] == b[i] ? 0 : StrictMath.pow(Math.abs(a[i] - b[i]) / greatest, p);
    }
    return greatest * root(sum);
  }

  @Override
  public Evaluator newEvaluator(Vectors<?> vectors, Vectors<?> images) {
    return hasKernel() ? new BySums(vectors) : new ByBounds(vectors);
  }

  @Override
  public <T> Optional<Sieve<T>> sieve(Vectors<T> vectors) {
    return p == 1 || Double.isInfinite(p)
        ? SieveKernels.select(vectors.numbers())
            .map(kernels -> new NormSieve<>(kernels, norm(), vectors))
        : Optional.empty();
  }

  /** Below p = 2 the Euclidean norm is the smaller. Above, Hölder's inequality bounds it. */
  @Override
  public Optional<DistanceTransform> transform(int dimensions) {
    double factor = p < 2 ? 1 : StrictMath.pow(dimensions, 0.5 - 1 / p);
    return p == 2 ? Optional.empty() : Optional.of(new DistanceTransform.Linear(factor, 0));
  }

  @Override
  public boolean isTight(int dimensions) {
    return (p >= 2 && p <= NEARLY_ROUND) || dimensions <= FEW_DIMENSIONS;
  }

  @Override
  public DistanceCosts.LinearCost cost(Encoding encoding) {
    return !hasKernel()
        ? DistanceCosts.ANY_POWER
        : norm().suitsBytes() ? VectorDistance.super.cost(encoding) : DistanceCosts.WHOLE_POWER;
  }

  /** Sums whole powers in a kernel, which stops once the root would be above the limit. */
  private final class BySums implements Evaluator {
    private final Norm norm = norm();
    private final RowSums sums;
    private final Vectors<?>.Buffer rows;
    private double[] query = {};
    private double latestLimit = Double.NaN;

    /** A greater sum has its root above that limit. */
    private double most;

    BySums(Vectors<?> vectors) {
      sums = new RowSums(vectors);
      rows = vectors.newReader();
    }

    @Override
    public void bind(double[] vector, double[] image) {
      query = vector;
      sums.bind(vector);
    }

    @Override
    public double distance(int row, double limit) {
      if (limit != latestLimit) {
        latestLimit = limit;
        most = norm.term(limit * DistanceTransform.OUTWARD, 0) + LEAST_SUM;
      }
      double sum = sums.sum(norm, row, most);
      if (sum > most) {
        return Math.nextUp(limit);
      }
      return isSound(sum) ? root(sum) : byShares(query, rows.readRow(row));
    }
  }

  /** Takes true powers only for the rows that an estimate cannot rule out. */
  private final class ByBounds implements Evaluator {
    private final Vectors<?> vectors;
    private final Reals reals;
    private final BoundKernels kernels;
    private final Vectors<?>.Buffer rows;
    private double[] query = {};

    ByBounds(Vectors<?> vectors) {
      this.vectors = vectors;
      reals = vectors.reals();
      kernels = BoundKernels.select(vectors.numbers());
      rows = vectors.newReader();
    }

    @Override
    public void bind(double[] vector, double[] image) {
      query = vector;
    }

    @Override
    public double distance(int row, double limit) {
      // In units of the limit, the true powers of a hit add up to 1 at most.
      double scale = 1 / (limit + LEAST_SUM);
      double most = BoundKernels.POWER_EXCESS;
      return scale > 0 && kernels.powers(p, query, reals, vectors.start(row), scale, most) > most
          ? Math.nextUp(limit)
          : byShares(query, rows.readRow(row));
    }
  }
}
