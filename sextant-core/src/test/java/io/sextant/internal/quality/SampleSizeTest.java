package io.sextant.internal.quality;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.Index;
import io.sextant.internal.join.Restrictions;
import io.sextant.metric.Metric;
import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SampleSizeTest {
  private static final Metric<Integer> LINE = (a, b) -> Math.abs(a - b);

  /** Each search is a scan. */
  private static int size(int objects, Metric<Integer> metric, OptionalDouble nanosPerCall) {
    List<Integer> items = IntStream.range(0, objects).boxed().toList();
    try (Index<Integer> index = Index.of(items, Metric.nonMetric(metric))) {
      ProfileSides<Integer> sides = new ProfileSides<>(items, items, true, Restrictions.NONE);
      NearestPartners<Integer> partners = new NearestPartners<>(sides, index.joinInput(), 3, 1);
      return SampleSize.affordable(partners, new int[] {0, 1, 2}, objects, nanosPerCall);
    }
  }

  @ParameterizedTest
  @CsvSource({"4000, 1e3, 2000", "4000, 4e3, 500", "4000, 1e9, 125", "300, 1e5, 2000"})
  void aKnownCostIsCounted(int objects, double nanosPerCall, int expected) {
    assertThat(size(objects, LINE, OptionalDouble.of(nanosPerCall))).isEqualTo(expected);
  }

  @Test
  void anUnknownCostIsTimed() {
    Metric<Integer> slow =
        (a, b) -> {
          if (b < 10) {
            LockSupport.parkNanos(Duration.ofMillis(6).toNanos());
          }
          return LINE.distance(a, b);
        };
    assertThat(size(2000, slow, OptionalDouble.empty())).isEqualTo(125);
  }
}
