package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.join.Joins;
import io.sextant.join.Pair;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metrics;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Sets of allowed ids. {@link ExactnessTest} has them under every metric and plan. */
class AmongTest {
  private static final List<String> WORDS = List.of("cat", "cot", "cat", "cut", "dog");

  private static List<Long> ids(List<? extends Hit<?>> hits) {
    return hits.stream().map(Hit::id).toList();
  }

  @Test
  void setsAndPredicatesCombineInAnyOrder() {
    Index<String> index = Index.of(WORDS, Metrics.levenshtein());
    Search all = Search.nearest(9);
    assertThat(ids(index.search("cat", all.among(3, 2, 3, -1, 99, Long.MAX_VALUE))))
        .containsExactly(2L, 3L);
    assertThat(index.search("cat", all.among())).isEmpty();
    assertThat(ids(index.search("cat", all.among(BitSet.valueOf(new long[] {0b10010})))))
        .containsExactly(1L, 4L);
    assertThat(
            ids(
                index.search(
                    "cat",
                    all.where(id -> id != 1)
                        .among(0, 1, 2, 3)
                        .where(id -> id != 2)
                        .among(1, 2, 3, 4))))
        .containsExactly(3L);
  }

  @Test
  void aJoinHasOnlyThoseOnItsRightOrOnBothSides() {
    Index<String> index = Index.of(WORDS, Metrics.levenshtein());
    index.remove(1);
    assertThat(Joins.self(index, Search.within(1).among(1, 2, 3)).toList())
        .containsExactly(new Pair<>(2, 3, "cat", "cut", 1));
    assertThat(Joins.between(List.of("cot"), index, Search.nearest(1).among(1, 3, 4)).toList())
        .containsExactly(new Pair<>(0, 3, "cot", "cut", 1));
    assertThat(Joins.self(WORDS, Metrics.levenshtein(), Search.within(9).among()).count()).isZero();
  }

  @Test
  void aBadQueryOfABatchIsNamed() {
    List<double[]> points = points(2000, new Random(1));
    List<double[]> queries = new ArrayList<>(points.subList(0, 16));
    queries.set(8, new double[] {1});
    Search half = Search.nearest(1).among(LongStream.range(0, 1000).toArray());
    assertThatThrownBy(() -> Index.of(points, Metrics.euclidean()).searchAll(queries, half))
        .isInstanceOfSatisfying(
            InvalidObjectException.class, e -> assertThat(e.position()).isEqualTo(8));
  }

  /** The search goes from the main filter through ever better copies, while the index changes. */
  @Test
  void oneSearchStaysExactThroughManyQueriesAndChanges() {
    Random random = new Random(1);
    List<double[]> points = points(6000, random);
    for (double edge : new double[] {0.002, 0.1, 0.9}) {
      LongPredicate allowed = id -> points.get((int) id)[0] < edge;
      Search search = Search.nearest(3).among(LongStream.range(0, 6000).filter(allowed).toArray());
      Index<double[]> index = Index.of(points.subList(0, 5600), Metrics.euclidean());
      for (int round = 0; round < 4; round++) {
        List<double[]> queries = points(20 << round, random);
        List<List<Hit<double[]>>> batch = index.searchAll(queries, search);
        List<Long> live = index.ids().filter(allowed).boxed().toList();
        for (int q = 0; q < queries.size(); q++) {
          double[] query = queries.get(q);
          List<Long> expected = nearestThree(live, points, query);
          assertThat(ids(batch.get(q))).isEqualTo(expected);
          assertThat(ids(index.search(query, search))).isEqualTo(expected);
        }
        index.remove(batch.getFirst().getFirst().id());
        index.addAll(points.subList(5600 + 100 * round, 5700 + 100 * round));
      }
    }
  }

  private static List<Long> nearestThree(List<Long> ids, List<double[]> points, double[] query) {
    double[] squares =
        points.stream()
            .mapToDouble(
                p -> (p[0] - query[0]) * (p[0] - query[0]) + (p[1] - query[1]) * (p[1] - query[1]))
            .toArray();
    double near =
        ids.stream()
            .mapToDouble(id -> squares[id.intValue()])
            .sorted()
            .skip(2)
            .findFirst()
            .orElse(9);
    return ids.stream()
        .filter(id -> squares[id.intValue()] <= near)
        .sorted(Comparator.comparingDouble(id -> squares[id.intValue()]))
        .toList();
  }

  private static List<double[]> points(int count, Random random) {
    return Stream.generate(() -> random.doubles(2).toArray()).limit(count).toList();
  }
}
