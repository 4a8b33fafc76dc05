package io.sextant;

import static io.sextant.duel.Spaces.EUCLIDEAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import io.sextant.metric.DataType;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.VectorType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the library takes from its caller, and how it refuses the rest. */
class InputTest {
  static Stream<double[]> badVectors() {
    return Stream.of(
        new double[] {Double.NaN, 2, 3},
        new double[] {1, Double.POSITIVE_INFINITY, 3},
        new double[] {1, 2, Double.NEGATIVE_INFINITY},
        new double[] {1, -1e151, 3},
        new double[] {1, 2},
        new double[] {1, 2, 3, 4},
        new double[0]);
  }

  @ParameterizedTest
  @MethodSource("badVectors")
  void aBadItemIsNamedByItsPosition(double[] bad) {
    List<double[]> items = new ArrayList<>(EUCLIDEAN.someItems(600));
    items.set(417, bad);
    for (Plan plan : EUCLIDEAN.plans()) {
      assertInvalidAt(417, () -> Index.builder(Metrics.euclidean()).plan(plan).build(items));
    }
  }

  @ParameterizedTest
  @MethodSource("badVectors")
  void aBadQueryIsRefusedAndSparesTheIndex(double[] bad) {
    List<double[]> items = EUCLIDEAN.someItems(600);
    List<double[]> queries = new ArrayList<>(items);
    queries.set(417, bad);
    EUCLIDEAN.underEveryPlan(
        items,
        index -> {
          assertInvalidAt(-1, () -> index.nearest(bad, 1));
          assertInvalidAt(-1, () -> index.count(bad, 1));
          assertInvalidAt(417, () -> index.searchAll(queries, Search.nearest(1)));
          assertInvalidAt(417, () -> index.countAll(queries, Search.within(1)));
          assertThat(index.count(items.getFirst(), 0)).isEqualTo(1);
        });
    assertInvalidAt(-1, () -> Metrics.euclidean().distance(items.getFirst(), bad));
  }

  @Test
  void aFloatThatIsNotANumberIsRefused() {
    List<float[]> items = List.of(new float[] {1, 2}, new float[] {Float.NaN, 2});
    assertInvalidAt(1, () -> Index.of(items, Metrics.euclidean(VectorType.FLOATS)));
  }

  @Test
  void aBuiltInMetricCopiesItsItems() {
    for (Plan plan : EUCLIDEAN.plans()) {
      List<double[]> items = new ArrayList<>(List.of(new double[] {3, 4}));
      Index<double[]> index = Index.builder(Metrics.euclidean()).plan(plan).build(items);
      items.removeFirst()[0] = 99;
      index.nearest(new double[2], 1).getFirst().item()[1] = 99;

      Hit<double[]> hit = index.nearest(new double[2], 1).getFirst();
      assertThat(hit.item()).containsExactly(3, 4);
      assertThat(hit.distance()).isEqualTo(5);
    }
  }

  @Test
  void anyCollectionServesAndMayChangeAfterwards() {
    Point origin = new Point(0, 0);
    ArrayDeque<Point> items = new ArrayDeque<>(List.of(new Point(3, 4), origin));
    Index<Point> index = Index.of(items, Point::distanceTo);
    items.clear();
    assertThat(index.nearest(origin, 1)).containsExactly(new Hit<>(1, origin, 0));
  }

  @Test
  void impossibleSettingsAreRefused() {
    IndexBuilder<String> builder = Index.builder(Metrics.levenshtein());
    assertThatIllegalArgumentException()
        .isThrownBy(() -> builder.build(List.of("a")).search("a", Search.within(-1)));
    assertThatIllegalArgumentException().isThrownBy(() -> Search.within(Double.NaN));
    assertThatIllegalArgumentException().isThrownBy(() -> Search.nearest(-1));
    assertThatIllegalArgumentException().isThrownBy(() -> builder.pivots(0));
    assertThatIllegalArgumentException().isThrownBy(() -> builder.expectedQueries(-1));
    assertThatNullPointerException().isThrownBy(() -> Index.builder((Metric<String>) null));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> builder.plan(Plan.SCAN).pivots(8).build(List.of("a")))
        .withMessageContainingAll("pivots", "scan");
  }

  @Test
  void metricsAreFoundByNameInAnyCaseAndLocale() {
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("tr"));
    try {
      assertThat(Metrics.named("LEVENSHTEIN", DataType.TEXT).distance("I", "i")).isEqualTo(1);
      assertThat(Metrics.describe("EUCLIDEAN").name()).isEqualTo("euclidean");
      assertThat(Plan.PIVOTS).hasToString("pivots");
    } finally {
      Locale.setDefault(before);
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Metrics.describe("levenstein"))
        .withMessageContainingAll("levenstein", "levenshtein");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Metrics.named("euclidean", DataType.TEXT))
        .withMessageContainingAll("euclidean", "text");
  }

  private static void assertInvalidAt(long position, ThrowingCallable call) {
    assertThatExceptionOfType(InvalidObjectException.class)
        .isThrownBy(call)
        .satisfies(e -> assertThat(e.position()).isEqualTo(position));
  }
}
