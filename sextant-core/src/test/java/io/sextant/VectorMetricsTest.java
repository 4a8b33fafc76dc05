package io.sextant;

import static io.sextant.metric.VectorType.DOUBLES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.sextant.embed.Pca;
import io.sextant.metric.Fact;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The values and refusals of the metrics on vectors and places. */
class VectorMetricsTest {
  private static final Percentage ROUNDING = withinPercentage(1e-10);

  private static final List<double[]> SAMPLE =
      vectors("1 20 3", "2 10 5", "4 50 4", "7 30 1", "3 80 9", "5 40 2");

  /** From SciPy 1.18.1: spatial.distance, and stats.wasserstein_distance on the bins' numbers. */
  @ParameterizedTest
  @CsvSource({
    "chebyshev, 10",
    "minkowski:p=0.5, 158.16813147066273",
    "minkowski:p=1.5, 17.37922490930765",
    "minkowski:p=3, 12.173407994427802",
    "minkowski:p=7, 10.57598774921647",
    "minkowski:p=100, 10.000002656104968",
    "cosine, 0.337308603393775",
    "angular, 0.8463894193722061",
    "jensen-shannon, 0.46031795667701364",
    "emd, 0.8461538461538463"
  })
  void agreesWithSciPy(String name, double expected) {
    assertThat(distance(name, "3 0 7 1 12 5 0 2 9", "1 4 7 0 2 6 0 11 8"))
        .isCloseTo(expected, ROUNDING);
  }

  /** From scikit-learn 1.9.1: haversine_distances, times the radius. */
  @ParameterizedTest
  @CsvSource({
    "-34.83333 -58.5166646, 49.0083899664 2.53844117956, 11099.555687157774",
    "51.5074 -0.1278, 48.8566 2.3522, 343.55653488088313",
    "-16.8 179.9, -16.5 -179.7, 54.11718612344855"
  })
  void haversineAgreesWithScikitLearn(String from, String to, double expected) {
    assertThat(distance("haversine", from, to)).isCloseTo(expected, ROUNDING);
  }

  /** From SciPy 1.18.1, with NumPy's inverse or pseudo-inverse of the covariance. */
  @Test
  void mahalanobisAgreesWithSciPy() {
    assertThat(distance("mahalanobis:covariance=4 1 1 2", "0 0", "1 2"))
        .isCloseTo(1.4142135623730951, ROUNDING);
    List<double[]> singular =
        SAMPLE.stream().map(v -> new double[] {v[0], v[1], v[0] + v[1], 0.1, v[2]}).toList();
    for (List<double[]> items : List.of(SAMPLE, singular)) {
      double found = Metrics.mahalanobisOf(DOUBLES, items).distance(items.get(0), items.get(4));
      assertThat(found).isCloseTo(3.1122199189248114, ROUNDING);
      Metric<double[]> spelt =
          Metrics.named(Metrics.fitted("Mahalanobis", DOUBLES, items), DOUBLES);
      assertThat(spelt.distance(items.get(0), items.get(4))).isEqualTo(found);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "angular, 1 1 1, 1 1 1, 0",
    "angular, 1 1 0, 1 1 0, 0",
    "angular, 1 2 7, 3 6 21, 0",
    "angular, 1 2, -1 -2, 3.141592653589793",
    "angular, 1 0, 1 1e-12, 1e-12",
    "cosine, 0.1 0.2 0.7, 0.1 0.2 0.7, 0",
    "cosine, 1e-200 1e-200, 1e150 1e150, 0",
    "cosine, 1 1 0, 1 0 1, 0.5",
    "cosine, 1 1, 1 -1, 1",
    "haversine, 12.5 180, 12.5 -180, 0",
    "haversine, 12.5 -10, 12.5 350, 0",
    "haversine, 90 17, 90 -123, 0",
    "jensen-shannon, 1 2 0, 3 6 0, 0",
    "jensen-shannon, 1 0, 0 5, 1",
    "emd, 1 0 0, 0 0 4, 2",
    "minkowski:p=3, 0, 1e150, 1e150",
    "minkowski:p=3, 0, 1e-200, 1e-200"
  })
  void isExactAtTheEdges(String name, String a, String b, double expected) {
    assertThat(distance(name, a, b)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "angular, 0 0, all zeros",
    "cosine, 0 -0.0, all zeros",
    "emd, 0 0, all zeros",
    "jensen-shannon, 2 -1, below 0",
    "haversine, 139.7 35.7, swapped",
    "haversine, 35 400, longitude 400",
    "mahalanobis:covariance=1e-300 0 0 1, 1e100 0, standard deviations"
  })
  void refusesAnItemOrAQuery(String name, String bad, String reason) {
    Metric<double[]> metric = Metrics.named(name, DOUBLES);
    assertThatThrownBy(() -> Index.of(vectors("0 1", bad), metric))
        .isInstanceOf(InvalidObjectException.class)
        .hasMessageContainingAll("item 1", reason);
    Index<double[]> index = Index.of(vectors("0 1"), metric);
    assertThatThrownBy(() -> index.nearest(vectors(bad).getFirst(), 1))
        .isInstanceOf(InvalidObjectException.class)
        .hasMessageContaining(reason);
  }

  @ParameterizedTest
  @CsvSource({
    "minkowski:p=0, from 0.05",
    "mahalanobis, Metrics.fitted",
    "mahalanobis:covariance=1 2 3, square",
    "mahalanobis:covariance=1 0.5 0 1, symmetric",
    "mahalanobis:covariance=1 2 2 1, semi-definite",
    "mahalanobis:covariance=0 1 1 1, semi-definite",
    "mahalanobis:covariance=NaN, finite"
  })
  void refusesAParameter(String name, String reason) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Metrics.named(name, DOUBLES))
        .withMessageContaining(reason);
  }

  @Test
  void aCovarianceNeedsMoreVectorsThanNumbers() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Metrics.mahalanobisOf(DOUBLES, SAMPLE.subList(0, 3)))
        .withMessageContaining("3 of 3");
  }

  @Test
  void aCosineThresholdLosesNothing() {
    Index<double[]> index = Index.of(vectors("4 3", "0 1"), Metrics.cosine(DOUBLES));
    assertThat(index.search(new double[] {3, 4}, Search.similarAtLeast(0.96))).hasSize(1);
    assertThat(index.search(new double[] {3, 4}, Search.similarAtLeast(0.8))).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"cosine", "minkowski:p=0.9"})
  void promisesNoTriangles(String name) {
    assertThat(Metrics.named(name, DOUBLES).facts()).doesNotContain(Fact.TRIANGLE_INEQUALITY);
  }

  /** Their points are farther apart than their objects, so principal axes would not contract. */
  @ParameterizedTest
  @ValueSource(strings = {"cosine", "chebyshev", "jensen-shannon"})
  void pcaRefusesAMetricThatOnlyBoundsItsPoints(String name) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Pca.fit(SAMPLE, Metrics.named(name, DOUBLES), 2));
  }

  /** A bound by points says little of which rows are nearest, and no filter may rest on that. */
  @ParameterizedTest
  @ValueSource(strings = {"manhattan", "chebyshev", "jensen-shannon", "cosine", "angular"})
  void aBatchOnVectorsThatDoNotCompressLosesNothing(String name) {
    Random random = new Random(1);
    List<double[]> items = new ArrayList<>();
    for (int row = 0; row < 3000; row++) {
      items.add(random.doubles(96).map(x -> x * x * x).toArray());
    }
    List<double[]> queries = items.subList(0, 70);
    IndexBuilder<double[]> builder = Index.builder(Metrics.named(name, DOUBLES));
    List<List<Hit<double[]>>> expected =
        builder.plan(Plan.SCAN).build(items).searchAll(queries, Search.nearest(10));
    List<List<Hit<double[]>>> found =
        builder.plan(Plan.PROJECTION).build(items).searchAll(queries, Search.nearest(10));
    for (int query = 0; query < queries.size(); query++) {
      assertThat(found.get(query).stream().map(Hit::id))
          .containsExactlyElementsOf(expected.get(query).stream().map(Hit::id).toList());
    }
  }

  @ParameterizedTest
  @CsvSource({"4, 4, PROJECTION", "64, 2, PIVOTS", "64, 64, SCAN"})
  void manhattanTakesThePlanThatSuitsItsData(int dimensions, int free, Plan plan) {
    Random random = new Random(1);
    List<double[]> items = new ArrayList<>();
    for (int row = 0; row < 500; row++) {
      items.add(Arrays.copyOf(random.doubles(free).toArray(), dimensions));
    }
    assertThat(Index.of(items, Metrics.manhattan()).statistics().plan()).isEqualTo(plan);
  }

  @Test
  void theSampleThatRulesOutPivotsIsCountedAndWithinTheBudget() {
    List<double[]> items = randomCounts(500, 64);
    assertThat(Index.of(items, Metrics.manhattan()).statistics())
        .extracting(Statistics::plan, Statistics::buildDistanceCalls)
        .containsExactly(Plan.SCAN, 256L);
    Index<double[]> thrifty = Index.builder(Metrics.manhattan()).buildCallBudget(255).build(items);
    assertThat(thrifty.statistics().buildDistanceCalls()).isZero();
  }

  @Test
  void emdKeepsLittleBesideItsCounts() {
    Index<double[]> index =
        Index.builder(Metrics.emd(DOUBLES)).plan(Plan.SCAN).build(randomCounts(500, 64));
    assertThat(index.statistics().bytes()).isLessThan(500 * (64 + 32));
  }

  private static List<double[]> randomCounts(int rows, int bins) {
    Random random = new Random(1);
    return Stream.generate(() -> random.ints(bins, 0, 256).asDoubleStream().toArray())
        .limit(rows)
        .toList();
  }

  private static double distance(String name, String a, String b) {
    List<double[]> pair = vectors(a, b);
    return Metrics.named(name, DOUBLES).distance(pair.get(0), pair.get(1));
  }

  private static List<double[]> vectors(String... texts) {
    return Arrays.stream(texts)
        .map(text -> Arrays.stream(text.split(" ")).mapToDouble(Double::parseDouble).toArray())
        .toList();
  }
}
