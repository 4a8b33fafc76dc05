package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.sextant.metric.DataType;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TverskyTest {
  @Test
  void theDefaultIsDiceAndAlphaWeighsTheQuery() {
    assertThat(Metrics.named("tversky", DataType.TEXT).distance("a b", "b c d")).isEqualTo(0.6);
    Metric<String> contained = Metrics.named("tversky:alpha=1,beta=0", DataType.TEXT);
    assertThat(contained.distance("a b", "a b c d")).isZero();
    assertThat(contained.distance("a b c d", "a b")).isEqualTo(0.5);
    assertThat(contained.distance("", "a")).isEqualTo(1);
    assertThat(contained.distance("", "")).isZero();
  }

  @Test
  void aSimilarityThatIsJustTheThresholdMeetsIt() {
    Metric<Set<Integer>> metric = Metrics.tverskyOfSets(0.7, 0.1);
    for (int own = 0; own < 12; own++) {
      for (int other = 0; other < 12; other++) {
        for (int shared = 1; shared < 12; shared++) {
          Index<Set<Integer>> index = Index.of(List.of(range(0, shared + other)), metric);
          double exact = 10.0 * shared / (10 * shared + 7 * own + other);
          Set<Integer> query = range(-own, shared);
          assertThat(index.search(query, Search.similarAtLeast(exact)))
              .extracting(Hit::similarity)
              .containsExactly(exact);
          assertThat(index.count(query, Search.similarAtLeast(Math.min(1, Math.nextUp(exact)))))
              .isEqualTo(exact == 1 ? 1 : 0);
        }
      }
    }
  }

  private static Set<Integer> range(int from, int to) {
    return IntStream.range(from, to).boxed().collect(Collectors.toSet());
  }

  @ParameterizedTest
  @ValueSource(strings = {"alpha=-1", "alpha=0,beta=0", "beta=1e9", "q=3", "q=0.5"})
  void badParametersAreRefused(String parameters) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Metrics.named("tversky:" + parameters, DataType.BITS))
        .withMessageContaining("tversky's");
  }
}
