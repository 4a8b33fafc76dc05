package io.sextant;

import static io.sextant.metric.Fact.EMBEDS_IN_HILBERT_SPACE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.sextant.duel.Naive;
import io.sextant.metric.Metric;
import io.sextant.metric.MetricViolationException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What declaring an embedding in Hilbert space saves, and what a false declaration meets. */
class SimplexTest {
  private static final Metric<double[]> PLAIN = Naive::euclidean;
  private static final Metric<double[]> DECLARED = PLAIN.declaring(EMBEDS_IN_HILBERT_SPACE);
  private static final Metric<double[]> FALSELY_DECLARED =
      Metric.of(Naive::manhattan).declaring(EMBEDS_IN_HILBERT_SPACE);

  private final Random random = new Random(1);

  private List<double[]> cube(int count, int dimensions) {
    return Stream.generate(() -> random.doubles(dimensions).toArray()).limit(count).toList();
  }

  @Test
  void flatDataCostsOnePivotMoreThanItHasDimensionsAndTheHits() {
    Index<double[]> index = Index.builder(DECLARED).plan(Plan.PIVOTS).build(cube(20_000, 8));
    long hits = cube(50, 8).stream().mapToLong(query -> index.within(query, 0.4).size()).sum();
    assertThat(hits).isGreaterThan(500);
    // Each query also verifies two rejected rows.
    assertThat(index.statistics().searchDistanceCalls()).isLessThan(50 * (9 + 2) + hits * 21 / 20);
    assertThat(index.statistics().buildDistanceCalls()).isLessThanOrEqualTo(20_000 * 9 + 256 * 256);
  }

  @Test
  void aCountMeasuresFewOfItsHits() {
    Index<double[]> index = Index.of(cube(5000, 3), DECLARED);
    assertThat(index.count(new double[] {0.5, 0.5, 0.5}, 0.4)).isGreaterThan(1000);
    assertThat(index.statistics().searchDistanceCalls()).isLessThan(30);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 12, 30})
  void declaringSavesCalls(int dimensions) {
    List<double[]> items = cube(3000, dimensions);
    List<double[]> queries = cube(20, dimensions);
    Index<double[]> plain = Index.builder(PLAIN).plan(Plan.PIVOTS).build(items);
    Index<double[]> declared = Index.builder(DECLARED).plan(Plan.PIVOTS).build(items);
    assertThat(declared.searchAll(queries, Search.nearest(5)))
        .isEqualTo(plain.searchAll(queries, Search.nearest(5)));
    assertThat(declared.statistics().searchDistanceCalls())
        .isLessThan(plain.statistics().searchDistanceCalls());
    assertThat(declared.statistics().bytes()).isLessThan(plain.statistics().bytes());
  }

  @Test
  void everyCallIsCounted() {
    AtomicLong calls = new AtomicLong();
    Metric<double[]> counting =
        (a, b) -> {
          calls.incrementAndGet();
          return Naive.euclidean(a, b);
        };
    Index<double[]> index = Index.of(cube(2000, 20), counting.declaring(EMBEDS_IN_HILBERT_SPACE));
    assertThat(index.statistics().buildDistanceCalls()).isEqualTo(calls.getAndSet(0));
    for (double[] query : cube(10, 20)) {
      assertThat(index.count(query, 1.2)).isEqualTo(index.within(query, 1.2).size());
      assertThat(index.byDistance(query).limit(30).toList()).isEqualTo(index.nearest(query, 30));
    }
    assertThat(index.statistics().searchDistanceCalls()).isEqualTo(calls.get());
  }

  @Test
  void aFunctionThatRoundsCoarselyIsAllowedFor() {
    Metric<double[]> fiveDigits = (a, b) -> Math.rint(Naive.euclidean(a, b) * 1e5) / 1e5;
    List<double[]> items = cube(5000, 2);
    List<double[]> queries = cube(200, 2);
    Index<double[]> scan = Index.builder(fiveDigits).plan(Plan.SCAN).build(items);
    Index<double[]> index = Index.of(items, fiveDigits.declaring(EMBEDS_IN_HILBERT_SPACE));
    assertThat(index.searchAll(queries, Search.nearest(20)))
        .isEqualTo(scan.searchAll(queries, Search.nearest(20)));
  }

  @Test
  void aFalseDeclarationIsRefused() {
    assertRefused(() -> Index.of(cube(1000, 3), FALSELY_DECLARED), "[0.");
  }

  @Test
  void oneObjectOrQueryCanRefuteTheDeclaration() {
    List<double[]> line = new ArrayList<>();
    cube(20_000, 1).forEach(x -> line.add(new double[] {x[0], 0}));
    double[] odd = {3, 3};
    Metric<double[]> bent = (a, b) -> Naive.manhattan(a, b) * (1 + (a[1] + b[1]) * a[0] * b[0]);
    Metric<double[]> declared = bent.declaring(EMBEDS_IN_HILBERT_SPACE);
    Index<double[]> index = Index.of(line, declared);
    assertRefused(() -> index.nearest(odd, 1), "[3.0, 3.0]");
    line.add(odd);
    assertRefused(() -> Index.of(line, declared), "[3.0, 3.0]");
  }

  /** Manhattan distance embeds along a line, but not once an object lies off it. */
  @Test
  void aRowThatIsNearerThanItsBoundRefutesTheDeclaration() {
    Index<double[]> index =
        Index.of(
            cube(2000, 1).stream().map(x -> new double[] {x[0], 0}).toList(), FALSELY_DECLARED);
    List<double[]> offTheLine = List.of(new double[] {0.4, 0.05}, new double[] {0.6, 0.05});
    assertRefused(() -> index.searchAll(offTheLine, Search.nearest(1)), ", 0.05]");
  }

  @Test
  void anAsymmetryIsNamed() {
    Metric<double[]> uphill = (a, b) -> Math.abs(a[0] - b[0]) * (a[0] < b[0] ? 2 : 1);
    assertThatExceptionOfType(MetricViolationException.class)
        .isThrownBy(() -> Index.of(cube(500, 1), uphill.declaring(EMBEDS_IN_HILBERT_SPACE)))
        .withMessageContaining("not symmetric");
  }

  @Test
  void aNonMetricDropsTheDeclaration() {
    assertThat(Metric.nonMetric(DECLARED).facts()).isEmpty();
  }

  private static void assertRefused(ThrowingCallable call, String named) {
    assertThatExceptionOfType(MetricViolationException.class)
        .isThrownBy(call)
        .withMessageContainingAll(named, "EMBEDS_IN_HILBERT_SPACE", "Leave that fact out");
  }
}
