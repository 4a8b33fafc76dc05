package io.sextant.spark;

import io.sextant.metric.Metric;
import java.io.Serializable;

/**
 * A metric that can be sent to executors. Any {@link Metric} that is {@link Serializable} can be;
 * this type saves a lambda the cast.
 *
 * {@snippet :
 * Metric<String> lengths = SparkMetric.<String>of((a, b) -> Math.abs(a.length() - b.length()));
 * }
 */
@FunctionalInterface
public interface SparkMetric<T> extends Metric<T>, Serializable {
  /** Returns {@code metric} itself. It can still be sent after {@link #declaring} or the like. */
  static <T> Metric<T> of(SparkMetric<T> metric) {
    return metric;
  }
}
