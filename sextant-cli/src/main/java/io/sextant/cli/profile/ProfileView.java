package io.sextant.cli.profile;

import io.sextant.cli.option.OutputFiles;
import io.sextant.cli.option.ShellLine;
import io.sextant.cli.terminal.Screen;
import io.sextant.io.Labelled.Label;
import io.sextant.metric.Fact;
import io.sextant.metric.Similarity;
import io.sextant.quality.Distribution;
import io.sextant.quality.Distribution.Bin;
import io.sextant.quality.Profile;
import io.sextant.quality.Profile.Breach;
import io.sextant.table.ProfileResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;

/**
 * The sentences and tables of a profile, which the terminal and the page share.
 *
 * @param joinOptions those of the join to run next
 */
record ProfileView(ProfileResult result, List<Path> files, List<String> joinOptions) {
  static final String NEAREST = "Distance to the nearest other record";
  static final String PAIRS = "Distance between random records";
  static final String RADII = "What a join would find";
  static final String EXAMPLES = "Pairs that each radius only just takes in";
  static final String RULES = "The rules of a metric";

  Profile profile() {
    return result.profile();
  }

  boolean isEmpty() {
    return profile().radii().isEmpty();
  }

  List<String> summary() {
    String objects = Screen.count(profile().objects());
    String right = result.hasTwoSides() ? ", against " + Screen.count(result.right().size()) : "";
    String opening = "Records: " + objects + right + ". Metric: " + result.metric() + ".";
    if (isEmpty()) {
      return List.of(opening, profile().suggestion().reason());
    }
    int sampled = profile().nearest().count();
    List<String> lines = new ArrayList<>();
    lines.add(
        opening
            + (sampled == profile().objects()
                ? " All were searched for, so the counts are exact."
                : " The figures are estimates from a sample of " + Screen.count(sampled) + "."));
    lines.add(
        "Records with an exact duplicate: "
            + Screen.exact(ProfileResult.percent(profile().duplicates()))
            + "%.");
    double alone = 1 - profile().nearest().shareWithin(Double.MAX_VALUE);
    if (alone > 0) {
      lines.add(
          "Records that can match none: " + Screen.exact(ProfileResult.percent(alone)) + "%.");
    }
    List<String> dimensions = new ArrayList<>();
    profile()
        .dimension()
        .ifPresent(d -> dimensions.add(Screen.rounded(d, 3) + " from all distances"));
    profile()
        .localDimension()
        .ifPresent(d -> dimensions.add(Screen.rounded(d, 3) + " among neighbours"));
    if (!dimensions.isEmpty()) {
      lines.add("Intrinsic dimension: " + String.join(", ", dimensions) + ".");
    }
    return lines;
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
    OptionalDouble radius = profile().suggestion().radius();
    String reason = profile().suggestion().reason();
    if (radius.isEmpty()) {
      return "No radius is suggested. " + reason;
    }
    String similarity =
        " (similarity " + Screen.rounded(Similarity.of(radius.getAsDouble()), 6) + ")";
    return ("Suggested radius: " + Screen.exact(radius.getAsDouble()))
        + ((result.facts().contains(Fact.HAS_SIMILARITY) ? similarity : "") + ". " + reason);
  }

  /** Returns the join of the data, with each file as {@code naming} gives it. */
  String command(Function<Path, String> naming) {
    List<String> words = new ArrayList<>(List.of("sextant", "join"));
    for (Path file : files) {
      String path = naming.apply(file);
      words.add(path.startsWith("-") && !OutputFiles.isStandard(file) ? "./" + path : path);
    }
    words.addAll(joinOptions);
    return ShellLine.of(words);
  }

  List<String> rules() {
    if (profile().breaches().isEmpty()) {
      return List.of(
          "Non-negativity, identity, symmetry and the triangle inequality hold on a sample.",
          "A sample can refute them, but not prove them.");
    }
    List<String> lines = new ArrayList<>();
    profile().breaches().forEach(breach -> lines.addAll(inWords(breach)));
    if (!isEmpty()) {
      lines.add(
          result.facts().contains(Fact.TRIANGLE_INEQUALITY)
              ? "The metric promises otherwise, so only --plan scan searches exactly with it."
              : "The measure does not promise these rules, so no search relies on them.");
    }
    return lines;
  }

  private List<String> inWords(Breach breach) {
    List<String> lines = new ArrayList<>(List.of("Broken: " + breach.description()));
    char letter = 'A';
    for (long id : breach.ids()) {
      Label label = result.right().label(id);
      String text = result.data().isText() ? ": " + Screen.cut(label.text()) : "";
      lines.add("  " + letter++ + " is record " + label.id() + text);
    }
    return lines;
  }

  boolean hasExamples() {
    return result.examples(1).size() > 0;
  }
}
