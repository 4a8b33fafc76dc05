package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.join.JoinStatistics;
import io.sextant.join.Joins;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class CostlyMetricTest {
  private static final int ROWS = 2000;
  private static final Metric<double[]> EUCLIDEAN = Metrics.euclidean();
  private static final Metric<double[]> COSTLY =
      Metric.<double[]>of((a, b) -> EUCLIDEAN.distance(a, b)).declaring(Fact.COSTLY);

  private static List<double[]> points(int count, int dimensions) {
    SplittableRandom random = new SplittableRandom(count);
    return Stream.generate(() -> random.doubles(dimensions).toArray()).limit(count).toList();
  }

  private static long buildCalls(IndexBuilder<double[]> builder, int dimensions) {
    List<double[]> points = points(ROWS, dimensions);
    try (Index<double[]> index = builder.build(points)) {
      for (double[] query : points(20, dimensions)) {
        assertThat(index.nearest(query, 5).stream().map(Hit::distance))
            .containsExactlyElementsOf(
                points.stream().map(p -> EUCLIDEAN.distance(query, p)).sorted().limit(5).toList());
      }
      return index.statistics().buildDistanceCalls();
    }
  }

  @Test
  void buildsOnlyThePivotsThatCanRepayTheirCalls() {
    assertThat(buildCalls(Index.builder(COSTLY), 2)).isLessThan(45L * ROWS);
    assertThat(buildCalls(Index.builder(COSTLY), 16)).isGreaterThan(200L * ROWS);
  }

  @Test
  void aJoinReusesItsDistancesAndKeepsItsPairs() {
    List<double[]> points = points(ROWS / 2, 8);
    for (Search search : List.of(Search.within(0.5), Search.nearest(3))) {
      List<String> found = new ArrayList<>();
      List<String> scanned = new ArrayList<>();
      Index<double[]> index = Index.builder(COSTLY).buildCallBudget(8L * ROWS).build(points);
      JoinStatistics join =
          Joins.self(index, search).forEachIds((a, b, d) -> found.add(a + " " + b + " " + d));
      Joins.self(points, Index.builder(EUCLIDEAN).plan(Plan.SCAN), search)
          .forEachIds((a, b, d) -> scanned.add(a + " " + b + " " + d));
      assertThat(found).isEqualTo(scanned);
      long before = index.statistics().searchDistanceCalls();
      points.forEach(point -> index.search(point, search));
      long alone = index.statistics().searchDistanceCalls() - before;
      assertThat(join.searchDistanceCalls()).isLessThan(alone * 3 / 4);
    }
  }

  @Test
  @Tag("full")
  void onlyKnownQueriesEarnALargerTable() {
    List<double[]> points = points(3 * ROWS, 16);
    long unknown = Index.builder(COSTLY).build(points).statistics().bytes();
    long many = Index.builder(COSTLY).expectedQueries(1_000_000).build(points).statistics().bytes();
    assertThat(unknown).isLessThan(300L * points.size());
    assertThat(many).isBetween(600L * points.size(), 1100L * points.size());
  }

  @Test
  void repeatsItsCalls() {
    assertThat(buildCalls(Index.builder(COSTLY), 6))
        .isEqualTo(buildCalls(Index.builder(COSTLY), 6));
  }

  @Test
  void keepsToABudget() {
    assertThat(buildCalls(Index.builder(COSTLY).buildCallBudget(60L * ROWS), 16))
        .isBetween(30L * ROWS, 60L * ROWS);
  }
}
