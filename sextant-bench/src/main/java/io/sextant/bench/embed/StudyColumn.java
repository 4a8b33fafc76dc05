package io.sextant.bench.embed;

import io.sextant.quality.EmbeddingComparison.Trial;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** A column of a study's table. */
@SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
enum StudyColumn {
  AXES("Axes", "%.0f", Trial::dimensions),
  FIT_CALLS("Calls to fit", "%,.0f", trial -> (double) trial.fitCalls()),
  MAP_CALLS("Calls to map", "%.0f", Trial::callsPerObject),
  STRESS("Stress", "%.3f", trial -> trial.quality().stress().overTrue()),
  RESCALED_STRESS("Rescaled stress", "%.3f", trial -> trial.quality().stress().rescaled()),
  EXPANSION("Expansion", "%.2f", trial -> trial.quality().distortion().expansion()),
  MEAN_RATIO("Mean ratio", "%.2f", trial -> trial.quality().distortion().meanRatio()),
  EXPANDED("Expanded", "%.1f%%", trial -> 100 * trial.quality().distortion().expandedShare()),
  PROXIMITY("Proximity", "%.2f", trial -> trial.quality().proximityPreservation()),
  CLUSTERS("Clusters", "%.2f", trial -> trial.quality().clusterPreservation().orElse(Double.NaN)),
  RANGE_PRECISION("Range precision", "%.2f", trial -> trial.quality().range().precision()),
  RANGE_RECALL("Range recall", "%.3f", trial -> trial.quality().range().recall()),
  NEAREST_RECALL("Nearest recall", "%.2f", trial -> trial.quality().nearest().recall()),
  DEPTH("Depth", "%.0f", trial -> trial.quality().nearest().depth());

  final String heading;
  private final String format;
  private final ToDoubleFunction<Trial> value;

  StudyColumn(String heading, String format, ToDoubleFunction<Trial> value) {
    this.heading = heading;
    this.format = format;
    this.value = value;
  }

  /** Formats the median of an odd number of trials, which one wild fit cannot move. */
  String median(List<Trial> trials) {
    double median = trials.stream().mapToDouble(value).sorted().toArray()[trials.size() / 2];
    return Double.isNaN(median) ? "" : String.format(Locale.ROOT, format, median);
  }
}
