package io.sextant.cli.embed;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.sextant.cli.report.Plot;
import io.sextant.cli.report.Plot.Point;
import io.sextant.quality.EmbeddingComparison.Trial;
import io.sextant.quality.Quality;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The plots that the reports of {@code embed} and {@code compare embeddings} share. */
final class QualityPlots {
  private static final int FEWEST_PLOTTED = 16;
  private static final int MOST_PLOTTED = 128;

  private QualityPlots() {}

  /** Returns the dimensions to draw a curve through: powers of two, to 16 or as far as asked. */
  static List<Integer> dimensionsAround(int asked) {
    int most = Math.clamp(asked, FEWEST_PLOTTED, MOST_PLOTTED);
    return IntStream.iterate(1, d -> d <= most, d -> 2 * d).boxed().toList();
  }

  static Plot trueAgainstEmbedded(String title, Quality quality) {
    List<Point> pairs =
        quality.pairs().stream()
            .map(pair -> new Point(pair.trueDistance(), pair.embeddedDistance(), ""))
            .toList();
    String caption =
        "Sampled pairs. The embedding stretches those above the dashed line, and shrinks those below.";
    return new Plot(title, "true distance", "embedded distance", caption)
        .withDiagonal()
        .dots("", pairs);
  }

  static List<Plot> againstDimensions(List<Trial> trials, int k) {
    return List.of(
        curves(
            "Stress",
            "stress, rescaled",
            "The error in distances, after the best uniform scaling. Less is better.",
            trials,
            trial -> trial.quality().stress().rescaled()),
        curves(
            "Neighbours kept",
            "recall of the " + k + " nearest",
            "The share of the true nearest that are also nearest by coordinates. More is better.",
            trials,
            trial -> trial.quality().nearest().recall()));
  }

  /** Draws a line for each method. */
  static Plot curves(
      String title, String yName, String caption, List<Trial> trials, ToDoubleFunction<Trial> y) {
    Plot plot = new Plot(title, "dimensions asked for", yName, caption);
    trials.stream()
        .collect(groupingBy(Trial::method, LinkedHashMap::new, toList()))
        .forEach((method, own) ->
            plot.line(
                method,
                own.stream()
                    .map(trial -> new Point(trial.dimensionsAsked(), y.applyAsDouble(trial), ""))
                    .sorted(Comparator.comparingDouble(Point::x))
                    .toList()));
    return plot;
  }
}
