package io.sextant.cli;

import static io.sextant.embed.Method.FASTMAP;
import static io.sextant.embed.Method.LIPSCHITZ;
import static io.sextant.embed.Method.METRICMAP;
import static io.sextant.embed.Method.PIVOTS;
import static io.sextant.embed.Method.SPARSEMAP;
import static io.sextant.embed.Method.SPARSEMAP_CONTRACTIVE;
import static java.util.Objects.requireNonNullElse;

import io.sextant.embed.ContractiveSparseMap;
import io.sextant.embed.FastMap;
import io.sextant.embed.Fit;
import io.sextant.embed.FittedEmbedding;
import io.sextant.embed.Lipschitz;
import io.sextant.embed.Method;
import io.sextant.embed.MetricMap;
import io.sextant.embed.SparseMap;
import io.sextant.metric.Metric;
import io.sextant.pivot.PivotSelector;
import io.sextant.pivot.PivotSelectors;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The settings of the embedding methods. One that is not given keeps the library's default. */
final class MethodOptions {
  @Option(
      names = "--norm",
      paramLabel = "P",
      description =
          "For lipschitz and sparsemap-contractive: the Lp distance that coordinates are scaled for. Default: inf.")
  @Nullable String norm;

  @Option(
      names = "--largest-set",
      paramLabel = "N",
      description = "For lipschitz and both sparsemaps: the most objects in a set. Default: 32.")
  @Nullable Integer largestSet;

  @Option(
      names = "--candidate-sets",
      paramLabel = "N",
      description = "For both sparsemaps: the sets drawn for each one kept. Default: 2.")
  @Nullable Integer candidates;

  @Option(
      names = "--measured",
      paramLabel = "N",
      description = "For sparsemap: the members of each set that are measured. Default: 2.")
  @Nullable Integer measured;

  @Option(
      names = "--variant",
      paramLabel = "V",
      description = "For fastmap: original (default), non-euclidean-heuristic or pseudo-euclidean.")
  @Nullable String variant;

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "For fastmap: the steps of the search for far pivots. Default: 2.")
  @Nullable Integer rounds;

  @Option(
      names = "--axis-ratio",
      paramLabel = "B",
      description = "For fastmap: stop at an axis B times shorter than the first. Default: 100.")
  @Nullable Double axisRatio;

  @Option(
      names = "--reference-sample",
      paramLabel = "S",
      description = "For metricmap: double (default) draws 2K objects, and equal K.")
  @Nullable String sample;

  @Option(
      names = "--negative-axes",
      paramLabel = "A",
      description = "For metricmap: positive-only (default), truncated or signed.")
  @Nullable String negativeAxes;

  @Option(
      names = "--pivot-selection",
      paramLabel = "S",
      description = "For pivots: greedy (default), random, fft, pca, covariance or correlation.")
  @Nullable String selection;

  static Method named(String name) {
    return WrongCall.ifRefused(() -> Method.named(name));
  }

  /** Refuses a bad value, or an option that none of {@code methods} takes, before data is read. */
  void check(List<Method> methods) {
    checkUse("--norm", norm, methods, LIPSCHITZ, SPARSEMAP_CONTRACTIVE);
    checkUse("--largest-set", largestSet, methods, LIPSCHITZ, SPARSEMAP, SPARSEMAP_CONTRACTIVE);
    checkUse("--candidate-sets", candidates, methods, SPARSEMAP, SPARSEMAP_CONTRACTIVE);
    checkUse("--measured", measured, methods, SPARSEMAP);
    checkUse("--variant", variant, methods, FASTMAP);
    checkUse("--rounds", rounds, methods, FASTMAP);
    checkUse("--axis-ratio", axisRatio, methods, FASTMAP);
    checkUse("--reference-sample", sample, methods, METRICMAP);
    checkUse("--negative-axes", negativeAxes, methods, METRICMAP);
    checkUse("--pivot-selection", selection, methods, PIVOTS);
    WrongCall.ifRefused(
        () -> List.of(lipschitz(), sparseMap(), fastMap(), metricMap(), selector()));
  }

  boolean anyGiven() {
    return Stream.of(
            norm,
            largestSet,
            candidates,
            measured,
            variant,
            rounds,
            axisRatio,
            sample,
            negativeAxes,
            selection)
        .anyMatch(Objects::nonNull);
  }

  private static void checkUse(
      String option, @Nullable Object value, List<Method> chosen, Method... takers) {
    WrongCall.check(
        value == null || !Collections.disjoint(chosen, List.of(takers)),
        option
            + " goes with --method "
            + Arrays.stream(takers).map(Method::toString).collect(Collectors.joining(" or ")));
  }

  <T> FittedEmbedding<T> fit(Method method, List<T> items, Metric<T> metric, Fit fit) {
    return switch (method) {
      case LIPSCHITZ -> Lipschitz.fit(items, metric, fit, lipschitz());
      case SPARSEMAP -> SparseMap.fit(items, metric, fit, sparseMap());
      case SPARSEMAP_CONTRACTIVE ->
          ContractiveSparseMap.fit(items, metric, fit, contractiveSparseMap());
      case FASTMAP -> FastMap.fit(items, metric, fit, fastMap());
      case METRICMAP -> MetricMap.fit(items, metric, fit, metricMap());
      case PIVOTS -> Lipschitz.fitPivots(items, metric, fit, selector());
      case SIMPLEX, PCA -> method.fit(items, metric, fit);
    };
  }

  private Lipschitz.Options lipschitz() {
    Lipschitz.Options usual = Lipschitz.Options.defaults();
    return usual
        .withP(p(usual.p()))
        .withLargestSet(requireNonNullElse(largestSet, usual.largestSet()));
  }

  private SparseMap.Options sparseMap() {
    SparseMap.Options usual = SparseMap.Options.defaults();
    return new SparseMap.Options(
        requireNonNullElse(measured, usual.measured()), sets(usual.sets()));
  }

  private ContractiveSparseMap.Options contractiveSparseMap() {
    ContractiveSparseMap.Options usual = ContractiveSparseMap.Options.defaults();
    return new ContractiveSparseMap.Options(p(usual.p()), sets(usual.sets()));
  }

  private SparseMap.Sets sets(SparseMap.Sets usual) {
    return new SparseMap.Sets(
        requireNonNullElse(largestSet, usual.largestSet()),
        requireNonNullElse(candidates, usual.candidates()),
        usual.pairs());
  }

  private FastMap.Options fastMap() {
    FastMap.Options usual = FastMap.Options.defaults();
    return usual
        .withVariant(choice("--variant", variant, usual.variant()))
        .withRounds(requireNonNullElse(rounds, usual.rounds()))
        .withAxisRatio(requireNonNullElse(axisRatio, usual.axisRatio()));
  }

  private MetricMap.Options metricMap() {
    MetricMap.Options usual = MetricMap.Options.defaults();
    return usual
        .withSample(choice("--reference-sample", sample, usual.sample()))
        .withDistance(choice("--negative-axes", negativeAxes, usual.distance()));
  }

  private PivotSelector selector() {
    return selection == null ? PivotSelectors.greedy() : PivotSelectors.named(selection);
  }

  private double p(double usual) {
    if (norm == null) {
      return usual;
    }
    WrongCall.check(norm.matches("inf|\\d+(\\.\\d+)?"), "--norm takes a number from 1, or inf");
    return norm.equals("inf") ? Double.POSITIVE_INFINITY : Double.parseDouble(norm);
  }

  /** Returns the constant that {@code text} spells with hyphens. */
  private static <E extends Enum<E>> E choice(String option, @Nullable String text, E usual) {
    if (text == null) {
      return usual;
    }
    List<String> names = spellings(usual);
    int found = names.indexOf(text.toLowerCase(Locale.ROOT));
    if (found < 0) {
      throw Misuse.noChoice(option, text, names);
    }
    return usual.getDeclaringClass().getEnumConstants()[found];
  }

  /** Returns all the constants of {@code any}'s type, as options spell them. */
  static List<String> spellings(Enum<?> any) {
    return Arrays.stream(any.getDeclaringClass().getEnumConstants())
        .map(constant -> ((Enum<?>) constant).name().toLowerCase(Locale.ROOT).replace('_', '-'))
        .toList();
  }
}
