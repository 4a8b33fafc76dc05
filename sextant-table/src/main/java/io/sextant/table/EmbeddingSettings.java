package io.sextant.table;

import static io.sextant.embed.Method.FASTMAP;
import static io.sextant.embed.Method.LANDMARK_MDS;
import static io.sextant.embed.Method.LIPSCHITZ;
import static io.sextant.embed.Method.METRICMAP;
import static io.sextant.embed.Method.PIVOTS;
import static io.sextant.embed.Method.SPARSEMAP;
import static io.sextant.embed.Method.SPARSEMAP_CONTRACTIVE;

import io.sextant.embed.ContractiveSparseMap;
import io.sextant.embed.FastMap;
import io.sextant.embed.Fit;
import io.sextant.embed.FittedEmbedding;
import io.sextant.embed.LandmarkMds;
import io.sextant.embed.Lipschitz;
import io.sextant.embed.Method;
import io.sextant.embed.MetricMap;
import io.sextant.embed.SparseMap;
import io.sextant.io.Dataset;
import io.sextant.io.InputException;
import io.sextant.metric.DataType;
import io.sextant.metric.DistanceRow;
import io.sextant.metric.Metric;
import io.sextant.pivot.PivotSelector;
import io.sextant.pivot.PivotSelectors;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import io.sextant.table.spec.UsageException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Fits embeddings as the settings say. One that is not given keeps the library's default. */
record EmbeddingSettings(Spec spec) {
  /** The methods that take each setting. */
  static final Map<Setting<?>, List<Method>> TAKERS =
      Map.ofEntries(
          Map.entry(Setting.NORM, List.of(LIPSCHITZ, SPARSEMAP_CONTRACTIVE)),
          Map.entry(Setting.LARGEST_SET, List.of(LIPSCHITZ, SPARSEMAP, SPARSEMAP_CONTRACTIVE)),
          Map.entry(Setting.CANDIDATE_SETS, List.of(SPARSEMAP, SPARSEMAP_CONTRACTIVE)),
          Map.entry(Setting.MEASURED, List.of(SPARSEMAP)),
          Map.entry(Setting.VARIANT, List.of(FASTMAP)),
          Map.entry(Setting.PIVOT_PAIRS, List.of(FASTMAP)),
          Map.entry(Setting.ROUNDS, List.of(FASTMAP)),
          Map.entry(Setting.AXIS_RATIO, List.of(FASTMAP)),
          Map.entry(Setting.REFERENCE_SAMPLE, List.of(METRICMAP)),
          Map.entry(Setting.ORIGIN, List.of(METRICMAP)),
          Map.entry(Setting.NEGATIVE_AXES, List.of(METRICMAP)),
          Map.entry(Setting.LANDMARKS, List.of(LANDMARK_MDS)),
          Map.entry(Setting.PIVOT_SELECTION, List.of(PIVOTS)));

  /** A matrix computed in floats is symmetric only to about this share of its largest entry. */
  private static final double ROUNDING = 1e-4;

  /** Refuses a bad value, or a setting that none of {@code methods} takes, before data is read. */
  void check(List<Method> methods) {
    for (Setting<?> setting : spec.settings()) {
      List<Method> takers = TAKERS.getOrDefault(setting, methods);
      UsageException.check(
          !Collections.disjoint(methods, takers),
          setting
              + " goes with `method` "
              + takers.stream().map(Method::toString).collect(Collectors.joining(" or ")));
    }
    UsageException.ifRefused(
        () -> List.of(lipschitz(), sparseMap(), fastMap(), metricMap(), selector()));
    UsageException.ifRefused(() -> spec.list(Setting.DIMENSIONS).stream().map(Fit::to).toList());
  }

  <T> FittedEmbedding<T> fit(Method method, List<T> items, Metric<T> metric, Fit fit) {
    return UsageException.ifRefused(() ->
        switch (method) {
          case LIPSCHITZ -> Lipschitz.fit(items, metric, fit, lipschitz());
          case SPARSEMAP -> SparseMap.fit(items, metric, fit, sparseMap());
          case SPARSEMAP_CONTRACTIVE ->
              ContractiveSparseMap.fit(items, metric, fit, contractiveSparseMap());
          case FASTMAP -> FastMap.fit(items, metric, fit, fastMap());
          case METRICMAP -> MetricMap.fit(items, metric, fit, metricMap());
          case LANDMARK_MDS ->
              spec.get(Setting.LANDMARKS)
                  .map(count -> LandmarkMds.<T>fit(items, metric, fit, count))
                  .orElseGet(() -> LandmarkMds.fit(items, metric, fit));
          case PIVOTS -> Lipschitz.fitPivots(items, metric, fit, selector());
          case SIMPLEX, PCA -> method.fit(items, metric, fit);
        });
  }

  private <V> V or(Setting<V> setting, V usual) {
    return spec.get(setting).orElse(usual);
  }

  private Lipschitz.Options lipschitz() {
    Lipschitz.Options usual = Lipschitz.Options.defaults();
    return usual
        .withP(or(Setting.NORM, usual.p()))
        .withLargestSet(or(Setting.LARGEST_SET, usual.largestSet()));
  }

  private SparseMap.Options sparseMap() {
    SparseMap.Options usual = SparseMap.Options.defaults();
    return new SparseMap.Options(or(Setting.MEASURED, usual.measured()), sets(usual.sets()));
  }

  private ContractiveSparseMap.Options contractiveSparseMap() {
    ContractiveSparseMap.Options usual = ContractiveSparseMap.Options.defaults();
    return new ContractiveSparseMap.Options(or(Setting.NORM, usual.p()), sets(usual.sets()));
  }

  private SparseMap.Sets sets(SparseMap.Sets usual) {
    return new SparseMap.Sets(
        or(Setting.LARGEST_SET, usual.largestSet()),
        or(Setting.CANDIDATE_SETS, usual.candidates()),
        usual.pairs());
  }

  private FastMap.Options fastMap() {
    FastMap.Options usual = FastMap.Options.defaults();
    return new FastMap.Options(
        or(Setting.VARIANT, usual.variant()),
        or(Setting.ROUNDS, usual.rounds()),
        or(Setting.AXIS_RATIO, usual.axisRatio()),
        or(Setting.PIVOT_PAIRS, usual.pivotPairs()));
  }

  private MetricMap.Options metricMap() {
    MetricMap.Options usual = MetricMap.Options.defaults();
    return usual
        .withSample(or(Setting.REFERENCE_SAMPLE, usual.sample()))
        .withOrigin(or(Setting.ORIGIN, usual.origin()))
        .withDistance(or(Setting.NEGATIVE_AXES, usual.distance()));
  }

  private PivotSelector selector() {
    return PivotSelectors.named(or(Setting.PIVOT_SELECTION, "greedy"));
  }

  /** Refuses data that has too few objects, or whose distances no coordinates could show. */
  static void checkData(Dataset<?> data, int leastObjects) throws InputException {
    if (data.size() < leastObjects) {
      throw new InputException(
          data.name(), data.size() == 0 ? "it has no objects to embed" : "it has only one object");
    } else if (data.type() == DataType.DISTANCES) {
      checkSymmetric(data.as(DataType.DISTANCES));
    }
  }

  /** An asymmetry mostly means that half the matrix is missing. */
  private static void checkSymmetric(Dataset<DistanceRow> matrix) throws InputException {
    List<DistanceRow> rows = matrix.objects();
    double largest = 0;
    double widestGap = 0;
    String pair = "";
    for (int a = 0; a < rows.size(); a++) {
      for (int b = 0; b < a; b++) {
        double there = rows.get(a).distances()[b];
        double back = rows.get(b).distances()[a];
        largest = Math.max(largest, there);
        if (Math.abs(there - back) > widestGap) {
          widestGap = Math.abs(there - back);
          pair = "rows " + a + " and " + b + ", from 0, give each other " + there + " and " + back;
        }
      }
    }
    if (widestGap > ROUNDING * largest) {
      throw new InputException(matrix.name(), "an embedding needs a symmetric matrix, but " + pair);
    }
  }
}
