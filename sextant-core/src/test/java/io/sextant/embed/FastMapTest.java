package io.sextant.embed;

import static io.sextant.embed.Geometry.embedded;
import static io.sextant.embed.Geometry.error;
import static io.sextant.embed.Geometry.excess;
import static io.sextant.embed.Geometry.points;
import static io.sextant.embed.Geometry.table;
import static io.sextant.embed.Geometry.words;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.sextant.duel.Space;
import io.sextant.duel.Spaces;
import io.sextant.embed.FastMap.Options;
import io.sextant.embed.FastMap.Variant;
import io.sextant.internal.metric.BuiltIn;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.run.Execution;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FastMapTest {
  private static final List<String> LETTERS = List.of("a", "b", "c", "e");
  private static final Metric<String> STRETCHED = table("ab 10, ac 4, ae 5, bc 8, be 7, ce 1");

  private static <T> FastMap<T> fit(List<T> items, Metric<T> metric, int k, Variant variant) {
    return FastMap.fit(items, metric, Fit.to(k), Options.defaults().withVariant(variant));
  }

  @Test
  void oneAxisCanStretchADistance() {
    FastMap<String> map = FastMap.fit(LETTERS, STRETCHED, 1);
    assertThat(map.references()).containsExactlyInAnyOrder("a", "b");
    assertThat(embedded(map, "a", "c")).isCloseTo(2.6, within(1e-12));
    assertThat(embedded(map, "a", "e")).isCloseTo(3.8, within(1e-12));
    assertThat(embedded(map, "c", "e")).isCloseTo(1.2, within(1e-12));
    assertThat(map.asContractive()).isEmpty();
  }

  @Test
  void projectedDistancesCanBreakTheTriangleInequality() {
    Metric<String> metric = table("ab 6, ce 6, ac 5, ae 4, be 4, bc 3");
    FastMap<String> map = FastMap.fit(List.of("a", "b"), metric, 1);
    Metric<String> projected =
        (a, b) -> Math.sqrt(Math.pow(metric.distance(a, b), 2) - Math.pow(embedded(map, a, b), 2));
    assertThat(projected.distance("a", "c") + projected.distance("a", "e"))
        .isCloseTo(5.14, within(0.005));
    assertThat(projected.distance("c", "e")).isCloseTo(5.85, within(0.005));
  }

  @Test
  void theFirstAxisCanStretchAlmostThreefold() {
    Metric<String> worst = table("ab 10, ac 9.99, bc 19.99, ae 10, be 19.98, ce 0.01");
    assertThat(embedded(FastMap.fit(List.of("a", "b"), worst, 1), "c", "e") / 0.01)
        .isBetween(2.99, 3.0);
  }

  @ParameterizedTest
  @EnumSource
  void followsThePapersRecursion(Variant variant) {
    List<String> words = words(200, 1);
    FastMap<String> map = fit(words, Metrics.levenshtein(), 6, variant);
    assertThat(map.dimensions()).isEqualTo(6);
    for (int axis = 0; axis < 6; axis++) {
      String first = map.references().get(2 * axis);
      String second = map.references().get(2 * axis + 1);
      double span = square(map, variant, axis, first, second);
      assertThat(map.signature()[axis]).isEqualTo((int) Math.signum(span));
      for (String word : words(20, 2)) {
        double sides =
            square(map, variant, axis, first, word) - square(map, variant, axis, second, word);
        assertThat(map.transform(word)[axis])
            .isCloseTo((sides + span) / (2 * Math.sqrt(Math.abs(span))), within(1e-9));
      }
    }
  }

  private static double square(FastMap<String> map, Variant variant, int axis, String a, String b) {
    if (axis == 0) {
      return Math.pow(map.metric().distance(a, b), 2);
    }
    double before = square(map, variant, axis - 1, a, b);
    double gap = Math.pow(map.transform(a)[axis - 1] - map.transform(b)[axis - 1], 2);
    return switch (variant) {
      case ORIGINAL -> before - gap;
      case NON_EUCLIDEAN_HEURISTIC -> Math.abs(before - gap);
      case PSEUDO_EUCLIDEAN -> before - map.signature()[axis - 1] * gap;
    };
  }

  @Test
  void aNegativeAxisRepairsWhatTheOriginalMustLeave() {
    Metric<String> star = table("ab 2, ac 2, bc 2, ae 1, be 1, ce 1");
    FastMap<String> original = fit(LETTERS, star, 8, Variant.ORIGINAL);
    assertThat(original.dimensions()).isEqualTo(2);
    assertThat(excess(original, LETTERS)).isGreaterThan(0.1);
    FastMap<String> pseudo = fit(LETTERS, star, 8, Variant.PSEUDO_EUCLIDEAN);
    assertThat(pseudo.signature()).containsExactly(1, 1, -1);
    assertThat(error(pseudo, LETTERS)).isLessThan(1e-9);
    Options signed =
        Options.defaults()
            .withVariant(Variant.PSEUDO_EUCLIDEAN)
            .withPivotPairs(FastMap.PivotPairs.SIGNED);
    assertThat(FastMap.fit(LETTERS, star, Fit.to(8), signed).signature()).containsExactly(1, 1);
    Options absolute =
        signed
            .withVariant(Variant.NON_EUCLIDEAN_HEURISTIC)
            .withPivotPairs(FastMap.PivotPairs.ABSOLUTE);
    assertThat(FastMap.fit(LETTERS, star, Fit.to(3), absolute).signature())
        .containsExactly(1, 1, 1);
    assertThatIllegalArgumentException().isThrownBy(() -> absolute.withVariant(Variant.ORIGINAL));
  }

  @Test
  void makesTheCallsOfTableOne() {
    AtomicLong calls = new AtomicLong();
    Metric<double[]> counting =
        (a, b) -> {
          calls.incrementAndGet();
          return Geometry.EUCLIDEAN.distance(a, b);
        };
    List<double[]> items = points(700, 12, 1);
    FastMap<double[]> map = FastMap.fit(items, counting, 5);
    assertThat(calls.getAndSet(0)).isEqualTo(map.fitCalls()).isEqualTo(3 * 5 * 700);
    assertThat(map.transform(new double[12])).hasSize(5);
    assertThat(calls.get()).isEqualTo(map.transformCalls()).isEqualTo(2 * 5);
    assertThat(FastMap.fit(items, counting, Fit.to(5), Options.defaults().withRounds(1)).fitCalls())
        .isEqualTo(2 * 5 * 700);
    assertThat(FastMap.fit(items, counting, Fit.to(5), Options.defaults().withRounds(5)).fitCalls())
        .isBetween(3L * 5 * 700 + 1, 6L * 5 * 700);
  }

  @ParameterizedTest
  @EnumSource
  void fittedPointsAreWhatTransformGives(Variant variant) {
    Metric<String> lopsided = (a, b) -> a.equals(b) ? 0 : a.length() + 0.3 * b.length();
    for (Metric<String> metric : List.of(Metrics.levenshtein(), Metric.nonMetric(lopsided))) {
      assertSameBits(words(5003, 3), metric, variant);
    }
    for (Metric<double[]> metric :
        List.of(Metrics.euclidean(), Metrics.manhattan(), Metrics.erp())) {
      assertSameBits(points(1001, 9, 3), metric, variant);
    }
  }

  /** A fit measures from the pivot under every built-in true metric, and a transform to it. */
  @Test
  void fittedPointsAgreeUnderMetricsThatDoNotPromiseTheSameDoubleBothWays() {
    List<Space<?>> spaces =
        Spaces.all().stream()
            .filter(space -> space.metric() instanceof BuiltIn<?> metric && !metric.symmetric())
            .filter(space -> space.metric().facts().contains(Fact.TRIANGLE_INEQUALITY))
            .toList();
    assertThat(spaces).isNotEmpty().allSatisfy(FastMapTest::assertSameBits);
  }

  private static <T> void assertSameBits(Space<T> space) {
    List<T> items = space.someItems(24);
    FastMap<T> map = FastMap.fit(items, space.metric(), 2);
    assertThat(Arrays.deepEquals(map.transformAll(items), map.fittedPoints().orElseThrow()))
        .as(space.name())
        .isTrue();
  }

  private static <T> void assertSameBits(List<T> items, Metric<T> metric, Variant variant) {
    FastMap<T> map = fit(items, metric, 7, variant);
    double[][] points = map.fittedPoints().orElseThrow();
    assertThat(map.transformAll(items)).isDeepEqualTo(points);
    assertThat(FastMap.restore(metric, map.references(), map.mapping.state()).transformAll(items))
        .isDeepEqualTo(points);
    Fit alone = Fit.to(7).using(Execution.defaults().withThreads(1));
    FastMap<T> again = FastMap.fit(items, metric, alone, Options.defaults().withVariant(variant));
    assertThat(again.fittedPoints().orElseThrow()).isDeepEqualTo(points);
  }

  @ParameterizedTest
  @EnumSource
  void contractsEuclideanDataOfAnyRank(Variant variant) {
    for (int seed = 0; seed < 24; seed++) {
      int rank = 1 + seed % 12;
      List<double[]> items = points(60, rank, seed);
      List<double[]> withStrangers = new ArrayList<>(items);
      withStrangers.addAll(points(20, 12, -seed - 1));
      for (Metric<double[]> metric : List.of(Metrics.euclidean(), Geometry.IN_FLOAT)) {
        FastMap<double[]> map = fit(items, metric, 8, variant);
        assertThat(map.asContractive()).isPresent();
        assertThat(map.dimensions()).isLessThanOrEqualTo(rank);
        assertThat(excess(map, withStrangers)).isLessThan(1e-4);
        if (rank <= 8) {
          assertThat(error(map, items)).isLessThan(1e-4);
        }
      }
    }
  }

  @Test
  void isNotContractiveWithoutThePromise() {
    List<double[]> items = points(30, 4, 1);
    assertThat(FastMap.fit(items, Geometry.EUCLIDEAN, 2).asContractive()).isEmpty();
    assertThat(FastMap.fit(items, Metrics.manhattan(), 2).asContractive()).isEmpty();
  }

  @Test
  void stopsAtPivotsThatAreTooClose() {
    List<double[]> thin =
        List.of(new double[] {0, 0}, new double[] {1000, 0}, new double[] {500, 1});
    assertThat(FastMap.fit(thin, Metrics.euclidean(), 2).dimensions()).isEqualTo(1);
    FastMap<double[]> lenient =
        FastMap.fit(thin, Metrics.euclidean(), Fit.to(2), Options.defaults().withAxisRatio(2000));
    assertThat(lenient.dimensions()).isEqualTo(2);
    assertThat(lenient.asContractive()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void takesDegenerateData(Variant variant) {
    for (int copies : new int[] {1, 50}) {
      FastMap<String> map =
          fit(Collections.nCopies(copies, "same"), Metrics.levenshtein(), 4, variant);
      assertThat(map.transform("other")).containsExactly(0);
    }
    List<double[]> three = points(3, 12, 1);
    FastMap<double[]> map = fit(three, Metrics.euclidean(), 10, variant);
    assertThat(map.dimensions()).isEqualTo(2);
    assertThat(error(map, three)).isLessThan(1e-12);
  }

  @Test
  void reportsProgressAndCanBeCancelled() {
    List<Long> done = new ArrayList<>();
    Execution watched =
        Execution.defaults()
            .withProgress((stage, steps, total) -> {
              if (stage.equals("fitting")) {
                done.add(steps);
              }
            });
    FastMap.fit(words(99, 1), Metrics.levenshtein(), Fit.to(3).using(watched), Options.defaults());
    assertThat(done).containsExactly(1L, 2L, 3L);
    Fit cancelled = Fit.to(3).using(Execution.defaults().cancelWhen(() -> true));
    assertThatThrownBy(() -> FastMap.fit(LETTERS, STRETCHED, cancelled, Options.defaults()))
        .isInstanceOf(CancellationException.class);
  }

  @Test
  void refusesWhatItCannotEmbed() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> FastMap.fit(List.of(), STRETCHED, 2))
        .withMessageContaining("no objects");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> FastMap.fit(LETTERS, (a, b) -> Double.POSITIVE_INFINITY, 2))
        .withMessageContaining("too large");
    assertThatIllegalArgumentException().isThrownBy(() -> Options.defaults().withRounds(0));
    assertThatIllegalArgumentException().isThrownBy(() -> Options.defaults().withAxisRatio(0.5));
  }
}
