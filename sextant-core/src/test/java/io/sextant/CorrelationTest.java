package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.VectorType;
import java.util.List;
import org.junit.jupiter.api.Test;

class CorrelationTest {
  private static final Metric<double[]> METRIC = Metrics.correlation(VectorType.DOUBLES);

  @Test
  void itIgnoresScaleAndOffset() {
    double[] ramp = {1, 2, 3};
    assertThat(METRIC.distance(ramp, new double[] {1, 3, 2})).isEqualTo(0.5);
    assertThat(METRIC.distance(ramp, new double[] {10, 30, 50})).isZero();
    assertThat(METRIC.distance(ramp, new double[] {3, 2, 1})).isEqualTo(2);
    assertThat(METRIC.distance(ramp, new double[] {1e15, 1e15, 1e15 + 1}))
        .isCloseTo(1 - Math.sqrt(0.75), within(1e-15));
  }

  @Test
  void aConstantVectorIsRefusedWithItsPosition() {
    List<double[]> items = List.of(new double[] {1, 2, 3}, new double[] {0.1, 0.1, 0.1});
    assertThatThrownBy(() -> Index.of(items, METRIC))
        .isInstanceOf(InvalidObjectException.class)
        .hasMessageContaining("item 1 is constant");
  }
}
