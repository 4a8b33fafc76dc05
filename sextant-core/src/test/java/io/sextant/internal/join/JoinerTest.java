package io.sextant.internal.join;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.Index;
import io.sextant.Plan;
import io.sextant.internal.index.JoinInput;
import io.sextant.internal.search.NeighbourRows;
import io.sextant.internal.search.SearchGoal;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.VectorType;
import io.sextant.run.Execution;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class JoinerTest {
  private static final List<String> WORDS =
      new Random(1).ints(600, 0, 3000).mapToObj(number -> Integer.toString(number, 5)).toList();

  @ParameterizedTest
  @EnumSource(names = {"SCAN", "OVERLAP", "KEYS"})
  void pairsBeyondTheCapacityAreFoundInTheirTurnAndMeasuredOnce(Plan plan) {
    JoinInput<String> source = Index.builder(Metrics.levenshtein()).plan(plan).joinInput(WORDS);
    List<String> all = pairs(source, Long.MAX_VALUE);
    assertThat(all).hasSizeGreaterThan(5000);
    for (long capacity : new long[] {0, 100, 4000}) {
      assertThat(pairs(source, capacity)).isEqualTo(all);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 48})
  void projectionSkipsOnlyEarlierRowsInWhateverOrderTheyAreAsked(int dimensions) {
    Random random = new Random(dimensions);
    List<double[]> points =
        Stream.generate(() -> random.doubles(dimensions).toArray()).limit(1500).toList();
    Metric<double[]> metric = Metrics.euclidean(VectorType.DOUBLES);
    double radius = dimensions == 2 ? 0.1 : 2.5;
    JoinInput<double[]> source = Index.builder(metric).joinInput(points);
    JoinIndex<double[]> index =
        JoinIndex.within(source, Restrictions.NONE, radius, Execution.defaults());
    assertThat(index.statistics(0).plan()).isEqualTo(Plan.PROJECTION);
    JoinSearcher<double[]> searcher = index.borrow();
    for (int round = 0; round < 8; round++) {
      int[] rows = random.ints(Math.min(8, searcher.block()), 0, 1500).toArray();
      List<double[]> queries = IntStream.of(rows).mapToObj(searcher::get).toList();
      searcher.announce(queries);
      for (int i = 0; i < rows.length; i++) {
        double[] query = queries.get(i);
        NeighbourRows near = searcher.search(query, 0, rows[i], null, Integer.MAX_VALUE);
        assertThat(IntStream.range(0, near.size()).map(near::row).sorted().toArray())
            .isEqualTo(
                IntStream.range(rows[i], 1500)
                    .filter(row -> metric.distance(query, points.get(index.id(row, 0))) <= radius)
                    .toArray());
      }
    }
  }

  @Test
  void theNearestAreTheSameInWindowsOfAnySize() {
    Random random = new Random(2);
    List<double[]> points =
        Stream.generate(() -> random.ints(2, 0, 40).asDoubleStream().toArray())
            .limit(1500)
            .toList();
    JoinInput<double[]> source =
        Index.builder(Metrics.euclidean(VectorType.DOUBLES)).joinInput(points);
    SearchGoal goal = SearchGoal.EVERYTHING.withK(4).withRadius(1);
    JoinIndex<double[]> index =
        new JoinIndex<>(source, Restrictions.NONE, points.size(), goal, Execution.defaults());
    assertThat(index.favoursRowOrder()).isTrue();
    assertThat(NearestInTree.serves(index)).isTrue();
    List<String> byId = pairs(Joiner.self(points, index), 0);
    for (long capacity : new long[] {100, 5999, Long.MAX_VALUE}) {
      assertThat(pairs(Joiner.self(points, index), capacity)).isEqualTo(byId);
    }
  }

  /** On sorted input the leader rule runs a batch for each cluster. */
  @Test
  void batchesShareTheirScratchSpace() {
    JoinInput<String> source = Index.builder(Metrics.levenshtein()).joinInput(WORDS);
    JoinIndex<String> index =
        JoinIndex.within(source, Restrictions.NONE, 1, Execution.defaults().withThreads(2));

    Set<JoinSearcher<String>> searchers = new HashSet<>();
    for (int batch = 0; batch < 50; batch++) {
      index
          .batchOfRows(4, row -> row)
          .<JoinSearcher<String>>run(
              "", () -> (searcher, _, _) -> searcher, (searcher, _) -> searchers.add(searcher));
    }
    assertThat(searchers).hasSizeBetween(1, 2);
  }

  private static List<String> pairs(JoinInput<String> source, long capacity) {
    JoinIndex<String> index =
        JoinIndex.within(source, Restrictions.NONE, 2, Execution.defaults().withThreads(3));
    List<String> pairs = pairs(Joiner.self(WORDS, index), capacity);
    assertThat(index.statistics(0).searchDistanceCalls()).isLessThanOrEqualTo(600 * 599 / 2);
    return pairs;
  }

  private static List<String> pairs(Joiner<?> joiner, long capacity) {
    List<String> pairs = new ArrayList<>();
    joiner.list(
        capacity,
        (partners, left) -> {
          for (int rank = 0; rank < partners.size(); rank++) {
            pairs.add(left + " " + partners.id(rank) + " " + partners.distance(rank));
          }
        });
    return pairs;
  }
}
