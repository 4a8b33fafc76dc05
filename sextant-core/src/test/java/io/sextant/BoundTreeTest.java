package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.join.Joins;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.VectorType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Curves and series that lie apart are searched through a tree of their extents. */
class BoundTreeTest {
  private static final int ROWS = 1500;

  @ParameterizedTest
  @CsvSource({
    "frechet, 1, 0",
    "frechet, 1e-3, 1e9",
    "hausdorff, 1, 0",
    "hausdorff, 1e100, 0",
    "dtw, 1, 0",
    "dtw, 1e-20, 0",
    "frechet:dimensions=1, 1, -1e15"
  })
  void agreesWithAPlainLoop(String name, double step, double offset, @TempDir Path folder)
      throws IOException {
    Metric<double[]> metric = Metrics.named(name, VectorType.DOUBLES);
    List<double[]> walks = walks(new Random(1), step, offset);
    Index<double[]> built = Index.of(walks, metric);
    built.save(folder);
    try (Index<double[]> opened = Index.builder(metric).open(folder)) {
      for (Index<double[]> index : List.of(built, opened)) {
        assertThat(index.statistics().plan()).isEqualTo(Plan.PROJECTION);
        List<double[]> queries = new ArrayList<>(walks.subList(0, 6));
        queries.addAll(walks(new Random(2), step, offset).subList(0, 6));
        for (double[] query : queries) {
          double[] distances =
              walks.stream().mapToDouble(walk -> metric.distance(query, walk)).toArray();
          List<Long> ranked =
              IntStream.range(0, ROWS)
                  .boxed()
                  .sorted(Comparator.comparingDouble(id -> distances[id]))
                  .map(Long::valueOf)
                  .toList();
          for (int k : new int[] {1, 7, 100, ROWS}) {
            assertThat(index.search(query, Search.nearest(k)))
                .extracting(Hit::id)
                .isEqualTo(ranked.subList(0, k));
            double radius = distances[ranked.get(k - 1).intValue()];
            assertThat(index.search(query, Search.within(radius)))
                .extracting(Hit::id)
                .isEqualTo(
                    ranked.stream().filter(id -> distances[id.intValue()] <= radius).toList());
          }
        }
      }
    }
    Index<double[]> scan = Index.builder(metric).plan(Plan.SCAN).build(walks);
    for (Search search : List.of(Search.within(6 * step), Search.nearest(2))) {
      assertThat(pairs(built, search)).isNotEmpty().isEqualTo(pairs(scan, search));
    }
  }

  @Test
  void isNotBuiltWhereAllExtentsAreAlike() {
    Random random = new Random(1);
    List<double[]> noise =
        IntStream.range(0, ROWS).mapToObj(_ -> random.doubles(40).toArray()).toList();
    assertThat(Index.of(noise, Metrics.named("dtw", VectorType.DOUBLES)).statistics().plan())
        .isEqualTo(Plan.SCAN);
  }

  private static List<String> pairs(Index<double[]> index, Search search) {
    List<String> pairs = new ArrayList<>();
    Joins.self(index, search)
        .forEachIds((left, right, distance) -> pairs.add(left + " " + right + " " + distance));
    return pairs;
  }

  /** Walks of any length in whole steps, so that distances tie. The first is far from the rest. */
  private static List<double[]> walks(Random random, double step, double offset) {
    List<double[]> walks = new ArrayList<>();
    while (walks.size() < ROWS) {
      double[] walk = new double[2 * random.nextInt(1, 7)];
      int place = walks.isEmpty() ? 1_000_000_000 : random.nextInt(4000);
      for (int at = 0; at < walk.length; at++) {
        place += random.nextInt(-2, 3);
        walk[at] = offset + step * place;
      }
      walks.add(walk);
    }
    return walks;
  }
}
