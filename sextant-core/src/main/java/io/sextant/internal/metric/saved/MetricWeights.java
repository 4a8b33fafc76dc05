package io.sextant.internal.metric.saved;

import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.sparse.TfIdf;
import io.sextant.internal.metric.sum.WeightedSum;
import io.sextant.metric.Metric;
import io.sextant.metric.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Changes the weights of TF-IDF, which an index keeps, wherever in a metric it lies. */
public final class MetricWeights {
  private MetricWeights() {}

  /** Returns {@code metric} with the weights of the same parts of {@code saved}. */
  @SuppressWarnings("unchecked") // TF-IDF stays a metric on texts.
  public static <T> Metric<T> asIn(Identity saved, Metric<T> metric) {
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

  /** Returns {@code metric} with weights from the objects, which are read only if it has any. */
  @SuppressWarnings("unchecked") // TF-IDF is a metric on texts.
  public static <T> Metric<T> fittedTo(Supplier<Stream<T>> objects, Metric<T> metric) {
    if (metric instanceof TfIdf text) {
      return (Metric<T>) text.fittedTo((Stream<String>) objects.get());
    }
    return metric instanceof WeightedSum<T> sum
        ? new WeightedSum<>(
            sum.parts().stream().<Part<T, ?>>map(part -> fittedTo(objects, part)).toList())
        : metric;
  }

  private static <T, P> Part<T, P> fittedTo(Supplier<Stream<T>> objects, Part<T, P> part) {
    Supplier<Stream<P>> values =
        () -> objects.get().filter(object -> !part.isMissingFrom(object)).map(part.getter());
    return new Part<>(
        part.weight(), part.getter(), fittedTo(values, part.metric()), part.ifMissing());
  }

  private static <T, P> Part<T, P> asIn(Identity saved, Part<T, P> part) {
    return new Part<>(part.weight(), part.getter(), asIn(saved, part.metric()), part.ifMissing());
  }
}
