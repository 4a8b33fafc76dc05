package io.sextant.cli.profile;

import io.sextant.cli.report.Page;
import io.sextant.cli.report.Plot;
import io.sextant.cli.report.Plot.Point;
import io.sextant.cli.terminal.Screen;
import io.sextant.quality.Distribution;
import io.sextant.quality.Distribution.Bin;
import io.sextant.quality.Profile;
import io.sextant.quality.Profile.Radius;
import io.sextant.table.ProfileResult;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The page of {@code profile}. */
final class ProfileReport {
  private static final int BINS = 70;

  private ProfileReport() {}

  static Page of(ProfileView view) throws IOException {
    Page page = new Page("Profile of", view.result().data().name());
    page.paragraph(String.join(" ", view.summary()));
    if (!view.isEmpty()) {
      page.paragraph(view.suggestion())
          .code(view.command(file -> String.valueOf(file.getFileName())));
      page.heading("Distances").figures(histograms(view.profile()));
      page.heading(ProfileView.RADII);
      page.paragraph(
          "The margin is two standard errors of the pairs. Matched records have another within the"
              + " radius. The seconds come from a short trial, and leave out reading, writing and warming up.");
      page.table(view.result().rows().collect());
      page.figures(curves(view.profile()));
    }
    if (view.hasExamples()) {
      page.heading(ProfileView.EXAMPLES);
      page.table(view.result().examples(Integer.MAX_VALUE));
    }
    if (view.profile().objects() > 0) {
      page.heading(ProfileView.RULES);
      view.rules().forEach(page::paragraph);
    }
    return page;
  }

  private static List<Plot> histograms(Profile profile) {
    String duplicates = "Near-duplicates form a peak on the left.";
    String dimension = "The narrower the peak, the higher the intrinsic dimension.";
    return List.of(
        marked(histogram(ProfileView.NEAREST, "records", duplicates, profile.nearest()), profile),
        histogram(ProfileView.PAIRS, "pairs", dimension, profile.pairs()));
  }

  private static Plot histogram(String title, String counted, String hint, Distribution distances) {
    List<Bin> bins = distances.histogram(BINS);
    double width = bins.getFirst().high() - bins.getFirst().low();
    // A bin of whole numbers stands over those that it holds, and not half a unit to their left.
    double shift = distances.isWhole() ? 0.5 : 0;
    int tallest = ProfileView.tallest(bins);
    List<Point> tops = new ArrayList<>();
    StringBuilder caption = new StringBuilder(hint + " Sampled " + counted + ": ");
    caption.append(Screen.count(distances.count()) + ", " + ProfileView.median(distances) + ".");
    for (Bin bin : bins) {
      tops.add(
          new Point(bin.high() - width / 2 + shift, Math.min(bin.count(), tallest), label(bin)));
      if (Double.isInfinite(bin.high())) {
        caption.append(" Farther, and not shown: " + Screen.count(bin.count()) + ".");
      } else if (bin.count() > tallest) {
        caption.append(
            " The column at 0 is cut short: it holds " + Screen.count(bin.count()) + ".");
      }
    }
    return new Plot(title, "distance", counted, caption.toString()).columns("", tops, width);
  }

  private static String label(Bin bin) {
    return "up to " + Screen.rounded(bin.high(), 6) + ": " + Screen.count(bin.count());
  }

  private static List<Plot> curves(Profile profile) {
    Plot matched =
        new Plot("Records with a match", "radius", "% of records", "A plateau marks a valley.");
    matched.line("", points(profile, row -> ProfileResult.percent(row.matched())));
    Plot pairs =
        new Plot("Pairs", "radius", "log₁₀ of the pairs", "3 is a thousand, and 6 a million.");
    pairs.line("", points(profile, row -> Math.log10((double) row.pairs())));
    return List.of(marked(matched, profile), marked(pairs, profile));
  }

  private static List<Point> points(Profile profile, ToDoubleFunction<Radius> value) {
    return profile.radii().stream()
        .map(row -> new Point(row.radius(), value.applyAsDouble(row), ""))
        .toList();
  }

  private static Plot marked(Plot plot, Profile profile) {
    profile.suggestion().radius().ifPresent(radius -> plot.marking(radius, "suggested"));
    return plot;
  }
}
