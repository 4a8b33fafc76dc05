package io.sextant.internal.join;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.Index;
import io.sextant.Plan;
import io.sextant.internal.index.Source;
import io.sextant.metric.Metrics;
import io.sextant.run.Execution;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class JoinerTest {
  private static final List<String> WORDS =
      new Random(1).ints(600, 0, 3000).mapToObj(number -> Integer.toString(number, 5)).toList();

  @ParameterizedTest
  @EnumSource(names = {"SCAN", "OVERLAP", "KEYS"})
  void pairsThatFindNoRoomAreFoundInTheirTurnAndMeasuredOnce(Plan plan) {
    Source<String> source = Source.of(WORDS, Index.builder(Metrics.levenshtein()).plan(plan));
    List<String> all = pairs(source, Long.MAX_VALUE);
    assertThat(all).hasSizeGreaterThan(5000);
    for (long room : new long[] {0, 100, 4000}) {
      assertThat(pairs(source, room)).isEqualTo(all);
    }
  }

  private static List<String> pairs(Source<String> source, long room) {
    Members<String> members =
        Members.within(source, Restrictions.NONE, 2, Execution.defaults().withThreads(3));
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
