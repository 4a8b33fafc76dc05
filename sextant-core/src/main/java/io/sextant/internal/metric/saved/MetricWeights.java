package io.sextant.internal.metric.saved;

import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.sparse.TfIdf;
import io.sextant.internal.metric.sum.WeightedSum;
import io.sextant.metric.Metric;
import io.sextant.metric.Part;
import java.util.ArrayList;
import java.util.List;

/** Changes the weights of TF-IDF, which an index keeps, wherever in a metric it lies. */
public final class MetricWeights {
  private MetricWeights() {}

  /** Returns {@code metric} with the weights of the same parts of {@code saved}. */
  @SuppressWarnings("unchecked") // TF-IDF stays a metric on texts.
  static <T> Metric<T> asIn(Identity saved, Metric<T> metric) {
    if (metric instanceof TfIdf text) {
      return (Metric<T>) text.fittedAs(saved);
    } else if (metric instanceof WeightedSum<T> sum && sum.parts().size() == saved.terms().size()) {
      List<Part<T, ?>> parts = new ArrayList<>();
      for (Part<T, ?> part : sum.parts()) {
        parts.add(asIn(saved.terms().get(parts.size()).metric(), part));
      }
      return new WeightedSum<>(parts);
    }
    return metric;
  }

  private static <T, P> Part<T, P> asIn(Identity saved, Part<T, P> part) {
    return new Part<>(part.weight(), part.getter(), asIn(saved, part.metric()), part.ifMissing());
  }
}
