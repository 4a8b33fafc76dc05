package io.sextant.table;

import io.sextant.embed.FastMap;
import io.sextant.embed.Fit;
import io.sextant.embed.FittedEmbedding;
import io.sextant.embed.Method;
import io.sextant.embed.MetricMap;
import io.sextant.io.ColumnBatch;
import io.sextant.io.Dataset;
import io.sextant.io.InputException;
import io.sextant.io.Labelled.Label;
import io.sextant.io.OutputFile;
import io.sextant.io.internal.format.vector.NpyWriter;
import io.sextant.metric.Metric;
import io.sextant.quality.Sampling;
import io.sextant.table.internal.ResultColumns;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.Spec;
import io.sextant.table.spec.UsageException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The coordinates of a table's records, and the embedding that gave them. */
public final class EmbedResult<T> {
  private static final String OUTCOME = "cannot be placed";

  private final TableJob job;
  private final Dataset<T> data;
  private final Method method;
  private final Fit fit;
  private final Metric<T> metric;
  private final boolean isNewFit;
  private final FittedEmbedding<T> embedding;
  private final double[][] points;

  private EmbedResult(
      TableJob job, Dataset<T> data, Method method, int dimensions, @Nullable ModelFile model)
      throws IOException {
    this.job = job;
    this.data = data;
    this.method = method;
    isNewFit = model == null;
    fit = new Fit(dimensions, job.request.seed(), job.request.execution());
    job.statistics.lap("read_seconds");
    metric = job.request.metricFor(data);
    embedding =
        model != null
            ? model.load(metric, data.type())
            : TableJob.located(data, data, () -> fitAgain(data.objects(), fit));
    job.statistics.lap("fit_seconds");
    Supplier<double[][]> mapped = () -> embedding.transformAll(data.objects(), fit.execution());
    points = TableJob.located(data, data, () -> embedding.fittedPoints().orElseGet(mapped));
    job.statistics.lap("transform_seconds");
    describe();
  }

  static EmbedResult<?> fit(TableJob job) throws IOException {
    Spec spec = job.request.spec();
    List<Method> methods = spec.get(Setting.METHOD).orElse(List.of(Method.FASTMAP));
    List<Integer> dimensions = spec.get(Setting.DIMENSIONS).orElse(List.of(2));
    UsageException.check(
        methods.size() == 1 && dimensions.size() == 1,
        "`embed()` takes one `method` and one number of `dimensions`; `compare_embeddings()` takes several");
    new EmbeddingSettings(spec).check(methods);
    Dataset<?> data = job.readFirst(OUTCOME);
    EmbeddingSettings.checkData(data, 1);
    return new EmbedResult<>(job, data, methods.getFirst(), dimensions.getFirst(), null);
  }

  /** A table may lack the kept columns of the model, but not those that are {@code required}. */
  static EmbedResult<?> apply(TableJob job, ModelFile model, List<String> required)
      throws IOException {
    Dataset<?> data =
        model.read(
            job.request.firstReader().pairedByPosition(job.namesColumns), job.source(job.first));
    if (!required.isEmpty() && data.records() > 0 && data.lacksKeptColumn()) {
      throw new InputException(
          data.name(), "it lacks a column of `keep` " + String.join(",", required));
    }
    job.request.noteEmpty(data.tally(), OUTCOME);
    return new EmbedResult<>(job, data, model.method, model.dimensions, model);
  }

  private void describe() {
    int[] signs =
        switch (embedding) {
          case FastMap<?> fastMap -> fastMap.signature();
          case MetricMap<?> metricMap -> metricMap.signature();
          default -> new int[0];
        };
    String negative =
        IntStream.range(0, signs.length)
            .filter(axis -> signs[axis] < 0)
            .mapToObj(axis -> "x" + (axis + 1))
            .collect(Collectors.joining(" "));
    JobStatistics statistics = job.statistics;
    statistics.put("objects", points.length);
    statistics.put("method", method);
    statistics.put("dimensions", embedding.dimensions());
    statistics.put("contractive", embedding.asContractive().isPresent());
    statistics.put("fit_distance_calls", embedding.fitCalls());
    statistics.put("transform_distance_calls", embedding.transformCalls());
    statistics.put("negative_axes", negative);
    if (embedding.dimensions() < dimensions()) {
      job.request.note(
          (method + " found " + embedding.dimensions() + " of the " + dimensions())
              + " axes; the other columns are 0");
    }
    // Whoever takes the columns for Euclidean ones needs to know of those that are not.
    if (!negative.isEmpty()) {
      job.request.note("these axes subtract from the squared distance: " + negative);
    }
  }

  /** Returns the records. */
  public Dataset<T> data() {
    return data;
  }

  /** Returns the method. */
  public Method method() {
    return method;
  }

  /** Returns the embedding. */
  public FittedEmbedding<T> embedding() {
    return embedding;
  }

  /** Returns the number of coordinates that were asked for. The method may have found fewer. */
  public int dimensions() {
    return fit.dimensions();
  }

  /** Returns the coordinates of the object at {@code position}. Axes that were not found are 0. */
  public double[] point(int position) {
    return Arrays.copyOf(points[position], dimensions());
  }

  /** Returns whether the embedding was fitted to these records, rather than loaded. */
  public boolean isNewFit() {
    return isNewFit;
  }

  /** Fits the method, with the same settings, to other objects or in other dimensions. */
  public FittedEmbedding<T> fitAgain(List<T> items, Fit other) {
    return new EmbeddingSettings(job.request.spec()).fit(method, items, metric, other);
  }

  /** Returns how to sample the records, with this job's seed and execution. */
  public Sampling sampling() {
    return Sampling.defaults().withSeed(fit.seed()).using(fit.execution());
  }

  /** Writes the model for {@link Sextant#embed(Table, Path)}, and leaves the stream open. */
  public void saveModel(OutputStream out) throws IOException {
    ModelFile.write(out, job.request, this);
  }

  /** Writes the model to a file, whole or not at all. */
  public void saveModel(Path file) throws IOException {
    Outputs.checkPath("the model", file, job.paths());
    try (OutputFile out = OutputFile.create(file)) {
      saveModel(out.stream());
      out.commit();
    }
  }

  /** Returns a row for each record, so that an array's rows line up with the table's. */
  public Result rows() {
    int[] objectOf = new int[data.records()];
    Arrays.fill(objectOf, -1);
    for (int object = 0; object < points.length; object++) {
      objectOf[data.recordOf(object)] = object;
    }
    double[] missing = new double[dimensions()];
    Arrays.fill(missing, Double.NaN);
    IntFunction<double[]> pointOf =
        record -> objectOf[record] < 0 ? missing : point(objectOf[record]);
    IntFunction<Label> labelOf =
        record ->
            objectOf[record] < 0
                ? new Label(data.id(record), "", data.kept(record))
                : data.label(objectOf[record]);
    return new Result(
        job,
        Result.inSlices(job, objectOf.length, (start, end) -> batch(start, end, labelOf, pointOf)),
        out -> NpyWriter.write(out, objectOf.length, dimensions(), pointOf));
  }

  private ColumnBatch batch(
      int start, int end, IntFunction<Label> labelOf, IntFunction<double[]> pointOf) {
    List<Label> labels = IntStream.range(start, end).mapToObj(labelOf).toList();
    List<double[]> rows = IntStream.range(start, end).mapToObj(pointOf).toList();
    IntUnaryOperator records = i -> start + i;
    ColumnBatch batch = ResultColumns.addIds(new ColumnBatch(rows.size()), "id", data, records);
    IntStream.range(0, dimensions())
        .forEach(axis -> batch.number("x" + (axis + 1), i -> rows.get(i)[axis]));
    return ResultColumns.addRecords(batch, data, job.request.spec(), labels::get, records);
  }
}
