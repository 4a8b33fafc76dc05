package io.sextant.bench.embed;

import static io.sextant.bench.embed.StudyColumn.AXES;
import static io.sextant.bench.embed.StudyColumn.CLUSTERS;
import static io.sextant.bench.embed.StudyColumn.DEPTH;
import static io.sextant.bench.embed.StudyColumn.EXPANDED;
import static io.sextant.bench.embed.StudyColumn.EXPANSION;
import static io.sextant.bench.embed.StudyColumn.FIT_CALLS;
import static io.sextant.bench.embed.StudyColumn.MAP_CALLS;
import static io.sextant.bench.embed.StudyColumn.MEAN_RATIO;
import static io.sextant.bench.embed.StudyColumn.NEAREST_RECALL;
import static io.sextant.bench.embed.StudyColumn.PROXIMITY;
import static io.sextant.bench.embed.StudyColumn.RANGE_PRECISION;
import static io.sextant.bench.embed.StudyColumn.RANGE_RECALL;
import static io.sextant.bench.embed.StudyColumn.RESCALED_STRESS;
import static io.sextant.bench.embed.StudyColumn.STRESS;
import static java.util.stream.Collectors.joining;

import io.sextant.embed.ContractiveSparseMap;
import io.sextant.embed.Embedding;
import io.sextant.embed.FastMap;
import io.sextant.embed.Fit;
import io.sextant.embed.LandmarkMds;
import io.sextant.embed.Method;
import io.sextant.embed.MetricMap;
import io.sextant.embed.MetricMap.Distance;
import io.sextant.embed.MetricMap.Origin;
import io.sextant.embed.MetricMap.Sample;
import io.sextant.embed.SparseMap;
import io.sextant.quality.EmbeddingComparison;
import io.sextant.quality.EmbeddingComparison.Trial;
import io.sextant.quality.QualitySample;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * The five studies proposed in section 8 of Hjaltason and Samet, "Properties of Embedding Methods
 * for Similarity Searching in Metric Spaces", each printed as a Markdown table.
 */
public final class Studies {
  private static final int DIMENSIONS = 16;
  private static final int FEW_DIMENSIONS = 2;
  private static final int MANY_DIMENSIONS = 64;
  private static final int FITS = 5;

  /** MetricMap rests on a small random sample, so its fits differ most. They are also cheap. */
  private static final int METRICMAP_FITS = 15;

  private final List<Subject<?>> nonEuclidean;
  private final Subject<double[]> vectors;
  private final List<Subject<?>> all;
  private final PrintStream out;

  // The table being printed.
  private List<StudyColumn> columns = List.of();
  private String lastSubject = "";

  /** Studies some subjects under any true metric, and one under Euclidean distance. */
  public Studies(List<Subject<?>> nonEuclidean, Subject<double[]> vectors, PrintStream out) {
    this.nonEuclidean = List.copyOf(nonEuclidean);
    this.vectors = vectors;
    this.out = out;
    all = Stream.<Subject<?>>concat(nonEuclidean.stream(), Stream.of(vectors)).toList();
  }

  /** Prints the samples' sizes, and then each study. */
  public void run() {
    out.println("| Data | Fitted | Searched | Queries | Radius | Clusters by the true distance |");
    out.println("| --- | ---: | ---: | ---: | ---: | ---: |");
    all.forEach(this::describe);

    start(
        "1. The methods",
        "Method",
        FIT_CALLS,
        MAP_CALLS,
        RESCALED_STRESS,
        PROXIMITY,
        CLUSTERS,
        RANGE_PRECISION,
        RANGE_RECALL,
        NEAREST_RECALL);
    all.forEach(this::methods);
    start(
        "1. The methods, in " + FEW_DIMENSIONS + " dimensions",
        "Method",
        RESCALED_STRESS,
        PROXIMITY,
        CLUSTERS);
    all.forEach(subject -> methods(subject, FEW_DIMENSIONS));
    start(
        "2. Making SparseMap contractive",
        "Method",
        MAP_CALLS,
        RESCALED_STRESS,
        EXPANSION,
        RANGE_PRECISION,
        RANGE_RECALL,
        NEAREST_RECALL);
    all.forEach(this::sparseMaps);
    start(
        "3. FastMap's distortion",
        "Dimensions",
        AXES,
        EXPANSION,
        MEAN_RATIO,
        EXPANDED,
        RANGE_RECALL,
        NEAREST_RECALL,
        DEPTH);
    all.forEach(this::fastMapDistortion);
    start("4. MetricMap's origin", "Options", STRESS, EXPANSION, PROXIMITY, NEAREST_RECALL);
    all.forEach(this::origins);
    meanAsOrigin();
    start(
        "4. MetricMap's negative axes", "Dimensions, distance", MAP_CALLS, STRESS, NEAREST_RECALL);
    nonEuclidean.forEach(this::negativeAxes);
    start(
        "5. FastMap under non-Euclidean metrics",
        "Dimensions, variant",
        AXES,
        STRESS,
        EXPANSION,
        RANGE_PRECISION,
        RANGE_RECALL,
        NEAREST_RECALL);
    nonEuclidean.forEach(this::fastMapVariants);
    start("Landmarks", "Landmarks", RESCALED_STRESS, NEAREST_RECALL);
    all.forEach(this::landmarks);
  }

  private <T> void landmarks(Subject<T> subject) {
    for (int count : List.of(32, 200)) {
      row(
          subject,
          "" + count,
          (items, fit) -> LandmarkMds.fit(items, subject.metric(), fit, count));
    }
  }

  private void describe(Subject<?> subject) {
    QualitySample<?> sample = subject.sample();
    out.printf(
        Locale.ROOT,
        "| %s | %,d | %,d | %,d | %.1f | %s |%n",
        subject.name(),
        sample.items().size(),
        sample.objects(),
        sample.queries(),
        sample.radius(),
        sample.trueClusterPreservation().stream()
            .mapToObj(ratio -> String.format(Locale.ROOT, "%.2f", ratio))
            .collect(joining()));
  }

  private void methods(Subject<?> subject) {
    methods(subject, DIMENSIONS);
  }

  private <T> void methods(Subject<T> subject, int dimensions) {
    for (Method method : EmbeddingComparison.on(subject.sample()).methods()) {
      row(
          subject,
          "`" + method + "`",
          subject.trials(
              FITS, dimensions, (items, fit) -> method.fit(items, subject.metric(), fit)));
    }
  }

  /** Without resampling both draw the same sets, so that only the heuristic differs. */
  private <T> void sparseMaps(Subject<T> subject) {
    SparseMap.Sets usual = SparseMap.Sets.defaults();
    SparseMap.Sets asDrawn = new SparseMap.Sets(usual.largestSet(), 1, usual.pairs());
    SparseMap.Options original = SparseMap.Options.defaults().withSets(asDrawn);
    ContractiveSparseMap.Options contractive = new ContractiveSparseMap.Options(2, asDrawn);
    row(
        subject,
        "SparseMap",
        (items, fit) -> SparseMap.fit(items, subject.metric(), fit, original));
    row(
        subject,
        "Contractive SparseMap",
        (items, fit) -> ContractiveSparseMap.fit(items, subject.metric(), fit, contractive));
  }

  private <T> void fastMapDistortion(Subject<T> subject) {
    for (int dimensions : List.of(1, DIMENSIONS, MANY_DIMENSIONS)) {
      row(subject, "" + dimensions, fastMaps(subject, FastMap.Options.defaults(), dimensions));
    }
  }

  private <T> void fastMapVariants(Subject<T> subject) {
    for (int dimensions : List.of(DIMENSIONS, MANY_DIMENSIONS)) {
      for (FastMap.Variant variant : FastMap.Variant.values()) {
        FastMap.Options options = FastMap.Options.defaults().withVariant(variant);
        String label = dimensions + ", `" + variant + "`";
        row(subject, label, fastMaps(subject, options, dimensions));
        if (dimensions == MANY_DIMENSIONS && variant != FastMap.Variant.ORIGINAL) {
          FastMap.PivotPairs other =
              variant == FastMap.Variant.PSEUDO_EUCLIDEAN
                  ? FastMap.PivotPairs.SIGNED
                  : FastMap.PivotPairs.ABSOLUTE;
          row(
              subject,
              label + ", `" + other + "`",
              fastMaps(subject, options.withPivotPairs(other), dimensions));
        }
      }
    }
  }

  private static <T> List<Trial> fastMaps(
      Subject<T> subject, FastMap.Options options, int dimensions) {
    return subject.trials(
        FITS, dimensions, (items, fit) -> FastMap.fit(items, subject.metric(), fit, options));
  }

  private <T> void origins(Subject<T> subject) {
    for (Sample sample : Sample.values()) {
      for (Origin origin : List.of(Origin.RANDOM, Origin.CENTRAL)) {
        metricMap(
            subject,
            "`" + sample + "`, `" + origin + "`",
            DIMENSIONS,
            MetricMap.Options.defaults().withSample(sample).withOrigin(origin));
      }
    }
  }

  private void negativeAxes(Subject<?> subject) {
    for (Distance distance : List.of(Distance.POSITIVE_ONLY, Distance.TRUNCATED)) {
      MetricMap.Options options = MetricMap.Options.defaults().withDistance(distance);
      for (int dimensions : List.of(8, 16, 32)) {
        metricMap(subject, dimensions + ", `" + distance + "`", dimensions, options);
      }
    }
  }

  private <T> void metricMap(
      Subject<T> subject, String label, int dimensions, MetricMap.Options options) {
    row(
        subject,
        label,
        subject.trials(
            METRICMAP_FITS,
            dimensions,
            (items, fit) -> MetricMap.fit(items, subject.metric(), fit, options)));
  }

  private void meanAsOrigin() {
    for (Sample sample : Sample.values()) {
      MetricMap.Options options =
          MetricMap.Options.defaults().withSample(sample).withOrigin(Origin.MEAN);
      metricMap(vectors, "`" + sample + "`, `MEAN`", DIMENSIONS, options);
    }
  }

  private void start(String title, String varied, StudyColumn... measures) {
    columns = List.of(measures);
    lastSubject = "";
    String headings = columns.stream().map(measure -> measure.heading).collect(joining(" | "));
    out.printf("%n### %s%n%n| Data | %s | %s |%n", title, varied, headings);
    out.println("| --- | --- |" + " ---: |".repeat(columns.size()));
  }

  private <T> void row(
      Subject<T> subject, String label, BiFunction<List<T>, Fit, Embedding<T>> fitter) {
    row(subject, label, subject.trials(FITS, DIMENSIONS, fitter));
  }

  private void row(Subject<?> subject, String label, List<Trial> trials) {
    String cells = columns.stream().map(measure -> measure.median(trials)).collect(joining(" | "));
    String name = subject.name().equals(lastSubject) ? "" : subject.name();
    lastSubject = subject.name();
    out.printf("| %s | %s | %s |%n", name, label, cells);
  }
}
