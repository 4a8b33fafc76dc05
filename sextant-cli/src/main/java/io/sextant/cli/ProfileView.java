package io.sextant.cli;

import io.sextant.io.Dataset;
import io.sextant.io.Header;
import io.sextant.io.Labelled.Label;
import io.sextant.io.TableWriter;
import io.sextant.metric.Similarity;
import io.sextant.quality.Distribution;
import io.sextant.quality.Distribution.Bin;
import io.sextant.quality.Profile;
import io.sextant.quality.Profile.Breach;
import io.sextant.quality.Profile.Example;
import io.sextant.quality.Profile.Radius;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/**
 * The sentences and tables of a profile, which the terminal and the page share.
 *
 * @param promises whether the metric promises the rules
 * @param joinOptions those of the join to run next
 */
record ProfileView(
    Profile profile,
    Dataset<?> data,
    String metric,
    boolean hasSimilarity,
    boolean promises,
    Path file,
    List<String> joinOptions) {

  static final String NEAREST = "Distance to the nearest other record";
  static final String PAIRS = "Distance between random records";
  static final String RADII = "What a join would find";
  static final String EXAMPLES = "Pairs that each radius only just takes in";
  static final String RULES = "The rules of a metric";

  boolean isEmpty() {
    return profile.radii().isEmpty();
  }

  List<String> summary() {
    String objects = Screen.count(profile.objects());
    String opening = "Records: " + objects + ". Metric: " + metric + ".";
    if (isEmpty()) {
      return List.of(opening, profile.suggestion().reason());
    }
    int sampled = profile.nearest().count();
    List<String> lines = new ArrayList<>();
    lines.add(
        opening
            + (sampled == profile.objects()
                ? " All were searched for, so the counts are exact."
                : " The figures are estimates from a sample of " + Screen.count(sampled) + "."));
    lines.add(
        "Records with an exact duplicate: " + Screen.exact(percent(profile.duplicates())) + "%.");
    List<String> dimensions = new ArrayList<>();
    profile
        .dimension()
        .ifPresent(d -> dimensions.add(Screen.rounded(d, 3) + " from all distances"));
    profile
        .localDimension()
        .ifPresent(d -> dimensions.add(Screen.rounded(d, 3) + " among neighbours"));
    if (!dimensions.isEmpty()) {
      lines.add("Intrinsic dimension: " + String.join(", ", dimensions) + ".");
    }
    return lines;
  }

  static double percent(double share) {
    return Math.round(10_000 * share) / 100.0;
  }

  /** Returns the count that fills a histogram. A tower at 0 is cut, or it would hide the rest. */
  static int tallest(List<Bin> bins) {
    int all = bins.stream().mapToInt(Bin::count).max().orElse(1);
    int apart = bins.stream().filter(bin -> bin.high() > 0).mapToInt(Bin::count).max().orElse(0);
    return apart == 0 ? all : Math.min(all, 2 * apart);
  }

  static String median(Distribution distances) {
    return "median " + Screen.rounded(distances.quantile(0.5), 4);
  }

  String suggestion() {
    OptionalDouble radius = profile.suggestion().radius();
    String reason = profile.suggestion().reason();
    if (radius.isEmpty()) {
      return "No radius is suggested. " + reason;
    }
    String similarity =
        " (similarity " + Screen.rounded(Similarity.of(radius.getAsDouble()), 6) + ")";
    return ("Suggested radius: " + Screen.exact(radius.getAsDouble()))
        + ((hasSimilarity ? similarity : "") + ". " + reason);
  }

  /** Returns the join of the data, as found under {@code path}. */
  String command(String path) {
    boolean likeOption = path.startsWith("-") && !InputOptions.isStandard(file);
    return ShellLine.of(List.of("sextant", "join", likeOption ? "./" + path : path))
        + (" " + ShellLine.of(joinOptions));
  }

  List<String> rules() {
    if (profile.breaches().isEmpty()) {
      return List.of(
          "Non-negativity, identity, symmetry and the triangle inequality hold on a sample.",
          "A sample can refute them, but not prove them.");
    }
    List<String> lines = new ArrayList<>();
    profile.breaches().forEach(breach -> lines.addAll(inWords(breach)));
    if (!isEmpty()) {
      lines.add(
          promises
              ? "The metric promises otherwise, so only --plan scan searches exactly with it."
              : "The measure does not promise these rules, so no search relies on them.");
    }
    return lines;
  }

  private List<String> inWords(Breach breach) {
    List<String> lines = new ArrayList<>(List.of("Broken: " + breach.description()));
    char letter = 'A';
    for (long id : breach.ids()) {
      Label label = data.label(id);
      String text = data.isText() ? ": " + Screen.cut(label.text()) : "";
      lines.add("  " + letter++ + " is record " + label.id() + text);
    }
    return lines;
  }

  Header radiusColumns() {
    Header columns = new Header().number("radius");
    if (hasSimilarity) {
      columns.number("similarity");
    }
    return columns
        .integer("pairs", "margin")
        .number("matched_percent", "seconds")
        .text("suggested");
  }

  void writeRadii(TableWriter table) throws IOException {
    try (table) {
      for (Radius row : profile.radii()) {
        table.number(row.radius());
        if (hasSimilarity) {
          table.number(Similarity.of(row.radius()));
        }
        table.integer(row.pairs()).integer(row.margin()).number(percent(row.matched()));
        // A trial is good for no more than this.
        double seconds = Math.max(1, Math.round(row.time().toMillis() / 100.0)) / 10.0;
        table.number(Double.parseDouble(Screen.rounded(seconds, 2)));
        boolean suggested = profile.suggestion().radius().equals(OptionalDouble.of(row.radius()));
        table.text(suggested ? "yes" : "no").endRow();
      }
    }
  }

  boolean hasExamples() {
    return profile.radii().stream().anyMatch(row -> !row.examples().isEmpty());
  }

  Header exampleColumns() {
    Header columns = new Header().number("radius", "distance").text("id");
    return Output.withKept(data.isText() ? columns.text("text") : columns, "", data);
  }

  /** A pair takes two rows, so that its texts lie one above the other. */
  void writeExamples(TableWriter table, int most) throws IOException {
    try (table) {
      for (Radius row : profile.radii()) {
        for (Example pair : row.examples().stream().limit(most).toList()) {
          writeRecord(table.number(row.radius()).number(pair.distance()), pair.leftId());
          writeRecord(table.empty().empty(), pair.rightId());
        }
      }
    }
  }

  private void writeRecord(TableWriter table, long id) throws IOException {
    Label label = data.label(id);
    table.text(label.id()).texts(data.isText() ? List.of(label.text()) : List.of());
    table.texts(label.kept()).endRow();
  }
}
