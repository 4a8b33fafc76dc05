package io.sextant.embed;

import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.run.Workers;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import java.util.List;

/** What a method needs of a distance. */
enum Requirement {
  NONE("any distance"),
  TRUE_METRIC("a distance that obeys the triangle inequality"),
  HILBERT_SPACE("Euclidean distance, or one that declares EMBEDS_IN_HILBERT_SPACE"),
  POINTS("vectors under the built-in Euclidean or Mahalanobis distance");

  private final String need;

  Requirement(String need) {
    this.need = need;
  }

  boolean isMetBy(Metric<?> metric) {
    return switch (this) {
      case NONE -> true;
      case TRUE_METRIC -> metric.facts().contains(Fact.TRIANGLE_INEQUALITY);
      case HILBERT_SPACE ->
          metric.facts().contains(Fact.EMBEDS_IN_HILBERT_SPACE) || hasPoints(metric);
      case POINTS -> hasPoints(metric);
    };
  }

  /** Returns {@code metric} if it meets this. */
  <T> Metric<T> check(Metric<T> metric) {
    if (!isMetBy(metric)) {
      throw new IllegalArgumentException(
          "this method needs " + need + "; sparsemap, fastmap and metricmap take any distance");
    }
    return metric;
  }

  private static <T> boolean hasPoints(Metric<T> metric) {
    return TRUE_METRIC.isMetBy(metric)
        && BuiltIn.storeFor(metric, List.of(), Workers.ofThisThread())
            .points()
            .filter(points -> points.transform().isEmpty())
            .isPresent();
  }
}
