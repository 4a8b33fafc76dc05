package io.sextant.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.sextant.embed.Embedding;
import io.sextant.metric.Fact;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.VectorType;
import io.sextant.quality.Quality.Distortion;
import io.sextant.quality.Quality.Nearest;
import io.sextant.quality.Quality.Pair;
import io.sextant.quality.Quality.Range;
import io.sextant.quality.Quality.Stress;
import io.sextant.run.Execution;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;

/** Objects are numbers on a line, so that each expected value can be worked out on paper. */
class QualitySampleTest {
  private static final Metric<Double> LINE = (a, b) -> Math.abs(a - b);
  private static final Sampling ALL = Sampling.defaults();
  private static final Offset<Double> CLOSE = within(1e-12);

  private record Moving(DoubleUnaryOperator move) implements Embedding<Double> {
    @Override
    public int dimensions() {
      return 1;
    }

    @Override
    public double[] transform(Double object) {
      return new double[] {move.applyAsDouble(object)};
    }

    @Override
    public double distance(double[] a, double[] b) {
      return Math.abs(a[0] - b[0]);
    }
  }

  private static Moving moving(Map<Double, Double> moves) {
    return new Moving(x -> moves.getOrDefault(x, x));
  }

  private static List<Double> numbers(int count) {
    return IntStream.range(0, count).mapToObj(i -> (double) i).toList();
  }

  @Test
  void distortionAndStressOfThreePairs() {
    // True distances 1, 4 and 3 become 2, 3 and 1.
    Quality quality =
        QualitySample.among(List.of(0.0, 1.0, 4.0), LINE, ALL)
            .measure(moving(Map.of(1.0, 2.0, 4.0, 3.0)));

    Distortion distortion = quality.distortion();
    assertThat(distortion.expansion()).isEqualTo(2);
    assertThat(distortion.contraction()).isCloseTo(3, CLOSE);
    assertThat(distortion.value()).isCloseTo(6, CLOSE);
    assertThat(distortion.meanRatio()).isCloseTo((2 + 3 / 4.0 + 1 / 3.0) / 3, CLOSE);
    assertThat(distortion.expandedShare()).isCloseTo(1 / 3.0, CLOSE);
    Stress stress = quality.stress();
    assertThat(stress.overTrue()).isCloseTo(6 / 26.0, CLOSE);
    assertThat(stress.overEmbedded()).isCloseTo(6 / 14.0, CLOSE);
    assertThat(stress.relative()).isCloseTo((1 + 1 / 16.0 + 4 / 9.0) / 3, CLOSE);
    assertThat(stress.rescaled()).isCloseTo(1 - 17.0 * 17 / (26 * 14), CLOSE);
    // Only the middle object sees the other two change places.
    assertThat(quality.proximityPreservation()).isCloseTo(2 / 3.0, CLOSE);
    assertThat(quality.pairs()).containsOnly(new Pair(1, 2), new Pair(4, 3), new Pair(3, 1));
    assertThat(quality.clusterPreservation()).isEmpty();
  }

  @Test
  void precisionAndRecallOfOneQuery() {
    // From the query at 0 the objects come in the order 1, 5, 4, 2, 3.
    Quality quality =
        QualitySample.of(
                List.of(1.0, 2.0, 3.0, 4.0, 5.0), List.of(0.0), LINE, ALL.withK(2).withRadius(3))
            .measure(moving(Map.of(5.0, 1.5, 4.0, 2.5, 2.0, 3.0, 3.0, 7.0)));

    assertThat(quality.range()).isEqualTo(new Range(2 / 4.0, 2 / 3.0));
    assertThat(quality.nearest()).isEqualTo(new Nearest(0.5, 4));
    assertThat(quality.proximityPreservation()).isEqualTo(5 / 10.0);
  }

  @Test
  void aTieStandsInForTheKthButNotForANearerObject() {
    QualitySample<Double> sample =
        QualitySample.of(List.of(1.0, 2.0, -2.0, 9.0), List.of(0.0), LINE, ALL.withK(2));

    assertThat(sample.radius()).isEqualTo(2);
    assertThat(sample.measure(moving(Map.of(2.0, 20.0))).nearest()).isEqualTo(new Nearest(1, 2));
    assertThat(sample.measure(moving(Map.of(-2.0, 20.0))).nearest()).isEqualTo(new Nearest(1, 2));
    assertThat(sample.measure(moving(Map.of(1.0, 20.0))).nearest()).isEqualTo(new Nearest(0.5, 4));
  }

  @Test
  void clusterPreservationCountsAnObjectAmongItsOwnNeighbours() {
    QualitySample<Double> sample =
        QualitySample.among(List.of(0.0, 1.0, 2.0, 10.0, 11.0), LINE, ALL)
            .withClasses(List.of("a", "a", "a", "b", "b"));

    // With 2 moved to 10.4, the objects keep 2/3, 2/3, 1/3, 1/2 and 1/2 of their classes.
    Quality quality = sample.measure(moving(Map.of(2.0, 10.4)));
    assertThat(quality.clusterPreservation().orElseThrow()).isCloseTo(8 / 15.0, CLOSE);
    assertThat(sample.trueClusterPreservation()).hasValue(1);
  }

  @Test
  void clusterPreservationSkipsAQueryWhoseClassHasNoObject() {
    QualitySample<Double> sample =
        QualitySample.of(List.of(1.0, 2.0, 3.0), List.of(0.0, 9.0), LINE, ALL)
            .withClasses(List.of("a", "b", "a", "a", "c"));

    assertThat(sample.trueClusterPreservation()).hasValue(0.5);
  }

  @Test
  void shrinkingKeepsEveryHitAndEveryOrder() {
    Quality quality =
        QualitySample.holdingOut(numbers(500), LINE, ALL).measure(new Moving(x -> x / 2));

    assertThat(quality.distortion()).isEqualTo(new Distortion(1, 2, 0.5, 0));
    assertThat(quality.stress().overTrue()).isCloseTo(0.25, CLOSE);
    assertThat(quality.stress().rescaled()).isCloseTo(0, CLOSE);
    assertThat(quality.range().recall()).isEqualTo(1);
    assertThat(quality.range().precision()).isBetween(0.4, 0.6);
    assertThat(quality.nearest()).isEqualTo(new Nearest(1, 10));
    assertThat(quality.proximityPreservation()).isEqualTo(1);
    assertThat(quality.pairs()).hasSize(2000);
  }

  @Test
  void collapsingEverythingIsNoBetterThanChance() {
    Quality quality = QualitySample.among(numbers(1000), LINE, ALL).measure(new Moving(_ -> 0));

    assertThat(quality.distortion().contraction()).isInfinite();
    assertThat(quality.stress()).isEqualTo(new Stress(1, Double.POSITIVE_INFINITY, 1, 1));
    assertThat(quality.proximityPreservation()).isEqualTo(0.5);
    assertThat(quality.nearest().recall()).isLessThan(0.05);
  }

  @Test
  void equalObjectsGiveNoNaN() {
    Quality quality = QualitySample.among(List.of(3.0, 3.0), LINE, ALL).measure(moving(Map.of()));

    assertThat(quality.distortion()).isEqualTo(new Distortion(1, 1, 1, 0));
    assertThat(quality.stress()).isEqualTo(new Stress(0, 0, 0, 0));
    assertThat(quality.nearest()).isEqualTo(new Nearest(1, 1));
  }

  @Test
  void stressDoesNotDependOnTheUnit() {
    for (double unit : new double[] {1e-200, 1e200}) {
      Quality quality =
          QualitySample.among(List.of(0.0, unit, 4 * unit), LINE, ALL)
              .measure(new Moving(x -> x / 2));
      assertThat(quality.stress().overTrue()).isCloseTo(0.25, CLOSE);
    }
  }

  @Test
  void heldOutQueriesAreNotAmongTheItemsToFit() {
    List<Double> asked = new ArrayList<>();
    Metric<Double> noting =
        (query, object) -> {
          asked.add(query);
          return LINE.distance(query, object);
        };

    QualitySample<Double> sample = QualitySample.holdingOut(numbers(50), noting, ALL);

    assertThat(sample.queries()).isEqualTo(5);
    assertThat(sample.items()).hasSize(45).isSorted().doesNotContainAnyElementsOf(asked);
  }

  @Test
  void theCallsDependOnTheSampleAloneAndAreMadeOnce() {
    AtomicLong calls = new AtomicLong();
    Metric<Double> counting =
        (a, b) -> {
          calls.incrementAndGet();
          return LINE.distance(a, b);
        };

    QualitySample<Double> sample =
        QualitySample.holdingOut(numbers(100_000), counting, ALL.withObjects(300).withQueries(7));
    sample.withClasses(numbers(100_000)).measure(new Moving(Math::sqrt));

    assertThat(calls).hasValue(2100);
  }

  @Test
  void theSeedAloneDecidesTheSample() {
    Metric<Double> shared = LINE.declaring(Fact.THREAD_SAFE);
    Sampling small = ALL.withObjects(200);
    List<Quality> qualities =
        List.of(small, small.using(Execution.defaults().withThreads(1)), small.withSeed(1)).stream()
            .map(sampling -> QualitySample.holdingOut(numbers(5000), shared, sampling))
            .map(sample -> sample.measure(new Moving(Math::sqrt)))
            .toList();

    assertThat(qualities.get(0)).isEqualTo(qualities.get(1)).isNotEqualTo(qualities.get(2));
  }

  @Test
  void aBadItemIsNamedByItsPositionInTheInput() {
    List<double[]> vectors = new ArrayList<>();
    numbers(30).forEach(x -> vectors.add(new double[] {x == 17 ? Double.NaN : x}));

    assertThatThrownBy(
            () -> QualitySample.among(vectors, Metrics.euclidean(VectorType.DOUBLES), ALL))
        .isInstanceOf(InvalidObjectException.class)
        .hasMessageStartingWith("item 17 ");
    List<double[]> good = vectors.subList(0, 10);
    assertThatThrownBy(() -> QualitySample.of(good, vectors, Metrics.euclidean(), ALL))
        .hasMessageStartingWith("query 17 ");
  }

  @Test
  void refusesWhatCannotBeMeasured() {
    QualitySample<Double> sample = QualitySample.among(numbers(3), LINE, ALL);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> QualitySample.holdingOut(numbers(1), LINE, ALL))
        .withMessageContaining("at least 2 objects");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> sample.withClasses(List.of("a")))
        .withMessage("1 classes for 3 objects");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> sample.measure(new Moving(_ -> Double.NaN)))
        .withMessageContaining("NaN");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ALL.withObjects(1_000_000))
        .withMessageContaining("50 million");
    assertThatIllegalArgumentException().isThrownBy(() -> ALL.withRadius(Double.NaN));
  }

  @Test
  void canBeCancelled() {
    Sampling cancelled = ALL.using(Execution.defaults().cancelWhen(() -> true));

    assertThatThrownBy(() -> QualitySample.among(numbers(9), LINE, cancelled))
        .isInstanceOf(CancellationException.class);
  }
}
