package io.sextant;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.sextant.metric.DataType;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metrics;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.provider.MethodSource;

/** The small languages that users write: a metric with its parameters, and a tree in brackets. */
class SpellingFuzzTest {
  static Stream<byte[]> seeds() {
    Stream<String> metrics =
        Metrics.catalogue().stream()
            .flatMap(metric ->
                metric.parameters().stream()
                    .map(p -> metric.name() + ":" + p.name() + "=" + p.defaultValue()));
    return Stream.concat(metrics, Stream.of("{a{b}{c\\{{d}}}", "mahalanobis:covariance=2;1;1;3"))
        .map(text -> text.getBytes(UTF_8));
  }

  @MethodSource("seeds")
  @Timeout(60)
  @FuzzTest
  void metricOrTree(byte[] input) {
    String text = new String(input, UTF_8);
    try {
      for (DataType<?> type : Metrics.describe(text).types()) {
        assertThat(Metrics.named(text, type).facts()).isNotNull();
      }
    } catch (IllegalArgumentException refusal) {
      // A subclass, such as NumberFormatException, would be a library's words and not ours.
      assertThat(refusal).isExactlyInstanceOf(IllegalArgumentException.class);
    }
    try {
      assertThat(Metrics.treeEdit().distance(text, text)).isZero();
    } catch (InvalidObjectException refusal) {
      assertThat(refusal).hasMessageContaining("tree");
    }
  }
}
