package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.sextant.duel.TestScale;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.metric.MetricViolationException;
import io.sextant.pivot.Partition;
import io.sextant.pivot.PivotSelector;
import io.sextant.pivot.PivotSelectors;
import io.sextant.run.Execution;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What the MVP-tree costs and refuses. The duels check its answers. */
class MvpTreeTest {
  private static final List<Point> POINTS = Point.scatter(5000, 1);
  private static final Point QUERY = new Point(0.5, 0.5);
  private static final Metric<Point> PLANE =
      Metric.of(Point::distanceTo).declaring(Fact.THREAD_SAFE);

  @ParameterizedTest
  @MethodSource("io.sextant.pivot.PivotSelectors#all")
  void everySelectorSavesMostCallsAndThreadsChangeNothing(PivotSelector selector) {
    List<Point> points = POINTS.subList(0, TestScale.of(700, 2000));
    Statistics[] runs = new Statistics[2];
    for (int run = 0; run < 2; run++) {
      Execution threads = Execution.defaults().withThreads(1 + 3 * run);
      Index<Point> index = tree(PLANE).pivotSelector(selector).using(threads).build(points);
      index.searchAll(points.subList(0, 50), Search.nearest(5));
      runs[run] = index.statistics();
    }
    assertThat(runs[1]).isEqualTo(runs[0]);
    assertThat(runs[0].searchDistanceCalls()).isLessThan(50 * 50);
  }

  @Test
  void everyCallIsCountedAndACountSkipsRowsThatAreSurelyWithin() {
    LongAdder calls = new LongAdder();
    Metric<Point> counting =
        (a, b) -> {
          calls.increment();
          return a.distanceTo(b);
        };
    Index<Point> index = tree(counting).build(POINTS);
    assertThat(index.statistics().buildDistanceCalls()).isEqualTo(calls.sumThenReset());

    int hits = index.within(QUERY, 0.45).size();
    assertThat(index.statistics().searchDistanceCalls()).isEqualTo(calls.sum());
    assertThat(calls.sumThenReset()).isGreaterThanOrEqualTo(hits);
    assertThat(index.count(QUERY, 0.45)).isEqualTo(hits);
    assertThat(calls.sum()).isLessThan(hits / 2);
  }

  @ParameterizedTest
  @EnumSource
  void equalOrSkewedDistancesMakeNoChain(Partition partition) {
    int size = TestScale.of(4000, 20_000);
    List<Integer> numbers = IntStream.range(0, size).boxed().toList();
    Metric<Integer> discrete = (a, b) -> a.equals(b) ? 0 : 1;
    Metric<Integer> skewed = (a, b) -> Math.abs(Math.pow(1.03, a) - Math.pow(1.03, b));
    for (Index<Integer> index :
        List.of(
            thin(discrete, partition).build(numbers),
            thin(discrete, partition).build(Collections.nCopies(size, 7)),
            thin(skewed, partition).build(numbers))) {
      assertThat(index.statistics().buildDistanceCalls()).isLessThan(50L * size);
      assertThat(index.nearest(7, 1).getFirst().item()).isEqualTo(7);
    }
  }

  @Test
  void theBuildRefusesWhatIsNoMetric() {
    assertBuildRefuses((a, b) -> a.distanceTo(b) * a.distanceTo(b), "triangle");
    assertBuildRefuses((a, b) -> a.distanceTo(b) + Math.max(0, b.y() - a.y()), "symmetric");
    assertBuildRefuses((a, b) -> a.distanceTo(b) + 1, "itself");
  }

  @Test
  void aSearchRefusesABreachThatOnlyTheQueryShows() {
    Metric<Point> shortcut =
        (a, b) -> a.distanceTo(b) / (a.equals(QUERY) || b.equals(QUERY) ? 2 : 1);
    Index<Point> index = tree(shortcut).build(POINTS);
    assertThatExceptionOfType(MetricViolationException.class)
        .isThrownBy(() -> index.nearest(QUERY, 50))
        .withMessageContainingAll("triangle", QUERY.toString());
  }

  @Test
  void aShapeImpliesTheTreeAndASelectorAloneTheTable() {
    List<Point> few = POINTS.subList(0, 50);
    assertThat(Index.builder(PLANE).pivots(3).leafSize(5).build(few).statistics().plan())
        .isEqualTo(Plan.MVP);
    assertThat(
            Index.builder(PLANE).pivotSelector(PivotSelectors.fft()).build(few).statistics().plan())
        .isEqualTo(Plan.PIVOTS);
  }

  @Test
  void conflictingSettingsAreRefused() {
    assertConflict(
        Index.builder(PLANE).plan(Plan.PIVOTS).fanout(2), "pivots plan takes no fan-out");
    assertConflict(tree(PLANE).memoryBudget(1000), "mvp plan takes no budget");
    assertConflict(
        Index.builder(PLANE).plan(Plan.SCAN).pivotSelector(PivotSelectors.fft()),
        "scan plan takes no pivot selection");
    assertThatIllegalArgumentException().isThrownBy(() -> tree(PLANE).fanout(1));
    assertThatIllegalArgumentException().isThrownBy(() -> tree(PLANE).leafSize(0));
    assertThatIllegalArgumentException().isThrownBy(() -> tree(PLANE).buildCallBudget(-1));
  }

  private static <T> IndexBuilder<T> tree(Metric<T> metric) {
    return Index.builder(metric).plan(Plan.MVP);
  }

  private static <T> IndexBuilder<T> thin(Metric<T> metric, Partition partition) {
    return tree(metric).pivots(1).fanout(2).partition(partition);
  }

  private static void assertBuildRefuses(Metric<Point> metric, String word) {
    assertThatExceptionOfType(MetricViolationException.class)
        .isThrownBy(() -> tree(metric).build(POINTS))
        .withMessageContainingAll(word, "Point[", "nonMetric");
  }

  private static void assertConflict(IndexBuilder<Point> builder, String words) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> builder.build(POINTS))
        .withMessageContaining(words);
  }
}
