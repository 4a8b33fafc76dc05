package io.sextant.join;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.Index;
import io.sextant.Plan;
import io.sextant.Search;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.VectorType;
import io.sextant.run.Execution;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class JoinsTest {
  private static final Metric<String> EDITS = Metrics.levenshtein();
  private static final List<Integer> NUMBERS = IntStream.range(0, 400).boxed().toList();

  private static List<String> arrows(Join<?> join) {
    return join.toList().stream().map(pair -> pair.leftId() + ">" + pair.rightId()).toList();
  }

  @Test
  void anObjectIsLeftOutOfItsOwnNearestByIdAndNotByValue() {
    Index<String> index = Index.of(List.of("a", "a", "b"), EDITS);
    assertThat(arrows(Joins.nearest(index, 1))).containsExactly("0>1", "1>0", "2>0");
    assertThat(arrows(Joins.reverseNearest(index, 1))).containsExactly("0>1", "0>2", "1>0");
    assertThat(Joins.nearest(index, Integer.MAX_VALUE).count()).isEqualTo(6);
  }

  @Test
  void aPairThatSeveralKeysFindComesOnce() {
    var keys = Index.builder(EDITS).plan(Plan.KEYS);
    assertThat(Joins.self(List.of("CASSSSF", "CASSF"), keys, Search.within(2)).toList())
        .containsExactly(new Pair<>(0, 1, "CASSSSF", "CASSF", 2));
  }

  @Test
  void nothingJoinsToNothing() {
    List<String> none = List.of();
    assertThat(Joins.within(none, EDITS, 1).toList()).isEmpty();
    assertThat(Joins.within(none, EDITS, 1).same(none).different(none).count()).isZero();
    assertThat(Joins.between(List.of("a"), none, EDITS, Search.nearest(1)).toList()).isEmpty();
    assertThat(Joins.between(none, List.of("a"), EDITS, Search.within(1)).toList()).isEmpty();
  }

  @Test
  void twoIndexesJoinWithTheirObjects() {
    Index<String> left = Index.of(List.of("cot", "dog", "cot"), EDITS);
    Join<String> join =
        Joins.between(left, Index.of(List.of("dig", "cat"), EDITS), Search.within(1));
    assertThat(arrows(join)).containsExactly("0>1", "1>0", "2>1");
    assertThat(join.reversed().toList().getFirst()).isEqualTo(new Pair<>(0, 1, "dig", "dog", 1));
  }

  @Test
  @Timeout(20)
  void equalObjectsAreCountedWithoutListingTheirPairs() {
    List<String> equal = Collections.nCopies(70_000, "same");
    List<Integer> halves = IntStream.range(0, 70_000).map(id -> id % 2).boxed().toList();
    assertThat(Joins.within(equal, EDITS, 0).count()).isEqualTo(2_449_965_000L);
    assertThat(Joins.within(equal, EDITS, 0).different(halves).count()).isEqualTo(35_000L * 35_000);
    assertThat(Joins.within(equal, EDITS, 0).same(halves).count()).isEqualTo(35_000L * 34_999);
    assertThat(Joins.between(equal, equal, EDITS, Search.within(0)).count())
        .isEqualTo(4_900_000_000L);
    assertThat(Joins.self(equal, EDITS, Search.nearest(1).withTies()).count())
        .isEqualTo(70_000L * 69_999);
  }

  @Test
  @Timeout(20)
  void equalObjectsWithOneKeyArePassedOverAtOnce() {
    int last = 300_000;
    List<Boolean> isLast = IntStream.rangeClosed(0, last).mapToObj(id -> id == last).toList();
    Join<String> join =
        Joins.within(Collections.nCopies(last + 1, "same"), EDITS, 0).different(isLast);
    assertThat(join.forEachIds((_, right, _) -> assertThat(right).isEqualTo(last)).pairs())
        .isEqualTo(last);
  }

  @Test
  void aScanMeasuresEachPairOnceWithTheEarlierObjectFirst() {
    Set<List<Integer>> measured = new HashSet<>();
    Metric<Integer> counting =
        Metric.nonMetric((a, b) -> {
          assertThat(a < b && measured.add(List.of(a, b))).isTrue();
          return b - a;
        });
    JoinStatistics work = Joins.within(NUMBERS, counting, 3).forEach(_ -> {});
    assertThat(work.pairs()).isEqualTo(399 + 398 + 397);
    assertThat(measured).hasSize(400 * 399 / 2).hasSize((int) work.searchDistanceCalls());
  }

  @Test
  void pivotsAndChecksAsideNoPairIsMeasuredTwice() {
    int[][] calls = new int[400][400];
    Metric<Integer> counting =
        (a, b) -> {
          calls[Math.min(a, b)][Math.max(a, b)]++;
          return Math.abs(a - b);
        };
    Index<Integer> index = Index.builder(counting).pivots(4).build(NUMBERS);
    NUMBERS.forEach(a -> calls[a] = new int[400]);
    assertThat(Joins.within(index, 50).count()).isEqualTo(50 * 400 - 50 * 51 / 2);
    // A pair is measured again only for one of the 4 pivots, or to verify 2 rejected rows.
    assertThat(Stream.of(calls).flatMapToInt(IntStream::of).map(n -> Math.max(0, n - 1)).sum())
        .isLessThanOrEqualTo(400 * (4 + 2));
  }

  @Test
  void callsOfAFunctionThatIsNotThreadSafeNeverOverlap() {
    AtomicInteger inside = new AtomicInteger();
    Metric<Integer> lonely =
        (a, b) -> {
          assertThat(inside.incrementAndGet()).isEqualTo(1);
          inside.decrementAndGet();
          return Math.abs(a - b);
        };
    List<Integer> groups = NUMBERS.stream().map(number -> number / 50).toList();
    Execution four = Execution.defaults().withThreads(4);
    assertThat(Joins.within(NUMBERS, lonely, 1).same(groups).using(four).count()).isEqualTo(8 * 49);
  }

  @Test
  void progressCoversAllGroupsAndCancellationEndsTheJoin() {
    List<String> words = new Random(1).ints(3000).mapToObj(Integer::toString).toList();
    List<Integer> groups = IntStream.range(0, 3000).map(id -> id / 3).boxed().toList();
    List<Long> done = new ArrayList<>();
    Execution watched =
        Execution.defaults()
            .withProgress((stage, steps, total) -> {
              if (stage.equals("joining")) {
                done.add(steps);
              }
            });
    Join<String> join = Joins.self(words, EDITS, Search.nearest(1));
    assertThat(join.same(groups).using(watched).count()).isEqualTo(3000);
    assertThat(done).isSorted().endsWith(3000L);

    AtomicBoolean stop = new AtomicBoolean();
    Join<String> stoppable = join.using(Execution.defaults().cancelWhen(stop::get));
    assertThatThrownBy(() -> stoppable.forEach(_ -> stop.set(true)))
        .isInstanceOf(CancellationException.class);
  }

  @Test
  void anObjectThatCannotBeMeasuredIsNamedByItsId() {
    Metric<double[]> metric = Metrics.euclidean(VectorType.DOUBLES);
    List<double[]> good = List.of(new double[] {0}, new double[] {1});
    List<double[]> bad = List.of(new double[] {0}, new double[] {Double.NaN}, new double[] {1});
    assertThatThrownBy(Joins.within(bad, metric, 1).same(List.of("x", "y", "x"))::count)
        .isInstanceOf(InvalidObjectException.class)
        .hasMessageStartingWith("item 1 ");
    assertThatThrownBy(Joins.between(bad, good, metric, Search.within(1))::count)
        .hasMessageStartingWith("query 1 ");
  }

  @Test
  void keysAndSearchesThatDoNotFitAreRefused() {
    List<String> two = List.of("a", "b");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Joins.within(two, EDITS, 1).same(List.of("x")))
        .withMessage("there are 1 keys for 2 objects");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Joins.between(two, two, EDITS, Search.within(1)).different(two))
        .withMessage("each side needs a list of keys");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Joins.self(two, EDITS, Search.within(1).where(id -> id > 0)));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Joins.self(two, EDITS, Search.similarAtLeast(0.5)));
  }
}
