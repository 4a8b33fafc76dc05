package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.sextant.duel.Naive;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.VectorType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The pivot table sizes itself from the queries, and stays within its budgets. */
class BudgetTest {
  private static final Metric<double[]> METRIC = Naive::euclidean;
  private static final int ROWS = 3000;

  private final Random random = new Random(5);
  private final List<double[]> items =
      Stream.generate(() -> random.doubles(20).toArray()).limit(ROWS).toList();
  private final Index<double[]> scan = Index.builder(METRIC).plan(Plan.SCAN).build(items);

  @Test
  void fewQueriesGetAScanAndMoreGetALargerTable() {
    assertThat(Index.builder(METRIC).expectedQueries(3).build(items).statistics())
        .extracting(Statistics::plan, Statistics::buildDistanceCalls)
        .containsExactly(Plan.SCAN, 0L);
    long some =
        Index.builder(METRIC).expectedQueries(50).build(items).statistics().buildDistanceCalls();
    long many =
        Index.builder(METRIC).expectedQueries(5000).build(items).statistics().buildDistanceCalls();
    assertThat(some).isBetween((long) ROWS, 25L * ROWS).isLessThan(many);
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 1000, 20_000, 100_000, 700_000})
  void budgetsHold(long budget) {
    for (Metric<double[]> metric :
        List.of(METRIC, METRIC.declaring(Fact.EMBEDS_IN_HILBERT_SPACE), Metrics.euclidean())) {
      long bare = Index.builder(metric).plan(Plan.SCAN).build(items).statistics().bytes();
      Index<double[]> small = Index.builder(metric).memoryBudget(budget).build(items);
      Index<double[]> quick = Index.builder(metric).buildCallBudget(budget).build(items);
      assertThat(small.statistics().bytes() - bare).isLessThanOrEqualTo(budget);
      assertThat(quick.statistics().buildDistanceCalls()).isLessThanOrEqualTo(budget);
      for (Index<double[]> index : List.of(small, quick)) {
        assertThat(index.count(items.get(7), 1.3)).isEqualTo(scan.count(items.get(7), 1.3));
      }
    }
  }

  @Test
  void anIndexOfShortVectorsStaysNearTheirSize() {
    Random random = new Random(1);
    List<byte[]> vectors = new ArrayList<>();
    for (int i = 0; i < 5000; i++) {
      byte[] vector = new byte[16];
      Arrays.fill(vector, 0, 8, (byte) random.nextInt());
      Arrays.fill(vector, 8, 16, (byte) random.nextInt());
      vectors.add(vector);
    }
    Statistics built = Index.of(vectors, Metrics.manhattan(VectorType.UNSIGNED_BYTES)).statistics();
    assertThat(built.plan()).isEqualTo(Plan.PIVOTS);
    assertThat(built.bytes()).isLessThanOrEqualTo(5000L * (2 * 16 + 64));
  }

  @Test
  void settingsThatCannotMeetABudgetAreRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Index.builder(METRIC).pivots(50).buildCallBudget(10_000).build(items))
        .withMessageContaining("budget");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Index.builder(METRIC).plan(Plan.PIVOTS).memoryBudget(100).build(items))
        .withMessageContaining("budget");
  }

  @Test
  void aSearchGoesOnWhereAMergeWouldPassTheBudget() {
    Metric<double[]> metric = Metrics.euclidean();
    IndexBuilder<double[]> forced = Index.builder(metric).plan(Plan.PROJECTION);
    long bare = Index.builder(metric).plan(Plan.SCAN).build(items).statistics().bytes();
    long needed = forced.build(items).statistics().bytes() - bare;
    Index<double[]> index = forced.memoryBudget(needed + 1000).build(items);
    index.addAll(items.subList(0, 300).stream().map(BudgetTest::halved).toList());
    assertThat(index.countAll(items.subList(0, 500), Search.within(0))).containsOnly(1);
    assertThat(index.info().segments()).isEqualTo(2);
  }

  private static double[] halved(double[] point) {
    return Arrays.stream(point).map(value -> value / 2).toArray();
  }
}
