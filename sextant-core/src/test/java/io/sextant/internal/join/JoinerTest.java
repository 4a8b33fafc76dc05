package io.sextant.internal.join;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.Index;
import io.sextant.Plan;
import io.sextant.internal.index.JoinInput;
import io.sextant.internal.search.NeighbourRows;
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
  void pairsThatFindNoRoomAreFoundInTheirTurnAndMeasuredOnce(Plan plan) {
    JoinInput<String> source = Index.builder(Metrics.levenshtein()).plan(plan).joinInput(WORDS);
    List<String> all = pairs(source, Long.MAX_VALUE);
    assertThat(all).hasSizeGreaterThan(5000);
    for (long room : new long[] {0, 100, 4000}) {
      assertThat(pairs(source, room)).isEqualTo(all);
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
    JoinIndex<double[]> members =
        JoinIndex.within(source, Restrictions.NONE, radius, Execution.defaults());
    assertThat(members.statistics(0).plan()).isEqualTo(Plan.PROJECTION);
    JoinSearcher<double[]> finder = members.borrowFinder();
    for (int round = 0; round < 8; round++) {
      int[] rows = random.ints(Math.min(8, finder.block()), 0, 1500).toArray();
      List<double[]> queries = IntStream.of(rows).mapToObj(finder::get).toList();
      finder.announce(queries);
      for (int i = 0; i < rows.length; i++) {
        double[] query = queries.get(i);
        NeighbourRows near = finder.search(query, 0, rows[i], null);
        assertThat(IntStream.range(0, near.size()).map(near::row).sorted().toArray())
            .isEqualTo(
                IntStream.range(rows[i], 1500)
                    .filter(row -> metric.distance(query, points.get(members.id(row, 0))) <= radius)
                    .toArray());
      }
    }
  }

  /** On sorted input the leader rule runs a sweep for each cluster. */
  @Test
  void sweepsShareTheirScratchSpace() {
    JoinInput<String> source = Index.builder(Metrics.levenshtein()).joinInput(WORDS);
    JoinIndex<String> members =
        JoinIndex.within(source, Restrictions.NONE, 1, Execution.defaults().withThreads(2));
    Sweep.Step<String, JoinSearcher<String>> step =
        new Sweep.Step<>() {
          @Override
          public String query(JoinSearcher<String> finder, int row) {
            return finder.get(row);
          }

          @Override
          public JoinSearcher<String> answer(JoinSearcher<String> finder, int row, String query) {
            return finder;
          }
        };
    Set<JoinSearcher<String>> finders = new HashSet<>();
    for (int sweep = 0; sweep < 50; sweep++) {
      Sweep.run(members, "", 4, () -> step, (finder, _) -> finders.add(finder));
    }
    assertThat(finders).hasSizeBetween(1, 2);
  }

  private static List<String> pairs(JoinInput<String> source, long room) {
    JoinIndex<String> members =
        JoinIndex.within(source, Restrictions.NONE, 2, Execution.defaults().withThreads(3));
    List<String> pairs = new ArrayList<>();
    new Joiner<>(WORDS, members, true)
        .list(
            room,
            (partners, left) -> {
              for (int rank = 0; rank < partners.size(); rank++) {
                pairs.add(left + " " + partners.id(rank) + " " + partners.distance(rank));
              }
            });
    assertThat(members.statistics(0).searchDistanceCalls()).isLessThanOrEqualTo(600 * 599 / 2);
    return pairs;
  }
}
