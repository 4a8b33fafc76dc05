package io.sextant.internal.metric;

import io.sextant.internal.run.Workers;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.run.Execution;

/** Chooses the threads that may call a metric. */
public final class MetricWorkers {
  private MetricWorkers() {}

  /** Returns workers that stay on the calling thread, unless the metric says that it is safe. */
  public static Workers of(Metric<?> metric, Execution execution) {
    return new Workers(execution).parallelIf(metric.facts().contains(Fact.THREAD_SAFE));
  }
}
