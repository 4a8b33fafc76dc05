package io.sextant.embed;

import io.sextant.metric.Metric;
import java.util.List;
import java.util.Optional;

/** A class of embedding that a model file can hold. A file picks from this list, by a method. */
record ModelKind(Method method, Class<?> type, Restorer restorer) {
  private static final List<ModelKind> ALL =
      List.of(
          new ModelKind(Method.LIPSCHITZ, Lipschitz.class, Lipschitz::restore),
          new ModelKind(Method.SPARSEMAP, SparseMap.class, SparseMap::restore),
          new ModelKind(
              Method.SPARSEMAP_CONTRACTIVE,
              ContractiveSparseMap.class,
              ContractiveSparseMap::restore),
          new ModelKind(Method.FASTMAP, FastMap.class, FastMap::restore),
          new ModelKind(Method.METRICMAP, MetricMap.class, MetricMap::restore),
          new ModelKind(Method.LANDMARK_MDS, LandmarkMds.class, LandmarkMds::restore),
          new ModelKind(Method.SIMPLEX, SimplexEmbedding.class, SimplexEmbedding::restore),
          new ModelKind(Method.PCA, Pca.class, Pca::restore));

  interface Restorer {
    <T> FittedEmbedding<T> restore(Metric<T> metric, List<T> references, double[][] state);
  }

  static ModelKind of(FittedEmbedding<?> embedding) {
    return ALL.stream().filter(kind -> kind.type.isInstance(embedding)).findFirst().orElseThrow();
  }

  static Optional<ModelKind> named(String name) {
    return ALL.stream().filter(kind -> kind.method.toString().equals(name)).findFirst();
  }
}
