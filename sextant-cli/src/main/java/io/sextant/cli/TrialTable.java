package io.sextant.cli;

import io.sextant.embed.Method;
import io.sextant.io.Header;
import io.sextant.io.TableWriter;
import io.sextant.quality.EmbeddingComparison.Trial;
import io.sextant.quality.Quality;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/** The rows that {@code compare embeddings} prints. */
record TrialTable(List<Trial> trials, boolean hasClasses) {
  /** The measures come from a sample, so more digits would say nothing. */
  private static final MathContext DIGITS = new MathContext(4);

  Header columns() {
    Header columns = new Header().text("method").integer("dimensions").text("contractive");
    columns.integer("fit_calls").number("calls_per_object", "stress", "stress_rescaled");
    columns.number("distortion", "proximity", "nearest_recall", "range_precision", "range_recall");
    columns.number("fit_seconds");
    if (hasClasses) {
      columns.number("cluster_preservation");
    }
    return columns;
  }

  Trial at(Method method, int dimensions) {
    return trials.stream()
        .filter(t -> t.method().equals(method.toString()) && t.dimensionsAsked() == dimensions)
        .findFirst()
        .orElseThrow();
  }

  void writeTo(TableWriter table) throws IOException {
    try (table) {
      for (Trial trial : trials) {
        Quality quality = trial.quality();
        table.text(trial.method()).integer(trial.dimensions());
        table.text(trial.contractive() ? "yes" : "no").integer(trial.fitCalls());
        writeRounded(
            table,
            trial.callsPerObject(),
            quality.stress().overTrue(),
            quality.stress().rescaled(),
            quality.distortion().value(),
            quality.proximityPreservation(),
            quality.nearest().recall(),
            quality.range().precision(),
            quality.range().recall(),
            trial.fitTime().toMillis() / 1e3);
        if (hasClasses) {
          writeRounded(table, quality.clusterPreservation().orElse(Double.NaN));
        }
        table.endRow();
      }
    }
  }

  private static void writeRounded(TableWriter table, double... values) throws IOException {
    for (double value : values) {
      table.number(
          Double.isFinite(value) ? BigDecimal.valueOf(value).round(DIGITS).doubleValue() : value);
    }
  }
}
