package io.sextant.internal.metric.saved;

import io.sextant.internal.metric.DeclaredBuiltIn;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.sparse.TfIdf;
import io.sextant.internal.metric.strand.BothStrands;
import io.sextant.internal.metric.sum.WeightedSum;
import io.sextant.internal.metric.vector.Covariance;
import io.sextant.metric.DataType;
import io.sextant.metric.DeclaredMetric;
import io.sextant.metric.Metric;
import io.sextant.metric.MetricSpec;
import io.sextant.metric.Metrics;
import io.sextant.metric.Part;
import io.sextant.metric.SubstitutionMatrix;
import io.sextant.metric.VectorType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Makes a metric from its {@link Identity}. */
public final class SavedMetrics {
  private SavedMetrics() {}

  /**
   * Returns the metric, unless some of it is a user's code or measures a user's type.
   *
   * @throws IllegalArgumentException if the catalogue has no such metric
   */
  public static Optional<Metric<?>> restore(Identity saved) {
    if (!saved.promises().isEmpty() || saved.type().isEmpty()) {
      return Optional.empty();
    } else if (!saved.terms().isEmpty()) {
      return sum(saved.terms());
    }
    Optional<Identity> oneStrand = BothStrands.oneStrandOf(saved);
    if (oneStrand.isPresent()) {
      return restore(oneStrand.get()).map(BothStrands::of);
    }
    DataType<?> type =
        saved
            .dataType()
            .orElseThrow(() -> new IllegalArgumentException("no type is named " + saved.type()));
    if (saved.square().cells().length == 0) {
      return Optional.of(Metrics.named(saved.spelling(), type));
    }
    if (saved.spelling().startsWith(TfIdf.NAME)) {
      return Optional.of(
          MetricWeights.asIn(saved, MetricSpec.parse(saved.spelling()).metricFor(type)));
    }
    double[][] rows = Covariance.square(saved.square().cells());
    return Optional.of(
        type instanceof VectorType<?> vectors
            ? Metrics.mahalanobis(vectors, rows)
            : Metrics.named(
                saved.spelling(), type, SubstitutionMatrix.of(saved.square().letters(), rows)));
  }

  /**
   * Returns the metric with the saved index's TF-IDF weights, and in the form that stores objects
   * as that does. Release 0.1.0 did not pack them under a built-in metric that had been declared
   * anew.
   */
  public static <T> Metric<T> asSaved(Metric<T> given, Identity saved) {
    Metric<T> metric = MetricWeights.asIn(saved, given);
    Metric<T> unpacked = unpacked(metric);
    return Identity.of(unpacked).isLike(saved) ? unpacked : metric;
  }

  /** Returns {@code metric} with each declared built-in metric in it called as a plain function. */
  public static <T> Metric<T> unpacked(Metric<T> metric) {
    if (metric instanceof DeclaredBuiltIn || metric instanceof DeclaredMetric) {
      Metric<T> function = unpacked(DeclaredBuiltIn.functionOf(metric));
      return new DeclaredMetric<>(function, metric.facts(), metric.lowerBound());
    }
    return metric instanceof WeightedSum<T> sum ? sum.mapMetrics(SavedMetrics::unpacked) : metric;
  }

  private static Optional<Metric<?>> sum(List<Identity.Term> terms) {
    List<Part<List<Object>, ?>> parts = new ArrayList<>();
    for (Identity.Term term : terms) {
      Identity own = term.metric();
      String[] spelling = own.spelling().split("[:,]" + WeightedSum.IF_MISSING + "=", 2);
      Optional<Metric<?>> metric =
          restore(
              new Identity(
                  spelling[0], own.type(), own.codec(), own.promises(), own.square(), own.terms()));
      if (metric.isEmpty()) {
        return Optional.empty();
      }
      Part<List<Object>, ?> part = Part.ofField(term.weight(), term.field(), metric.get());
      parts.add(spelling.length == 1 ? part : part.ifMissing(Double.parseDouble(spelling[1])));
    }
    return Optional.of(Metrics.sum(parts));
  }
}
