package io.sextant.spark.internal.layout;

import io.sextant.internal.filter.Triangles;
import io.sextant.internal.filter.pivot.TriangleCheck;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Store;
import io.sextant.internal.pivot.Distances;
import io.sextant.internal.run.Workers;
import io.sextant.metric.Fact;
import io.sextant.pivot.PivotSelectors;
import io.sextant.spark.internal.measure.PortableMetric;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Distances to pivots, for any true metric.
 *
 * @param pivots encoded objects
 * @param usual and {@code longest} are those of {@link Triangles}
 */
record PivotSpace<T>(PortableMetric<T> measure, List<byte[]> pivots, double usual, double longest)
    implements Space {

  /** Chooses pivots among a store's rows, and holds the metric to its promises on them. */
  static <T> Space fit(PortableMetric<T> measure, Store<T> sample, int most, Workers workers) {
    Distances<T> distances = new Distances<>(sample, workers);
    int[] pivots =
        PivotSelectors.greedy()
            .select(distances, Math.min(most, sample.size()), new SplittableRandom(0));
    double[][] toPivots = distances.distances(IntStream.range(0, sample.size()).toArray(), pivots);
    Triangles triangles = Triangles.fit(toPivots, isWhole(measure));
    double[][] between =
        Arrays.stream(pivots).mapToObj(row -> toPivots[row]).toArray(double[][]::new);
    TriangleCheck check = new TriangleCheck(sample, pivots, between, triangles);
    for (int row = 0; row < toPivots.length; row++) {
      check.checkRow(row, toPivots[row]);
    }
    return new PivotSpace<>(
        measure,
        Arrays.stream(pivots).mapToObj(row -> measure.encode(sample.get(row))).toList(),
        triangles.usual(),
        triangles.longest());
  }

  private static boolean isWhole(PortableMetric<?> measure) {
    return measure.metric().facts().contains(Fact.WHOLE_NUMBERS);
  }

  @Override
  public int axes() {
    return pivots.size();
  }

  @Override
  public Locator newLocator() {
    Triangles triangles = new Triangles(usual, longest, isWhole(measure));
    Scorer<T> scorer = Spaces.storeOf(measure, pivots).newScorer();
    return new Locator() {
      private double radius;

      @Override
      public void start(byte[] object, double radius) {
        this.radius = radius;
        scorer.bind(measure.decode(object));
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
