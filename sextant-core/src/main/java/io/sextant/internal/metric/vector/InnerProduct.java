package io.sextant.internal.metric.vector;

import io.sextant.internal.kernel.vector.DistanceKernels;
import io.sextant.internal.kernel.vector.DistanceKernels.Norm;
import io.sextant.internal.metric.DistanceTransform;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.Points;
import io.sextant.metric.Fact;
import io.sextant.metric.VectorType;
import java.util.Optional;
import java.util.Set;

/** The negative of the dot product. A vector's image is its squared length. */
public enum InnerProduct implements VectorDistance {
  INSTANCE;

  @Override
  public Set<Fact> facts() {
    return Set.of(Fact.HAS_SIMILARITY, Fact.NEGATED_SIMILARITY, Fact.THREAD_SAFE);
  }

  @Override
  public int imageLength(int dimensions) {
    return 1;
  }

  @Override
  public void map(double[] vector, double[] image) {
    image[0] = DistanceKernels.sum(Norm.DOT, vector, vector);
  }

  @Override
  public double distance(double[] a, double[] imageA, double[] b, double[] imageB) {
    return negated(DistanceKernels.sum(Norm.DOT, a, b));
  }

  /** Unlike a minus sign, this never gives a negative zero. */
  private static double negated(double product) {
    return 0 - product;
  }

  @Override
  public Evaluator newEvaluator(Vectors<?> vectors, Vectors<?> images) {
    RowSums sums = new RowSums(vectors);
    return new Evaluator() {
      private double querySquare;

      @Override
      public void bind(double[] vector, double[] image) {
        querySquare = image[0];
        sums.bind(vector);
      }

      @Override
      public double distance(int row, double limit) {
        return negated(sums.dot(row, querySquare, images.column().getDouble(images.start(row))));
      }
    };
  }

  @Override
  public <T> Points<T> points(VectorStore<T> store) {
    return new InnerProductPoints<>(store);
  }

  /** Its points have a transform for each query. */
  @Override
  public Optional<DistanceTransform> transform(int dimensions) {
    return Optional.empty();
  }

  @Override
  public Identity identity(VectorType<?> type) {
    return Identity.named("inner-product", type);
  }
}
