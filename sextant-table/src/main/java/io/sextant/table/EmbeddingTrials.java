package io.sextant.table;

import io.sextant.embed.Fit;
import io.sextant.embed.FittedEmbedding;
import io.sextant.embed.Method;
import io.sextant.io.ColumnBatch;
import io.sextant.io.Dataset;
import io.sextant.metric.Metric;
import io.sextant.quality.EmbeddingComparison;
import io.sextant.quality.EmbeddingComparison.Trial;
import io.sextant.quality.QualitySample;
import io.sextant.quality.Sampling;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import io.sextant.table.spec.UsageException;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Embedding methods, each fitted to a table's records and judged on some that were held out. */
public final class EmbeddingTrials<T> {
  /** The measures come from a sample, so more digits would say nothing. */
  private static final MathContext DIGITS = new MathContext(4);

  private final TableJob job;
  private final Spec spec;
  private final Dataset<T> data;
  private final Metric<T> metric;
  private final QualitySample<T> sample;
  private final EmbeddingComparison<T> comparison;
  private final List<Trial> trials;

  private EmbeddingTrials(TableJob job, Dataset<T> data, Sampling sampling) throws IOException {
    this.job = job;
    this.data = data;
    spec = job.request.spec();
    EmbeddingSettings.checkData(data, 2);
    metric = job.request.metricFor(data);
    job.checkRecords(data, metric);
    QualitySample<T> plain = QualitySample.holdingOut(data.objects(), metric, sampling);
    sample =
        spec.has(Setting.CLASS)
            ? plain.withClasses(
                IntStream.range(0, data.objects().size())
                    .mapToObj(i -> data.kept(data.recordOf(i)).getFirst())
                    .toList())
            : plain;
    comparison = EmbeddingComparison.on(sample);
    trials = run(dimensions());
    job.statistics.put("objects", data.size());
    job.statistics.put("queries", sample.queries());
  }

  /** As the first kept column, that of the classes is not compared. */
  static Spec keepingClass(Spec spec) {
    Stream<String> kept =
        Stream.concat(spec.get(Setting.CLASS).stream(), spec.list(Setting.KEEP).stream());
    return spec.has(Setting.CLASS) ? spec.with(Setting.KEEP, kept.toList()) : spec;
  }

  static EmbeddingTrials<?> of(TableJob job) throws IOException {
    Spec spec = job.request.spec();
    new EmbeddingSettings(spec).check(spec.get(Setting.METHOD).orElse(List.of(Method.values())));
    Sampling usual = Sampling.defaults();
    long queries = spec.get(Setting.QUERY_LIMIT).orElse((long) usual.queries());
    Sampling sampling =
        UsageException.ifRefused(() ->
            new Sampling(
                spec.get(Setting.SAMPLE).orElse(usual.objects()),
                Math.clamp(queries, 0, Integer.MAX_VALUE),
                spec.get(Setting.K).orElse(usual.k()),
                spec.get(Setting.RADIUS).map(OptionalDouble::of).orElse(usual.radius()),
                job.request.seed(),
                job.request.execution()));
    return new EmbeddingTrials<>(job, job.readFirst("cannot be placed"), sampling);
  }

  /** Returns the records. */
  public Dataset<T> data() {
    return data;
  }

  /** Returns the queries and objects by which the methods are judged. */
  public QualitySample<T> sample() {
    return sample;
  }

  /** Returns the methods that were asked for, or else all that suit the metric. */
  public List<Method> methods() {
    return spec.get(Setting.METHOD).orElseGet(comparison::methods).stream().distinct().toList();
  }

  /** Returns the numbers of dimensions that were asked for. */
  public List<Integer> dimensions() {
    return spec.get(Setting.DIMENSIONS).orElse(List.of(8)).stream().distinct().toList();
  }

  /** Returns a trial for each method and number of dimensions. */
  public List<Trial> trials() {
    return trials;
  }

  /** Tries each method in other numbers of dimensions. */
  public List<Trial> run(List<Integer> dimensions) {
    List<Trial> done = new ArrayList<>();
    for (Method method : methods()) {
      for (int each : dimensions) {
        job.startRound(done.size() + 1, methods().size() * dimensions.size());
        done.add(
            UsageException.ifRefused(
                () -> comparison.run(method.toString(), each, fitter(method))));
      }
    }
    return done;
  }

  /** Fits one method, with the same settings, to any objects. */
  public FittedEmbedding<T> fit(Method method, List<T> items, int dimensions) {
    return fitter(method)
        .apply(items, new Fit(dimensions, job.request.seed(), job.request.execution()));
  }

  private BiFunction<List<T>, Fit, FittedEmbedding<T>> fitter(Method method) {
    return (items, fit) -> new EmbeddingSettings(spec).fit(method, items, metric, fit);
  }

  /** Returns a row for each of the {@link #trials}. */
  public Result rows() {
    ColumnBatch batch =
        new ColumnBatch(trials.size())
            .text("method", i -> trials.get(i).method())
            .integer("dimensions", i -> trials.get(i).dimensions())
            .text("contractive", i -> trials.get(i).contractive() ? "yes" : "no")
            .integer("fit_calls", i -> trials.get(i).fitCalls())
            .number("calls_per_object", rounded(Trial::callsPerObject))
            .number("stress", rounded(trial -> trial.quality().stress().overTrue()))
            .number("stress_rescaled", rounded(trial -> trial.quality().stress().rescaled()))
            .number("distortion", rounded(trial -> trial.quality().distortion().value()))
            .number("proximity", rounded(trial -> trial.quality().proximityPreservation()))
            .number("nearest_recall", rounded(trial -> trial.quality().nearest().recall()))
            .number("range_precision", rounded(trial -> trial.quality().range().precision()))
            .number("range_recall", rounded(trial -> trial.quality().range().recall()))
            .number("fit_seconds", rounded(trial -> trial.fitTime().toMillis() / 1e3));
    if (spec.has(Setting.CLASS)) {
      batch.number(
          "cluster_preservation",
          rounded(trial -> trial.quality().clusterPreservation().orElse(Double.NaN)));
    }
    return Result.of(job, batch);
  }

  private IntToDoubleFunction rounded(ToDoubleFunction<Trial> measure) {
    return i -> {
      double value = measure.applyAsDouble(trials.get(i));
      return Double.isFinite(value) ? BigDecimal.valueOf(value).round(DIGITS).doubleValue() : value;
    };
  }
}
