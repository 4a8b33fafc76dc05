package io.sextant.cli;

import io.sextant.io.TableWriter;
import io.sextant.quality.Distribution;
import io.sextant.quality.Distribution.Bin;
import java.io.IOException;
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
      view.writeRadii(screen.heading(ProfileView.RADII).table(view.radiusColumns().names()));
    }
    if (view.hasExamples()) {
      view.writeExamples(
          screen.heading(ProfileView.EXAMPLES).table(view.exampleColumns().names()), EXAMPLES);
    }
    if (view.profile().objects() > 0) {
      screen.heading(ProfileView.RULES);
      view.rules().forEach(line -> screen.line("  " + line));
    }
    if (!view.isEmpty()) {
      screen.heading(view.suggestion()).line("  " + view.command(view.file().toString()));
    }
    return screen.toString();
  }

  private static void histogram(Screen screen, String title, Distribution distances, int lines)
      throws IOException {
    List<Bin> bins = distances.histogram(lines);
    int most = ProfileView.tallest(bins);
    screen.heading(title + " (" + ProfileView.median(distances) + ")");
    try (TableWriter table = screen.table(List.of("up to", "count", ""))) {
      for (Bin bin : bins) {
        int length = (int) Math.ceilDiv((long) LONGEST_BAR * Math.min(bin.count(), most), most);
        String bar = "█".repeat(length) + (bin.count() > most ? "…" : "");
        table.number(bin.high()).integer(bin.count()).text(bar).endRow();
      }
    }
  }
}
