package io.sextant.embed;

import io.sextant.internal.metric.edit.Typos;
import io.sextant.metric.Metric;
import io.sextant.pivot.PivotSelectors;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** The built-in methods with their default options. Each prints as its command-line name. */
public enum Method {
  /** {@link Lipschitz}, with random sets. */
  LIPSCHITZ(Requirement.TRUE_METRIC),
  /** {@link SparseMap}. */
  SPARSEMAP(Requirement.NONE),
  /** {@link ContractiveSparseMap}. */
  SPARSEMAP_CONTRACTIVE(Requirement.TRUE_METRIC),
  /** {@link FastMap}. */
  FASTMAP(Requirement.NONE),
  /** {@link MetricMap}. */
  METRICMAP(Requirement.NONE),
  /** {@link LandmarkMds}. */
  LANDMARK_MDS(Requirement.NONE),
  /** The pivot space of {@link Lipschitz#fitPivots}, with greedy selection. */
  PIVOTS(Requirement.TRUE_METRIC),
  /** {@link SimplexEmbedding}. */
  SIMPLEX(Requirement.HILBERT_SPACE),
  /** {@link Pca}. */
  PCA(Requirement.POINTS);

  private final Requirement requirement;

  Method(Requirement requirement) {
    this.requirement = requirement;
  }

  /**
   * Returns the method that prints as {@code name}, in any letter case.
   *
   * @throws IllegalArgumentException if there is none
   */
  public static Method named(String name) {
    for (Method method : values()) {
      if (method.toString().equalsIgnoreCase(name)) {
        return method;
      }
    }
    throw new IllegalArgumentException(
        "there is no method '" + name + "'; " + Typos.advice(name, List.of(values())));
  }

  /** Returns whether {@link #fit} takes this metric. */
  public boolean appliesTo(Metric<?> metric) {
    return requirement.isMetBy(metric);
  }

  /**
   * Fits this method.
   *
   * @throws IllegalArgumentException if there are no items, or it does not apply to the metric
   */
  public <T> FittedEmbedding<T> fit(Collection<? extends T> items, Metric<T> metric, Fit fit) {
    return switch (this) {
      case LIPSCHITZ -> Lipschitz.fit(items, metric, fit, Lipschitz.Options.defaults());
      case SPARSEMAP -> SparseMap.fit(items, metric, fit, SparseMap.Options.defaults());
      case SPARSEMAP_CONTRACTIVE ->
          ContractiveSparseMap.fit(items, metric, fit, ContractiveSparseMap.Options.defaults());
      case FASTMAP -> FastMap.fit(items, metric, fit, FastMap.Options.defaults());
      case METRICMAP -> MetricMap.fit(items, metric, fit, MetricMap.Options.defaults());
      case LANDMARK_MDS -> LandmarkMds.fit(items, metric, fit);
      case PIVOTS -> Lipschitz.fitPivots(items, metric, fit, PivotSelectors.greedy());
      case SIMPLEX -> SimplexEmbedding.fit(items, metric, fit);
      case PCA -> Pca.fit(items, metric, fit);
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
