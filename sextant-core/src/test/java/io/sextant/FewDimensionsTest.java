package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.metric.Metrics;
import io.sextant.metric.VectorType;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The walk that opens with the nearest codes goes on wherever those do not settle a query. */
class FewDimensionsTest {
  @ParameterizedTest
  @CsvSource({"euclidean, 1e-9", "euclidean, 1", "manhattan, 1", "haversine, 1e-4"})
  void agreesWithAScan(String metric, double spread) {
    // Crowds on a grid. With a tiny spread, dozens of rows have one code.
    Random random = new Random(0);
    List<double[]> items =
        Stream.generate(() -> random.doubles(2).map(x -> random.nextInt(14) + spread * x).toArray())
            .limit(9000)
            .toList();
    IndexBuilder<double[]> builder = Index.builder(Metrics.named(metric, VectorType.DOUBLES));
    Index<double[]> scan = builder.plan(Plan.SCAN).build(items);
    Index<double[]> tree = builder.plan(Plan.PROJECTION).build(items);
    for (int k : new int[] {1, 2, 10, 23, 24, 25}) {
      Search plain = Search.nearest(k);
      for (Search search : List.of(plain, plain.where(id -> id % 7 == 0), plain.andWithin(0.05))) {
        for (double[] query : items.subList(10 * k, 10 * k + 8)) {
          assertThat(tree.search(query, search).stream().map(Hit::id).toList())
              .isEqualTo(scan.search(query, search).stream().map(Hit::id).toList());
        }
      }
    }
  }
}
