package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.sextant.cluster.Clusters;
import io.sextant.embed.FastMap;
import io.sextant.join.Joins;
import io.sextant.join.Pair;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.Part;
import io.sextant.metric.VectorType;
import io.sextant.quality.Profiler;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is special to the inner product: negative distances, and lengths that vary widely. */
class InnerProductTest {
  private static final Metric<double[]> METRIC = Metrics.innerProduct(VectorType.DOUBLES);
  private static final List<double[]> FEW =
      List.of(new double[] {1, 0}, new double[] {3, 1}, new double[] {1, 0}, new double[] {0, -2});

  @Test
  void theLargestProductComesFirstAndIsTheSimilarity() {
    Index<double[]> index = Index.of(FEW, METRIC);
    double[] query = {2, 1};
    List<Hit<double[]>> hits = index.nearest(query, 4);
    assertThat(hits).extracting(Hit::id).containsExactly(1L, 0L, 2L, 3L);
    assertThat(hits).extracting(Hit::distance).containsExactly(-7.0, -2.0, -2.0, 2.0);
    assertThat(hits).extracting(Hit::similarity).containsExactly(7.0, 2.0, 2.0, -2.0);
    assertThat(index.count(query, Search.similarAtLeast(7))).isEqualTo(1);
    assertThat(index.count(query, Search.similarAtLeast(-2))).isEqualTo(4);
    assertThat(index.count(query, Search.within(-2))).isEqualTo(3);
  }

  @Test
  void equalRowsPairOnlyIfTheirProductIsEnough() {
    assertThat(Joins.self(FEW, METRIC, Search.similarAtLeast(1)).count()).isEqualTo(3);
    assertThat(Joins.self(FEW, METRIC, Search.similarAtLeast(2)).toList())
        .extracting(Pair::similarity)
        .containsExactly(3.0, 3.0);
  }

  @Test
  void laterSegmentsCanBeatANegativeDistance() {
    Index<double[]> index = Index.of(FEW, METRIC);
    index.add(new double[] {3, 1});
    long longest = index.add(new double[] {9, 0});
    assertThat(index.nearest(new double[] {1, 0}, 2))
        .extracting(Hit::id)
        .containsExactly(longest, 1L);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 48})
  void aFewVeryLongRowsAreFoundAndLeaveTheFilterSharp(int dimensions, @TempDir Path folder)
      throws IOException {
    Random random = new Random(dimensions);
    List<double[]> items =
        IntStream.range(0, 3000)
            .mapToObj(row -> vector(random, dimensions, row % 1000 == 7 ? 1e6 : 1))
            .toList();
    List<double[]> queries =
        IntStream.range(0, 20)
            .mapToObj(query -> vector(random, dimensions, query * query / 100.0))
            .toList();
    Index<double[]> scan = Index.builder(METRIC).plan(Plan.SCAN).build(items);
    Index.of(items, METRIC).save(folder);
    try (Index<double[]> index = Index.builder(METRIC).open(folder)) {
      index.searchAll(queries.subList(1, 20), Search.nearest(5));
      assertThat(index.statistics().searchDistanceCalls()).isLessThan(19 * 300);
      for (Search search : List.of(Search.nearest(5), Search.similarAtLeast(10))) {
        List<List<Hit<double[]>>> found = index.searchAll(queries, search);
        for (int query = 0; query < queries.size(); query++) {
          List<Long> expected = ids(scan.search(queries.get(query), search));
          assertThat(ids(found.get(query))).isEqualTo(expected);
          assertThat(ids(index.byDistance(queries.get(query), search).toList()))
              .isEqualTo(expected);
        }
      }
    }
  }

  private static double[] vector(Random random, int dimensions, double scale) {
    double length = scale * random.nextDouble(0.5, 2);
    return IntStream.range(0, dimensions)
        .mapToDouble(_ -> length * random.nextGaussian())
        .toArray();
  }

  private static List<Long> ids(List<Hit<double[]>> hits) {
    return hits.stream().map(Hit::id).toList();
  }

  @Test
  void whatNeedsDistancesFromZeroUpRefusesItByName() {
    Index<double[]> index = Index.of(FEW, METRIC);
    for (ThrowingCallable job :
        List.<ThrowingCallable>of(
            () -> Clusters.leader(index, -1),
            () -> Profiler.of(FEW, METRIC),
            () -> FastMap.fit(FEW, METRIC, 2),
            () -> Metrics.sum(List.of(new Part<double[], double[]>(1, row -> row, METRIC))),
            () -> METRIC.declaring(Fact.TRIANGLE_INEQUALITY),
            () -> METRIC.withLowerBound((_, _) -> 0),
            () -> index.search(FEW.getFirst(), Search.nearest(1).stopWithinFactor(2)))) {
      assertThatIllegalArgumentException().isThrownBy(job).withMessageContaining("inner-product");
    }
  }
}
