package io.sextant.cli.profile;

import io.sextant.cli.terminal.Screen;
import io.sextant.io.ColumnBatch;
import io.sextant.quality.Distribution;
import io.sextant.quality.Distribution.Bin;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** What {@code profile} prints. The advice comes last, where the eye lands. */
final class ProfileText {
  private static final int LONGEST_BAR = 50;
  private static final int EXAMPLES = 2;

  private ProfileText() {}

  static String of(ProfileView view) throws IOException {
    Screen screen = new Screen();
    view.summary().forEach(screen::line);
    if (!view.isEmpty()) {
      histogram(screen, ProfileView.PAIRS, view.profile().pairs(), 12);
      histogram(screen, ProfileView.NEAREST, view.profile().nearest(), 30);
      screen.heading(ProfileView.RADII).table(view.result().rows().collect());
    }
    if (view.hasExamples()) {
      screen.heading(ProfileView.EXAMPLES).table(view.result().examples(EXAMPLES));
    }
    if (view.profile().objects() > 0) {
      screen.heading(ProfileView.RULES);
      view.rules().forEach(line -> screen.line("  " + line));
    }
    if (!view.isEmpty()) {
      screen.heading(view.suggestion()).line("  " + view.command(Path::toString));
    }
    return screen.toString();
  }

  private static void histogram(Screen screen, String title, Distribution distances, int lines) {
    List<Bin> bins = distances.histogram(lines);
    int most = ProfileView.tallest(bins);
    screen.heading(title + " (" + ProfileView.median(distances) + ")");
    screen.table(
        new ColumnBatch(bins.size())
            .number("up to", i -> bins.get(i).high())
            .integer("count", i -> bins.get(i).count())
            .text("", i -> bar(bins.get(i).count(), most)));
  }

  private static String bar(int count, int most) {
    return "█".repeat((int) Math.ceilDiv((long) LONGEST_BAR * Math.min(count, most), most))
        + (count > most ? "…" : "");
  }
}
