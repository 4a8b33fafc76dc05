package io.sextant.internal.distributed;

import io.sextant.internal.filter.Triangles;
import io.sextant.internal.filter.pivot.TriangleCheck;
import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Store;
import io.sextant.internal.pivot.Distances;
import io.sextant.internal.pivot.GreedySelection;
import io.sextant.internal.run.Workers;
import io.sextant.metric.Metric;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Distances to pivots, for any true metric.
 *
 * @param anchors the pivots
 * @param usual and {@code longest} are those of {@link Triangles}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record PivotSpace(int[] anchors, double usual, double longest, boolean whole)
    implements BoundingSpace {

  /** Chooses pivots among a store's rows, and checks the triangle inequality on them. */
  static <T> BoundingSpace fit(Store<T> sample, boolean whole, int most, Workers workers) {
    Distances<T> distances = new Distances<>(sample, workers);
    int[] pivots =
        new GreedySelection()
            .select(distances, Math.min(most, sample.size()), new SplittableRandom(0));
    double[][] toPivots = distances.distances(IntStream.range(0, sample.size()).toArray(), pivots);
    Triangles triangles = Triangles.fit(toPivots, whole);
    double[][] between =
        Arrays.stream(pivots).mapToObj(row -> toPivots[row]).toArray(double[][]::new);
    TriangleCheck check = new TriangleCheck(sample, pivots, between, triangles);
    for (int row = 0; row < toPivots.length; row++) {
      check.checkRow(row, toPivots[row]);
    }
    return new PivotSpace(pivots, triangles.usual(), triangles.longest(), whole);
  }

  @Override
  public int axes() {
    return anchors.length;
  }

  @Override
  public <T> Locator<T> newLocator(Metric<T> metric, List<T> pivots) {
    Store<T> store = BuiltIn.storeFor(metric, pivots, Workers.ofThisThread());

    Triangles triangles = new Triangles(usual, longest, whole);
    Scorer<T> scorer = store.newScorer();
    return new Locator<>() {
      private double radius;

      @Override
      public void start(T object, double radius) {
        this.radius = radius;
        scorer.bind(object);
      }

      @Override
      public double coordinate(int axis) {
        return scorer.distance(axis, Double.POSITIVE_INFINITY);
      }

      @Override
      public double gap(double coordinate, double low, double high) {
        return triangles.gap(coordinate, low, high);
      }

      @Override
      public boolean reaches(double[] gaps) {
        double widest = 0;
        for (double gap : gaps) {
          widest = Math.max(widest, gap);
        }
        return triangles.lowerBound(widest) <= radius;
      }
    };
  }
}
