package io.sextant.cli;

import io.sextant.cli.report.Page;
import io.sextant.cli.report.Plot;
import io.sextant.embed.Fit;
import io.sextant.embed.FittedEmbedding;
import io.sextant.io.Dataset;
import io.sextant.io.TableWriter;
import io.sextant.metric.DataType;
import io.sextant.quality.EmbeddingComparison;
import io.sextant.quality.EmbeddingComparison.Trial;
import io.sextant.quality.Quality;
import io.sextant.quality.QualitySample;
import io.sextant.quality.Sampling;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The page of {@code embed}. */
final class EmbedReport {
  private static final int MAPPED = 3000;
  private static final List<String> COLUMNS =
      List.of(
          "stress", "stress_rescaled", "expansion", "contraction", "proximity", "nearest_recall");

  private EmbedReport() {}

  /**
   * Measures the embedding on a sample, and draws it.
   *
   * @param fitter fits the same method again; null for a saved model, whose objects are new
   */
  static <T> Page of(
      String method,
      FittedEmbedding<T> embedding,
      Coordinates<T> coordinates,
      Sampling sampling,
      @Nullable BiFunction<List<T>, Fit, FittedEmbedding<T>> fitter)
      throws IOException {
    Dataset<T> data = coordinates.data();
    Page page = new Page("Embedding of " + ReportOption.nameOf(data));
    page.paragraph(
        String.format(
                Locale.ROOT,
                "Objects: %,d. Method: %s. Dimensions: %d. ",
                data.objects().size(),
                method,
                embedding.dimensions())
            + (embedding.asContractive().isPresent()
                ? "It is contractive: it never stretches a distance."
                : "It is not contractive: it may stretch distances."));
    MapSample<T> shown = new MapSample<>(data, MAPPED, sampling.seed());
    Plot map =
        shown.map(
            embedding.dimensions() > 2 ? "Map of the first two coordinates" : "Map",
            coordinates::padded);
    if (data.objects().size() < 2 || (fitter == null && data.type() == DataType.DISTANCES)) {
      return page.figures(List.of(map))
          .paragraph("No true distances between these objects are known to compare with.");
    }
    QualitySample<T> sample = QualitySample.among(shown.objects(), embedding.metric(), sampling);
    Quality quality = sample.measure(embedding);
    page.figures(
        List.of(map, QualityPlots.trueAgainstEmbedded("True against embedded distance", quality)));
    page.heading("Quality")
        .paragraph(
            String.format(
                Locale.ROOT,
                "Measured from %,d of the objects to %,d.",
                sample.queries(),
                sample.objects()));
    try (TableWriter table = page.table(COLUMNS)) {
      table.number(quality.stress().overTrue()).number(quality.stress().rescaled());
      table.number(quality.distortion().expansion()).number(quality.distortion().contraction());
      table.number(quality.proximityPreservation()).number(quality.nearest().recall()).endRow();
    }
    if (fitter != null) {
      EmbeddingComparison<T> comparison = EmbeddingComparison.on(sample);
      List<Trial> trials =
          QualityPlots.dimensionsAround(coordinates.columns()).stream()
              .map(dimensions -> comparison.run(method, dimensions, fitter))
              .toList();
      page.heading("Quality against dimensions")
          .paragraph("Each dot is a new fit to the objects on the map.");
      page.figures(QualityPlots.againstDimensions(trials, sample.k()));
    }
    return page;
  }
}
