package io.sextant.internal.filter.projection;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.duel.Shape;
import io.sextant.duel.VectorShapes;
import io.sextant.internal.algebra.NestedAxes;
import io.sextant.internal.embed.CentredSample;
import io.sextant.internal.embed.Projection;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.Points;
import io.sextant.internal.metric.ProductPoints;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.RowIds;
import io.sextant.internal.search.RowMatch;
import io.sextant.internal.search.RowSearcher;
import io.sextant.internal.search.SearchGoal;
import io.sextant.internal.storage.Numbers;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.VectorType;
import io.sextant.run.Execution;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Duels the filter with a plain loop on the awkward shapes, for which no plan would choose it. Any
 * axes and any step must be exact, so the steps run from useless to so fine that all sums wrap.
 */
class LeadingFilterTest {
  private final Workers workers = new Workers(Execution.defaults());
  private final Random random = new Random(Long.getLong("sextant.seed", 0));

  static Stream<Named<Shape<double[]>>> shapes() {
    return Stream.of(
            VectorShapes.ordinary(),
            VectorShapes.everyWidth(),
            VectorShapes.straining(),
            VectorShapes.beyondFloats())
        .flatMap(List::stream)
        .filter(shape -> !shape.name().equals("empty"))
        .map(shape -> Named.of(shape.name(), shape));
  }

  @ParameterizedTest
  @MethodSource("shapes")
  void answersAsAPlainLoopDoes(Shape<double[]> shape) {
    Shape.Sample<double[]> sample = shape.generator().apply(random);
    duel(Metrics.euclidean(), sample);
    duel(Metrics.innerProduct(VectorType.DOUBLES), sample);
    if (Stream.concat(sample.items().stream(), sample.queries().stream())
        .allMatch(vector -> Arrays.stream(vector).anyMatch(x -> x != 0))) {
      duel(Metrics.cosine(VectorType.DOUBLES), sample);
    }
  }

  private void duel(Metric<double[]> metric, Shape.Sample<double[]> sample) {
    Store<double[]> store = BuiltIn.storeFor(metric, sample.items(), workers);
    Points<double[]> points = store.points().orElseThrow();
    if (points instanceof ProductPoints<double[]> products && products.directions().isPresent()) {
      points = products.directions().orElseThrow();
    }
    CentredSample centred = new CentredSample(points, store.size());
    int axes = 1 + random.nextInt(points.dimensions());
    Projection projection =
        Projection.along(centred, NestedAxes.fit(centred.points, axes, workers), axes);
    List<List<RowMatch>> all =
        sample.queries().stream().map(query -> sorted(metric, sample.items(), query)).toList();
    RowIds ids = new RowIds(Numbers.of(IntStream.range(0, store.size()).toArray()), null);
    for (double step : new double[] {0.3, 1e-2, 3e-3, 1e-4, 1e-9}) {
      Filter<double[]> filter =
          TransformedFilter.around(
              LeadingFilter.of(points, store.size(), projection, step, workers), store);
      RowSearcher<double[]> searcher =
          new RowSearcher<>(store.newScorer(), filter.newCandidates(), ids);
      int k = Math.min(store.size(), 1 + random.nextInt(12));
      SearchGoal nearest = SearchGoal.EVERYTHING.withK(k);
      searcher.announce(sample.queries(), nearest, false);
      for (int q = 0; q < all.size(); q++) {
        assertThat(searcher.search(sample.queries().get(q), nearest))
            .isEqualTo(all.get(q).subList(0, k));
      }
      for (int q = 0; q < all.size(); q++) {
        double radius = all.get(q).get(k - 1).distance();
        assertThat(
                searcher.search(sample.queries().get(q), SearchGoal.EVERYTHING.withRadius(radius)))
            .isEqualTo(all.get(q).stream().filter(match -> match.distance() <= radius).toList());
      }
    }
  }

  private static List<RowMatch> sorted(
      Metric<double[]> metric, List<double[]> items, double[] query) {
    return IntStream.range(0, items.size())
        .mapToObj(row -> new RowMatch(row, row, metric.distance(query, items.get(row))))
        .sorted()
        .toList();
  }
}
