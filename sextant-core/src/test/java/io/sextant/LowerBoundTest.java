package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.metric.MetricViolationException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A user's distance that brings its own lower bound. */
class LowerBoundTest {
  /** The rejected rows that each query measures to check the bound. */
  private static final int VERIFIED = 2;

  private static final List<Integer> NUMBERS =
      IntStream.range(0, 1000).map(i -> i * 7 % 1000).boxed().toList();

  /** Going up costs twice as much as going down. */
  private static final Metric<Integer> CLIMB =
      Metric.nonMetric((a, b) -> b > a ? 2.0 * (b - a) : a - b);

  @Test
  void onlyRowsThatCanBeHitsAreMeasured() {
    Metric<Integer> metric =
        CLIMB.withLowerBound((a, b) -> Math.abs(a - b)).declaring(Fact.WHOLE_NUMBERS);
    Index<Integer> index = Index.of(NUMBERS, metric);
    assertThat(index.nearest(500, 4))
        .extracting(Hit::item)
        .containsExactlyInAnyOrder(500, 499, 498, 501);
    assertThat(index.statistics().searchDistanceCalls()).isEqualTo(5 + VERIFIED);
    assertThat(index.within(500, 10)).hasSize(16);
    assertThat(index.statistics().searchDistanceCalls()).isEqualTo(5 + 21 + 2 * VERIFIED);
  }

  @Test
  void aBoundAboveTheDistanceIsRefused() {
    Index<Integer> index = Index.of(NUMBERS, CLIMB.withLowerBound((a, b) -> 2 * Math.abs(a - b)));
    assertThatExceptionOfType(MetricViolationException.class)
        .isThrownBy(() -> index.nearest(500, 3))
        .withMessageContaining("d(500, 499) = 1, but their bound is 2");
  }

  @Test
  void aBoundThatIsNaNIsRefused() {
    Index<Integer> index =
        Index.of(NUMBERS, CLIMB.withLowerBound((_, b) -> b == 7 ? Double.NaN : -1));
    assertThatExceptionOfType(MetricViolationException.class)
        .isThrownBy(() -> index.within(500, 3))
        .withMessageContaining("500 and 7 is NaN");
  }

  @Test
  void roundingInFloatLosesNothing() {
    Metric<Integer> metric =
        Metric.<Integer>nonMetric((a, b) -> Math.abs(a - b) * 0.1)
            .withLowerBound((a, b) -> Math.abs((float) (a * 0.1) - b * 0.1f));
    Index<Integer> index = Index.of(NUMBERS, metric);
    for (int query = 1; query < 999; query++) {
      assertThat(index.within(query, 0)).hasSize(1);
      assertThat(index.within(query, 0.1)).hasSize(3);
    }
  }
}
