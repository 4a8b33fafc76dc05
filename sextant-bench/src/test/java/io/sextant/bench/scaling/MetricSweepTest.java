package io.sextant.bench.scaling;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.bench.scaling.CliffCases.Cliff;
import io.sextant.bench.scaling.TableRun.Measured;
import io.sextant.metric.Metrics;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class MetricSweepTest {
  @Test
  void sweepsEveryBuiltInMetric() {
    assertThat(MetricSweep.metrics().values())
        .extracting(swept -> Metrics.describe(swept.metric()).name())
        .containsAll(Metrics.catalogue().stream().map(Metrics.Description::name).toList());
  }

  @Test
  void everyMetricTakesItsData() throws IOException {
    MetricSweep sweep = new MetricSweep();
    sweep.rows = 10;
    sweep.cap = 60;
    sweep.skews.retainAll(List.of(Skew.DUPLICATES));
    sweep.operations.retainAll(List.of(MetricSweep.SweptOperation.SEARCH));
    for (String name : MetricSweep.metrics().keySet()) {
      assertThat(sweep.sweep(name)).extracting(row -> row.get(7)).as(name).containsExactly("10x");
    }
  }

  @Test
  void everyCliffRunsAndStopsAtItsCap() throws IOException {
    for (Cliff cliff : CliffCases.all().values()) {
      assertThat(cliff.twin().apply(300).measure(1, System::nanoTime, 60).finished()).isTrue();
      assertThat(cliff.awkward().apply(300).measure(1, System::nanoTime, 60).finished()).isTrue();
      Measured capped = cliff.awkward().apply(300).measure(1, System::nanoTime, 0);
      assertThat(capped.finished()).isFalse();
    }
  }
}
