package io.sextant;

import static io.sextant.metric.VectorType.DOUBLES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;

import io.sextant.duel.Naive;
import io.sextant.duel.NaiveSeries;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The values of the distances on series and curves. */
class SeriesValuesTest {
  /**
   * MSM, TWED and DTW are aeon 0.9.0's, Hausdorff SciPy 1.12's, Fréchet similaritymeasures 1.3's.
   */
  @ParameterizedTest
  @CsvSource({
    "'msm:cost=0.5', 40, 40, 40.75",
    "'msm:cost=0.5', 60, 34, 59.75",
    "'msm:cost=0.5', 2, 18, 22.5",
    "'twed:nu=0.01,lambda=0.5', 40, 40, 70.59",
    "'twed:nu=0.01,lambda=0.5', 60, 34, 111.42",
    "'twed:nu=0.01,lambda=0.5', 2, 18, 36.8",
    "dtw:window=0.025, 40, 40, 10.111874208078342",
    "dtw:window=1, 40, 40, 7.053367989832942",
    "dtw:window=1, 60, 34, 9.017344398435716",
    "dtw:window=1, 2, 18, 6.547900426854397",
    "hausdorff, 40, 40, 1.346291201783626",
    "hausdorff, 60, 34, 1.118033988749895",
    "hausdorff, 2, 18, 4.301162633521313",
    "frechet, 40, 40, 5.303300858899107",
    "frechet, 60, 34, 4.123105625617661",
    "frechet, 2, 18, 4.301162633521313"
  })
  void valuesAreThoseOfOtherImplementations(String name, int first, int second, double expected) {
    assertThat(Metrics.named(name, DOUBLES).distance(wave(first, 5), wave(second, 7)))
        .isCloseTo(expected, within(1e-12));
  }

  private static double[] wave(int length, int k) {
    return IntStream.range(0, length)
        .mapToDouble(i -> ((i * i * k + 3 * i + k) % 23 - 11) / 4.0)
        .toArray();
  }

  static Stream<Arguments> measures() {
    return Stream.of(
        measure("erp:gap=0.3", (a, b) -> Naive.erp(a, b, 0.3)),
        measure("msm:cost=0.1", (a, b) -> NaiveSeries.msm(a, b, 0.1)),
        measure("msm:cost=0", (a, b) -> NaiveSeries.msm(a, b, 0)),
        measure("twed", (a, b) -> NaiveSeries.twed(a, b, 0.001, 1)),
        measure("dtw", (a, b) -> NaiveSeries.dtw(a, b, 10)),
        measure("dtw:window=0", (a, b) -> NaiveSeries.dtw(a, b, 0)),
        measure("dtw:window=1", (a, b) -> NaiveSeries.dtw(a, b, 100)),
        measure("frechet:dimensions=1", (a, b) -> NaiveSeries.frechet(a, b, 1)),
        measure("frechet:dimensions=6", (a, b) -> NaiveSeries.frechet(a, b, 6)),
        measure("hausdorff:dimensions=1", (a, b) -> NaiveSeries.hausdorff(a, b, 1)),
        measure("hausdorff:dimensions=3", (a, b) -> NaiveSeries.hausdorff(a, b, 3)));
  }

  private static Arguments measure(String name, ToDoubleBiFunction<double[], double[]> naive) {
    return Arguments.of(name, naive);
  }

  /** Long series of mixed lengths reach the bands, the lanes and the bounds; short ones may not. */
  @ParameterizedTest
  @MethodSource("measures")
  void aRadiusAtAnyDistanceFindsThatSeries(
      String name, ToDoubleBiFunction<double[], double[]> naive) {
    Metric<double[]> metric = Metrics.named(name, DOUBLES);
    Random random = new Random(0);
    for (double[] frame : new double[][] {{0, 1}, {1e5, 1}, {0, 1e-20}, {0, 1e11}}) {
      List<double[]> items =
          Stream.generate(() -> walk(random, frame[0], frame[1])).limit(70).toList();
      Index<double[]> index = Index.builder(metric).plan(Plan.SCAN).build(items);
      double[] query = walk(random, frame[0], frame[1]);
      double[] all =
          items.stream().mapToDouble(item -> naive.applyAsDouble(query, item)).sorted().toArray();
      for (int rank : new int[] {0, 1, 2, 5, 11, 30, 69}) {
        assertThat(index.within(query, all[rank]).stream().mapToDouble(Hit::distance).toArray())
            .containsExactly(Arrays.stream(all).filter(d -> d <= all[rank]).toArray());
        assertThat(index.nearest(query, rank + 1).getLast().distance()).isEqualTo(all[rank]);
      }
    }
  }

  private static double[] walk(Random random, double offset, double scale) {
    double[] walk = new double[random.nextBoolean() ? 72 : 6 * random.nextInt(1, 25)];
    double level = 0;
    for (int i = 0; i < walk.length; i++) {
      level += random.nextGaussian() / 4;
      walk[i] = offset + scale * level;
    }
    return walk;
  }

  @Test
  void onlyErpTakesAnEmptySeries() {
    assertThat(Metrics.erp().distance(new double[0], new double[] {1, -2})).isEqualTo(3);
    for (var metric :
        List.of(
            Metrics.msm(), Metrics.twed(), Metrics.dtw(), Metrics.frechet(), Metrics.hausdorff())) {
      assertThatExceptionOfType(InvalidObjectException.class)
          .isThrownBy(() -> Index.of(List.of(new double[2], new double[0]), metric))
          .withMessage("item 1 has no numbers");
    }
  }
}
