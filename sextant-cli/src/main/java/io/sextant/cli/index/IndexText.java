package io.sextant.cli.index;

import io.sextant.IndexInfo;
import io.sextant.internal.text.Cleaning;
import io.sextant.io.IndexSettings;
import io.sextant.table.IndexSummary;
import java.util.Locale;

/** What {@code index info} prints. */
final class IndexText {
  private final StringBuilder text = new StringBuilder();

  private IndexText() {}

  static String of(IndexSummary index) {
    IndexSettings settings = index.settings();
    IndexInfo info = index.info();
    IndexText summary = new IndexText();
    summary.line("records", info.objects());
    summary.line("type", settings.type());
    summary.line("metric", index.metric());
    summary.line("columns", String.join(", ", settings.columns()));
    summary.line(
        "ids",
        settings.id() != null
            ? "the column " + settings.id()
            : "the format's own, or numbers that go on from " + settings.nextNumber());
    summary.line("kept", String.join(", ", settings.keptNames()));
    summary.line("case", settings.ignoreCase() ? "ignored" : "");
    summary.line(
        "clean", Cleaning.of(settings.clean()).onlyFolds() ? "" : Cleaning.of(settings.clean()));
    summary.line("fragments", settings.fragments() > 0 ? settings.fragments() + " letters" : "");
    summary.line("plan", info.plan());
    summary.line("segments", info.segments());
    summary.line(
        "removed",
        info.removed() > 0 ? IndexSummary.records(info.removed()) + ", still on disk" : "");
    summary.line("size", String.format(Locale.ROOT, "%,d bytes", info.bytes()));
    return summary.text + advice(info) + "\n";
  }

  private static String advice(IndexInfo info) {
    if (info.hasDrifted()) {
      return String.format(
          Locale.ROOT,
          "The data has drifted: the filter prunes %.1f times worse than on the records it was"
              + " fitted to.\n'sextant index compact' fits it anew.",
          info.drift());
    }
    return "The filter suits the data"
        + (info.removed() > 0 ? "; 'sextant index compact' would only free some space." : ".");
  }

  private void line(String name, Object value) {
    if (!value.toString().isEmpty()) {
      // A column's name comes from a file, and must not steer the terminal.
      String shown = value.toString().replaceAll("\\p{Cc}", "?");
      text.append(String.format(Locale.ROOT, "%-11s%s\n", name, shown));
    }
  }
}
