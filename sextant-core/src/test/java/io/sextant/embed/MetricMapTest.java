package io.sextant.embed;

import static io.sextant.embed.Geometry.embedded;
import static io.sextant.embed.Geometry.error;
import static io.sextant.embed.Geometry.excess;
import static io.sextant.embed.Geometry.points;
import static io.sextant.embed.Geometry.table;
import static io.sextant.embed.Geometry.words;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.sextant.embed.MetricMap.Distance;
import io.sextant.embed.MetricMap.Options;
import io.sextant.embed.MetricMap.Origin;
import io.sextant.embed.MetricMap.Sample;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MetricMapTest {
  private static final Options EQUAL = Options.defaults().withSample(Sample.EQUAL);
  private static final List<String> LETTERS = List.of("a", "b", "c", "e");

  /** No Euclidean space holds a, b, c and e. */
  private static final Metric<String> STAR = table("ab 2, ac 2, bc 2, ae 1, be 1, ce 1");

  @Test
  void aDoubleSampleCanStretchAEuclideanDistance() {
    double[] p0 = {0, 0};
    double[] p1 = {-2, 1};
    double[] p2 = {0, 2};
    MetricMap<double[]> map =
        MetricMap.fitAround(
            p0, List.of(p1, p2), Metrics.euclidean(), Fit.to(1), Options.defaults());
    assertThat(map.references()).containsExactly(p0, p1);
    assertThat(map.transform(p0)[0]).isCloseTo(0, within(1e-12));
    assertThat(embedded(map, p0, p1)).isCloseTo(2.48, within(0.005)).isGreaterThan(Math.sqrt(5));
    assertThat(embedded(map, p0, p2)).isCloseTo(0.99, within(0.005));
    assertThat(map.asContractive()).isEmpty();
  }

  @Test
  void allReferencesStretchNoEuclideanDistance() {
    List<double[]> items = Geometry.points(120, 9, 1);
    Options all = Options.defaults().withSample(Sample.ALL);
    MetricMap<double[]> map = MetricMap.fit(items, Metrics.euclidean(), Fit.to(4), all);
    assertThat(map.references()).hasSize(9);
    assertThat(map.asContractive()).isPresent();
    assertThat(excess(map, items)).isLessThan(1e-9);
  }

  @Test
  void onlyVectorsHaveAMeanAsOrigin() {
    Options mean = EQUAL.withOrigin(MetricMap.Origin.MEAN);
    List<double[]> items = List.of(new double[] {0, 0}, new double[] {4, 2});
    assertThat(MetricMap.fit(items, Metrics.euclidean(), Fit.to(1), mean).references().getFirst())
        .containsExactly(2, 1);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> MetricMap.fit(LETTERS, STAR, Fit.to(1), mean))
        .withMessageContaining("only vectors");
  }

  @Test
  void oneAxisCanStretchADistanceAsInFastMap() {
    Metric<String> metric = table("ab 10, ac 4, ae 5, bc 8, be 7, ce 1");
    MetricMap<String> map = MetricMap.fit(List.of("a", "b"), metric, Fit.to(1), EQUAL);
    assertThat(embedded(map, "c", "e")).isCloseTo(1.2, within(1e-12));
    assertThat(map.asContractive()).isEmpty();
  }

  @Test
  void aNearlySingularMatrixKeepsTheWholeSample() {
    // With many axes, even the best choice of references can be close to singular.
    int k = 100;
    Random random = new Random(1);
    List<double[]> items =
        Stream.generate(() -> random.doubles(300).toArray()).limit(2 * k + 1).toList();
    MetricMap<double[]> cured = MetricMap.fit(items, Metrics.euclidean(), k);
    assertThat(cured.references()).hasSize(2 * k + 1);
    assertThat(cured.dimensions()).isEqualTo(k);
    // These are the first coordinates of a rotation, so they keep much and stretch nothing.
    assertThat(excess(cured, items)).isBetween(-1.0, 1e-9);
  }

  @Test
  void passesOverReferencesThatDependOnOthers() {
    List<double[]> items =
        List.of(new double[] {1, 0}, new double[] {2, 0}, new double[] {3, 0}, new double[] {1, 1});
    for (int seed = 0; seed < 8; seed++) {
      MetricMap<double[]> map =
          MetricMap.fitAround(
              new double[2],
              items,
              Metrics.euclidean(),
              Fit.to(2).withSeed(seed),
              Options.defaults());
      assertThat(map.references()).hasSize(3).contains(items.getLast());
      assertThat(error(map, items)).isLessThan(1e-9);
    }
  }

  @Test
  void negativeAxesKeepTheSamplesDistancesInAnyMetric() {
    MetricMap<String> signed = star(Distance.SIGNED);
    assertThat(signed.signature()).containsExactly(1, 1, -1);
    assertThat(error(signed, LETTERS)).isLessThan(1e-9);
    double[] offCentre = {0, 0, 2};
    assertThat(signed.distance(new double[3], offCentre)).isEqualTo(-2);
    assertThat(star(Distance.TRUNCATED).distance(new double[3], offCentre)).isZero();
    MetricMap<String> positive = star(Distance.POSITIVE_ONLY);
    assertThat(positive.signature()).containsExactly(1, 1);
    assertThat(excess(positive, LETTERS)).isGreaterThan(0.1);
  }

  private static MetricMap<String> star(Distance distance) {
    return MetricMap.fit(LETTERS, STAR, Fit.to(3), EQUAL.withDistance(distance));
  }

  @Test
  void theDefaultTakesAsManyPositiveAxesAsAsked() {
    Random random = new Random(0);
    List<String> words =
        Stream.generate(() -> Integer.toString(random.nextInt(1 << 20), 4)).limit(300).toList();
    Options paper = Options.defaults().withDistance(Distance.TRUNCATED);
    assertThat(MetricMap.fit(words, Metrics.levenshtein(), Fit.to(32), paper).signature())
        .contains(-1);
    assertThat(MetricMap.fit(words, Metrics.levenshtein(), 32).signature())
        .hasSize(32)
        .containsOnly(1);
  }

  @Test
  void theOriginIsTheMostCentralObjectUnlessRandom() {
    List<String> random = new ArrayList<>();
    for (int seed = 0; seed < 20; seed++) {
      Fit fit = Fit.to(3).withSeed(seed);
      assertThat(MetricMap.fit(LETTERS, STAR, fit, EQUAL).references()).startsWith("e");
      random.add(
          MetricMap.fit(LETTERS, STAR, fit, EQUAL.withOrigin(Origin.RANDOM))
              .references()
              .getFirst());
    }
    assertThat(random).containsAll(LETTERS);
  }

  @Test
  void makesTheCallsOfTableOne() {
    AtomicLong calls = new AtomicLong();
    Metric<double[]> counting =
        (a, b) -> {
          calls.incrementAndGet();
          return Geometry.EUCLIDEAN.distance(a, b);
        };
    int k = 6;
    List<double[]> items = points(700, 12, 1);
    MetricMap<double[]> map = MetricMap.fit(items, counting, k);
    assertThat(calls.get()).isEqualTo(map.fitCalls()).isLessThan(4L * k * k);
    assertThat(map.transformAll(items)).hasDimensions(700, k);
    assertThat(map.transformCalls()).isEqualTo(700L * (k + 1));
    assertThat(calls.get()).isCloseTo(4L * k * k + (700L - 2L * k) * (k + 1), within((long) k * k));
  }

  @Test
  void anEqualSampleContractsEuclideanDataOfAnyRank() {
    for (int seed = 0; seed < 60; seed++) {
      int rank = 1 + seed % 12;
      List<double[]> items = new ArrayList<>(points(50, rank, seed));
      for (Metric<double[]> metric : List.of(Metrics.euclidean(), Geometry.IN_FLOAT)) {
        MetricMap<double[]> map =
            MetricMap.fit(
                items.subList(0, 50), metric, Fit.to(1 + seed % 11).withSeed(seed), EQUAL);
        items.addAll(points(10, 12, -seed - 1));
        assertThat(map.asContractive()).isPresent();
        assertThat(map.dimensions()).isLessThanOrEqualTo(rank);
        assertThat(excess(map, items)).isLessThan(1e-4);
      }
    }
  }

  @Test
  void aSampleOfNearCopiesDoesNotMagnifyRounding() {
    List<double[]> items =
        IntStream.range(0, 40).mapToObj(i -> new double[] {i % 4 * 0.7 + i * 1e-9}).toList();
    for (int seed = 0; seed < 40; seed++) {
      MetricMap<double[]> map =
          MetricMap.fit(items, Geometry.IN_FLOAT, Fit.to(1).withSeed(seed), EQUAL);
      assertThat(excess(map, items)).isLessThan(1e-4);
    }
  }

  @Test
  void aDoubleSampleKeepsDataOfLowRank() {
    List<double[]> items = points(80, 4, 1);
    MetricMap<double[]> map = MetricMap.fit(items, Metrics.euclidean(), 9);
    assertThat(map.dimensions()).isEqualTo(4);
    assertThat(map.references()).hasSize(5);
    assertThat(error(map, items)).isLessThan(1e-9);
  }

  @ParameterizedTest
  @EnumSource
  void repeatsAndIsRestored(Distance distance) {
    List<String> words = words(100, 1);
    Options options = Options.defaults().withDistance(distance);
    MetricMap<String> map = MetricMap.fit(words, Metrics.levenshtein(), Fit.to(12), options);
    double[][] points = map.transformAll(words);
    assertThat(map.transform(words.getLast())).isEqualTo(points[99]);
    assertThat(MetricMap.fit(words, Metrics.levenshtein(), Fit.to(12), options).transformAll(words))
        .isDeepEqualTo(points);
    MetricMap<String> restored =
        MetricMap.restore(map.metric(), map.references(), map.mapping.state());
    assertThat(restored.transformAll(words)).isDeepEqualTo(points);
    for (double[] point : points) {
      assertThat(restored.distance(points[0], point)).isEqualTo(map.distance(points[0], point));
    }
  }

  @ParameterizedTest
  @EnumSource
  void takesDegenerateData(Sample sample) {
    Options options = Options.defaults().withSample(sample);
    for (int copies : new int[] {1, 50}) {
      List<String> same = Collections.nCopies(copies, "same");
      assertThat(MetricMap.fit(same, Metrics.levenshtein(), Fit.to(4), options).transform("other"))
          .containsExactly(0);
    }
    List<double[]> three = points(3, 12, 1);
    MetricMap<double[]> map = MetricMap.fit(three, Metrics.euclidean(), Fit.to(10), options);
    assertThat(map.dimensions()).isEqualTo(2);
    assertThat(error(map, three)).isLessThan(1e-12);
  }
}
