package io.sextant.cli;

import io.sextant.cli.Output.Kind;
import io.sextant.cli.report.Page;
import io.sextant.cli.report.Plot;
import io.sextant.embed.Embedding;
import io.sextant.embed.Fit;
import io.sextant.embed.Method;
import io.sextant.io.Dataset;
import io.sextant.metric.Metric;
import io.sextant.quality.EmbeddingComparison;
import io.sextant.quality.EmbeddingComparison.Trial;
import io.sextant.quality.QualitySample;
import io.sextant.quality.Sampling;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "embeddings",
    description = "Show what each embedding method costs, and how well it keeps distances.",
    customSynopsis = "sextant compare embeddings DATA [--dimensions K,...] [OPTIONS]",
    sortOptions = false,
    footer = {
      "%nExamples:",
      "  sextant compare embeddings words.txt --report words.html",
      "  sextant compare embeddings beats.tsv --class 1 --metric erp --dimensions 4,16"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the parent and the required parameter.
final class CompareEmbeddingsCommand implements Callable<Integer> {
  private static final int MAPPED = 1000;

  @ParentCommand CompareCommand compare;

  @Parameters(index = "0", paramLabel = "DATA", description = "The objects; - is standard input.")
  Path dataFile;

  @Option(
      names = "--method",
      paramLabel = "M",
      split = ",",
      description = "The methods to compare. Default: all that suit the metric.")
  String[] methodNames = {};

  @Option(
      names = "--dimensions",
      paramLabel = "K",
      split = ",",
      description = "Each gives a row for each method. Default: 8.")
  int[] dimensions = {8};

  @Option(
      names = "--class",
      paramLabel = "C",
      description = "A column of classes, for cluster preservation.")
  @Nullable String classColumn;

  @Option(
      names = "-k",
      paramLabel = "N",
      description = "The nearest that a query asks for. Default: 10.")
  int k = Sampling.defaults().k();

  @Option(
      names = {"-r", "--radius"},
      paramLabel = "R",
      description = "That of a range query. Default: the median distance to the k-th nearest.")
  @Nullable Double radius;

  @Option(
      names = "--sample",
      paramLabel = "N",
      description = "The objects that each query is measured against. Default: 2000.")
  int objects = Sampling.defaults().objects();

  @Option(
      names = "--query-limit",
      paramLabel = "N",
      description = "The most objects held out as queries. Default: 100.")
  int queries = Sampling.defaults().queries();

  @Option(names = "--ignore-case", description = "Fold the case of compared text.")
  boolean ignoreCase;

  @Mixin MethodOptions options = new MethodOptions();
  @Mixin Job job = new Job();
  @Mixin ReportOption report = new ReportOption();

  @Override
  public Integer call() throws IOException {
    List<Method> named = Arrays.stream(methodNames).map(MethodOptions::named).distinct().toList();
    options.check(named.isEmpty() ? List.of(Method.values()) : named);
    WrongCall.ifRefused(() -> Arrays.stream(dimensions).mapToObj(Fit::to).toList());
    if (classColumn != null) {
      // As the first kept column it is not compared, and it colours the maps.
      job.input.keep =
          Stream.concat(Stream.of(classColumn), Stream.of(job.input.keep)).toArray(String[]::new);
    }
    job.output.also(Kind.REPORT, report.file);
    return job.run(
        compare.main.streams,
        () -> {
          Sampling sampling = WrongCall.ifRefused(this::sampling).using(job.execution);
          job.reader.ignoreCase(ignoreCase);
          compareOn(job.read(dataFile, "cannot be placed"), named, sampling, job.out);
        },
        dataFile);
  }

  private Sampling sampling() {
    Sampling sampling =
        Sampling.defaults()
            .withQueries(queries)
            .withObjects(objects)
            .withK(k)
            .withSeed(job.run.seed);
    return radius == null ? sampling : sampling.withRadius(radius);
  }

  private <T> void compareOn(Dataset<T> data, List<Method> named, Sampling sampling, Output out)
      throws IOException {
    Embeddable.check(data, 2);
    Metric<T> distance = job.metric.metricFor(data);
    PlanOptions.checkRecords(data, distance, sampling.execution());
    QualitySample<T> sample =
        withClasses(QualitySample.holdingOut(data.objects(), distance, sampling), data);
    Trials<T> trials =
        new Trials<>(EmbeddingComparison.on(sample), options, distance, job.progress);
    List<Method> methods = named.isEmpty() ? trials.comparison.methods() : named;
    List<Integer> asked = Arrays.stream(dimensions).distinct().boxed().toList();
    TrialTable table = new TrialTable(trials.run(methods, asked), classColumn != null);
    job.stats.put("objects", data.objects().size());
    job.stats.put("queries", sample.queries());
    if (out.wants(Kind.REPORT)) {
      Page page = new Page("Embeddings of " + ReportOption.nameOf(data));
      page.paragraph(describe(sample));
      table.writeTo(page.table(table.columns().names()));
      List<Trial> plotted = new ArrayList<>(table.trials());
      if (asked.size() == 1) {
        plotted.addAll(
            trials.run(
                methods,
                QualityPlots.dimensionsAround(asked.getFirst()).stream()
                    .filter(d -> !asked.contains(d))
                    .toList()));
      }
      page.heading("Quality against dimensions")
          .figures(QualityPlots.againstDimensions(plotted, sample.k()));
      for (Method method : methods) {
        Trial widest = table.at(method, Collections.max(asked));
        String title = "True against embedded distance, in " + widest.dimensions() + " dimensions";
        page.heading(method.toString())
            .figures(
                List.of(
                    map(method, data, distance, sampling),
                    QualityPlots.trueAgainstEmbedded(title, widest.quality())));
      }
      out.commit(page);
    }
    table.writeTo(out.table(table.columns()));
  }

  private <T> QualitySample<T> withClasses(QualitySample<T> sample, Dataset<T> data) {
    return classColumn == null
        ? sample
        : sample.withClasses(
            IntStream.range(0, data.objects().size())
                .mapToObj(i -> data.kept(data.recordOf(i)).getFirst())
                .toList());
  }

  private static String describe(QualitySample<?> sample) {
    return String.format(
        Locale.ROOT,
        "Each method was fitted to %,d objects, and judged by the distances from %,d others to %,d of them, with k = %d and a radius of %s.",
        sample.items().size(),
        sample.queries(),
        sample.objects(),
        sample.k(),
        (float) sample.radius());
  }

  private <T> Plot map(Method method, Dataset<T> data, Metric<T> distance, Sampling sampling) {
    MapSample<T> shown = new MapSample<>(data, MAPPED, job.run.seed);
    Embedding<T> flat =
        options.fit(
            method, shown.objects(), distance, new Fit(2, job.run.seed, sampling.execution()));
    return shown.map(
        "Map, fitted in 2 dimensions", position -> flat.transform(data.objects().get(position)));
  }

  private record Trials<T>(
      EmbeddingComparison<T> comparison,
      MethodOptions options,
      Metric<T> metric,
      ProgressLine progress) {
    List<Trial> run(List<Method> methods, List<Integer> dimensions) {
      List<Trial> trials = new ArrayList<>();
      for (Method method : methods) {
        for (int each : dimensions) {
          progress.round(trials.size() + 1, methods.size() * dimensions.size());
          trials.add(
              WrongCall.ifRefused(() ->
                  comparison.run(
                      method.toString(),
                      each,
                      (items, fit) -> options.fit(method, items, metric, fit))));
        }
      }
      return trials;
    }
  }
}
