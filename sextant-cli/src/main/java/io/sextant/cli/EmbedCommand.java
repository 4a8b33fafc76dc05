package io.sextant.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.sextant.cli.Output.Kind;
import io.sextant.embed.FastMap;
import io.sextant.embed.Fit;
import io.sextant.embed.FittedEmbedding;
import io.sextant.embed.Method;
import io.sextant.embed.MetricMap;
import io.sextant.io.Dataset;
import io.sextant.io.OutputFormat;
import io.sextant.io.Source;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import io.sextant.quality.Sampling;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "embed",
    description = "Give each object coordinates.",
    customSynopsis = {
      "sextant embed DATA [--method M] [--dimensions K] [OPTIONS]",
      "       sextant embed NEW --model FILE [OPTIONS]"
    },
    sortOptions = false,
    footer = {
      "%nExamples:",
      "  sextant embed words.txt --method fastmap --dimensions 8 --save-model w.model",
      "  sextant embed new-words.txt --model w.model -o new.npy",
      "  sextant embed distances.csv --metric precomputed --report map.html"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the parent and the required parameter.
final class EmbedCommand implements Callable<Integer> {
  @ParentCommand Main main;

  @Parameters(index = "0", paramLabel = "DATA", description = "The objects; - is standard input.")
  Path dataFile;

  @Option(
      names = "--method",
      paramLabel = "M",
      description =
          "One of fastmap (default), metricmap, lipschitz, sparsemap, sparsemap-contractive, pivots, simplex, pca.")
  @Nullable String methodName;

  @Option(names = "--dimensions", paramLabel = "K", description = "The coordinates. Default: 2.")
  @Nullable Integer dimensions;

  @Option(names = "--save-model", paramLabel = "FILE", description = "Keep the mapping in FILE.")
  @Nullable Path saveModel;

  @Option(
      names = "--model",
      paramLabel = "FILE",
      description = "Apply a saved mapping, with the metric and columns that it was made with.")
  @Nullable Path modelFile;

  @Option(names = "--ignore-case", description = "Fold the case of compared text.")
  boolean ignoreCase;

  @Mixin MethodOptions options = new MethodOptions();
  @Mixin Job job = new Job();
  @Mixin ReportOption report = new ReportOption();

  @Override
  public Integer call() throws IOException {
    List<String> keptOnRequest = List.of(job.input.keep);
    ModelFile model = modelFile == null ? null : openModel(modelFile);
    Method method =
        model != null
            ? model.method
            : MethodOptions.named(requireNonNullElse(methodName, "fastmap"));
    int columns = model != null ? model.columns : requireNonNullElse(dimensions, 2);
    options.check(List.of(method));
    job.output
        .allowing(OutputFormat.NPY)
        .also(Kind.REPORT, report.file)
        .also(Kind.MODEL, saveModel);
    return job.run(
        main.streams, () -> embed(model, method, columns, keptOnRequest), dataFile, modelFile);
  }

  private void embed(
      @Nullable ModelFile model, Method method, int columns, List<String> keptOnRequest)
      throws IOException {
    Fit fit = WrongCall.ifRefused(() -> new Fit(columns, job.run.seed, job.execution));
    Source source = job.source(dataFile);
    job.reader.ignoreCase(ignoreCase);
    Dataset<?> data =
        model == null
            ? job.reader.read(source)
            : job.reader.readNew(source, model.type, model.objectIds());
    if (data.records() > 0
        && !keptOnRequest.isEmpty()
        && data.keptNames().size() < keptOnRequest.size()) {
      throw new BadInput(
          data.name(), "it lacks a column of --keep " + String.join(",", keptOnRequest));
    }
    job.noteEmpty(data, "cannot be placed");
    job.stats.lap("read_seconds");
    try {
      if (model == null) {
        fitTo(data, method, fit, job.out);
      } else {
        apply(model, data.as(model.typeFor(data)), fit, job.out);
      }
    } catch (InvalidObjectException e) {
      throw data.locate(e);
    }
  }

  private ModelFile openModel(Path file) throws IOException {
    WrongCall.check(saveModel == null, "give --model or --save-model, not both");
    WrongCall.check(
        !options.anyGiven(), "a saved model is fitted already; leave out the method's options");
    ModelFile model = new ModelFile(file);
    WrongCall.check(
        (methodName == null || MethodOptions.named(methodName) == model.method)
            && (dimensions == null || dimensions == model.columns),
        file
            + " is "
            + model.method
            + " in "
            + model.columns
            + " dimensions; leave out --method and --dimensions");
    WrongCall.check(
        !ignoreCase || model.ignoresCase(), file + " was made without --ignore-case; leave it out");
    ignoreCase = model.ignoresCase();
    model.restore(job.metric, job.input);
    return model;
  }

  private <T> void fitTo(Dataset<T> data, Method method, Fit fit, Output out) throws IOException {
    Embeddable.check(data, 1);
    Metric<T> distance = job.metric.metricFor(data);
    BiFunction<List<T>, Fit, FittedEmbedding<T>> fitter =
        (items, each) -> WrongCall.ifRefused(() -> options.fit(method, items, distance, each));
    FittedEmbedding<T> embedding = fitter.apply(data.objects(), fit);
    job.stats.lap("fit_seconds");
    Coordinates<T> coordinates = place(data, method, embedding, fit);
    if (out.wants(Kind.REPORT)) {
      out.commit(EmbedReport.of(method.toString(), embedding, coordinates, sampling(fit), fitter));
      job.stats.lap("report_seconds");
    }
    if (out.wants(Kind.MODEL)) {
      ModelFile.write(
          out.stream(Kind.MODEL),
          method,
          embedding,
          coordinates,
          job.metric,
          job.input,
          ignoreCase);
      out.commit(Kind.MODEL);
    }
    coordinates.writeTo(out, job.progress);
    job.stats.lap("write_seconds");
  }

  private <T> void apply(ModelFile model, Dataset<T> data, Fit fit, Output out) throws IOException {
    FittedEmbedding<T> embedding = model.load(job.metric.metricFor(data), data.type());
    job.stats.lap("fit_seconds");
    Coordinates<T> coordinates = place(data, model.method, embedding, fit);
    if (out.wants(Kind.REPORT)) {
      out.commit(
          EmbedReport.of(model.method.toString(), embedding, coordinates, sampling(fit), null));
      job.stats.lap("report_seconds");
    }
    coordinates.writeTo(out, job.progress);
    job.stats.lap("write_seconds");
  }

  private static Sampling sampling(Fit fit) {
    return Sampling.defaults().withSeed(fit.seed()).using(fit.execution());
  }

  private <T> Coordinates<T> place(
      Dataset<T> data, Method method, FittedEmbedding<T> embedding, Fit fit) {
    double[][] points =
        embedding
            .fittedPoints()
            .orElseGet(() -> embedding.transformAll(data.objects(), fit.execution()));
    job.stats.lap("transform_seconds");
    job.stats.put("objects", points.length);
    job.stats.put("method", method);
    job.stats.put("dimensions", embedding.dimensions());
    job.stats.put("contractive", embedding.asContractive().isPresent());
    job.stats.put("fit_distance_calls", embedding.fitCalls());
    job.stats.put("transform_distance_calls", embedding.transformCalls());
    if (embedding.dimensions() < fit.dimensions()) {
      job.note(
          method
              + " found "
              + embedding.dimensions()
              + " of the "
              + fit.dimensions()
              + " axes; the other columns are 0");
    }
    noteNegativeAxes(embedding);
    return new Coordinates<>(data, List.of(points), fit.dimensions());
  }

  /** Whoever takes the columns for Euclidean ones needs to know of those that are not. */
  private void noteNegativeAxes(FittedEmbedding<?> embedding) {
    int[] signs =
        switch (embedding) {
          case FastMap<?> fastMap -> fastMap.signature();
          case MetricMap<?> metricMap -> metricMap.signature();
          default -> new int[0];
        };
    String axes =
        IntStream.range(0, signs.length)
            .filter(axis -> signs[axis] < 0)
            .mapToObj(axis -> "x" + (axis + 1))
            .collect(joining(" "));
    job.stats.put("negative_axes", axes);
    if (!axes.isEmpty()) {
      job.note("these axes subtract from the squared distance: " + axes);
    }
  }
}
