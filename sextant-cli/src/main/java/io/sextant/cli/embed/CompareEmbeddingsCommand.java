package io.sextant.cli.embed;

import io.sextant.cli.option.ReportCommand;
import io.sextant.cli.report.Page;
import io.sextant.cli.report.Plot;
import io.sextant.embed.Embedding;
import io.sextant.embed.Method;
import io.sextant.quality.EmbeddingComparison.Trial;
import io.sextant.quality.QualitySample;
import io.sextant.table.EmbeddingTrials;
import io.sextant.table.JobStatistics;
import io.sextant.table.Sextant;
import io.sextant.table.spec.Operation;
import io.sextant.table.spec.Setting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "embeddings",
    description = "Show what each embedding method costs, and how well it keeps distances.",
    customSynopsis = "sextant compare embeddings DATA [--dimensions K,...] [OPTIONS]",
    footer = {
      "%nExamples:",
      "  sextant compare embeddings words.txt --report words.html",
      "  sextant compare embeddings beats.tsv --class 1 --metric erp --dimensions 4,16"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the required parameter.
public final class CompareEmbeddingsCommand extends ReportCommand {
  @Parameters(index = "0", paramLabel = "DATA", description = "The objects; - is standard input.")
  Path dataFile;

  private static final int MAPPED = 1000;

  public CompareEmbeddingsCommand() {
    super(Operation.COMPARE_EMBEDDINGS);
  }

  @Override
  protected JobStatistics run(Sextant sextant) throws IOException {
    EmbeddingTrials<?> trials = sextant.compareEmbeddings(table(dataFile));
    return write(() -> report(trials), trials.rows());
  }

  private <T> Page report(EmbeddingTrials<T> trials) throws IOException {
    Page page = new Page("Embeddings of", trials.data().name());
    page.paragraph(describe(trials.sample())).table(trials.rows().collect());
    List<Integer> asked = trials.dimensions();
    List<Trial> plotted = new ArrayList<>(trials.trials());
    if (asked.size() == 1) {
      List<Integer> around = QualityPlots.dimensionsAround(asked.getFirst());
      plotted.addAll(trials.run(around.stream().filter(d -> !asked.contains(d)).toList()));
    }
    page.heading("Quality against dimensions")
        .figures(QualityPlots.againstDimensions(plotted, trials.sample().k()));
    MapSample<T> shown = new MapSample<>(trials.data(), MAPPED, spec.get(Setting.SEED).orElse(0L));
    for (Trial widest : trials.trials()) {
      if (widest.dimensionsAsked() == Collections.max(asked)) {
        Embedding<T> flat = trials.fit(Method.named(widest.method()), shown.objects(), 2);
        Plot map =
            shown.map(
                "Map, fitted in 2 dimensions",
                position -> flat.transform(trials.data().objects().get(position)));
        String title = "True against embedded distance, in " + widest.dimensions() + " dimensions";
        page.heading(widest.method())
            .figures(List.of(map, QualityPlots.trueAgainstEmbedded(title, widest.quality())));
      }
    }
    return page;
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
}
