package io.sextant.cli.embed;

import io.sextant.cli.report.Page;
import io.sextant.cli.report.Plot;
import io.sextant.embed.FittedEmbedding;
import io.sextant.io.ColumnBatch;
import io.sextant.io.Dataset;
import io.sextant.metric.DataType;
import io.sextant.quality.EmbeddingComparison;
import io.sextant.quality.EmbeddingComparison.Trial;
import io.sextant.quality.Quality;
import io.sextant.quality.QualitySample;
import io.sextant.quality.Sampling;
import io.sextant.table.EmbedResult;
import java.util.List;
import java.util.Locale;

/** The page of {@code embed}. */
final class EmbedReport {
  private static final int MAPPED = 3000;

  private EmbedReport() {}

  /** Measures the embedding on a sample, and draws it. */
  static <T> Page of(EmbedResult<T> result) {
    Dataset<T> data = result.data();
    FittedEmbedding<T> embedding = result.embedding();
    Sampling sampling = result.sampling();
    String method = result.method().toString();
    Page page = new Page("Embedding of", data.name());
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
            embedding.dimensions() > 2 ? "Map of the first two coordinates" : "Map", result::point);
    if (data.objects().size() < 2 || (!result.isNewFit() && data.type() == DataType.DISTANCES)) {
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
    page.table(
        new ColumnBatch(1)
            .number("stress", _ -> quality.stress().overTrue())
            .number("stress_rescaled", _ -> quality.stress().rescaled())
            .number("expansion", _ -> quality.distortion().expansion())
            .number("contraction", _ -> quality.distortion().contraction())
            .number("proximity", _ -> quality.proximityPreservation())
            .number("nearest_recall", _ -> quality.nearest().recall()));
    if (result.isNewFit()) {
      EmbeddingComparison<T> comparison = EmbeddingComparison.on(sample);
      List<Trial> trials =
          QualityPlots.dimensionsAround(result.dimensions()).stream()
              .map(dimensions -> comparison.run(method, dimensions, result::fitAgain))
              .toList();
      page.heading("Quality against dimensions")
          .paragraph("Each dot is a new fit to the objects on the map.");
      page.figures(QualityPlots.againstDimensions(trials, sample.k()));
    }
    return page;
  }
}
