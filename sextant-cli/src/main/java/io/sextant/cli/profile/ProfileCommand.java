package io.sextant.cli.profile;

import io.sextant.cli.option.ReportCommand;
import io.sextant.cli.option.ShellLine;
import io.sextant.cli.terminal.Screen;
import io.sextant.metric.Fact;
import io.sextant.table.JobStatistics;
import io.sextant.table.ProfileResult;
import io.sextant.table.Sextant;
import io.sextant.table.spec.Operation;
import io.sextant.table.spec.Setting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "profile",
    description = "Show how far apart the records lie, to help choose a radius.",
    customSynopsis = "sextant profile DATA [RIGHT] [-r R | --min-similarity S] [OPTIONS]",
    footer = {
      "%nA radius or similarity that you give is added to those that are tried.",
      "--output and --output-format give the table of radii alone, for programs.",
      "%nExamples:",
      "  sextant profile firms.csv --column name --id id --ignore-case",
      "  sextant profile ours.csv theirs.csv --column name --right-column firm",
      "  sextant profile molecules.fps --min-similarity 0.7 --report molecules.html"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the required parameter.
public final class ProfileCommand extends ReportCommand {
  @Parameters(
      index = "0",
      paramLabel = "DATA",
      description = "The records, or a saved index; - is standard input.")
  Path dataFile;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "RIGHT",
      description = "The records to link them with. Default: the others in DATA.")
  @Nullable Path rightFile;

  /** The options that say nothing of the join. */
  private static final Set<String> OWN_OPTIONS =
      Set.of(
          "--sample",
          "--radius",
          "--min-similarity",
          "--report",
          "--output",
          "--output-format",
          "--raw",
          "--stats",
          "--seed",
          "--quiet");

  public ProfileCommand() {
    super(Operation.PROFILE);
  }

  @Override
  protected JobStatistics run(Sextant sextant) throws IOException {
    ProfileResult result =
        rightFile == null
            ? sextant.profile(table(dataFile))
            : sextant.profile(table(dataFile), table(rightFile));
    ProfileView view =
        new ProfileView(
            result,
            rightFile == null ? List.of(dataFile) : List.of(dataFile, rightFile),
            joinOptions(result));
    JobStatistics statistics = result.rows().statistics();
    writeReport(() -> ProfileReport.of(view), statistics);
    boolean wantsTable = output != null || spec.has(Setting.OUTPUT_FORMAT);
    if (wantsTable) {
      write(result.rows());
      files.commit("--output");
    }
    if (outputFile() != null || !wantsTable) {
      print(ProfileText.of(view));
    }
    statistics.lap("write_seconds");
    return statistics;
  }

  /** The user's own limit comes before the suggested one. With neither, R stands for one. */
  private List<String> joinOptions(ProfileResult result) {
    List<String> words = new ArrayList<>(ShellLine.givenOptions(command, OWN_OPTIONS));
    if (result.facts().contains(Fact.TRIANGLE_INEQUALITY)
        && !result.profile().breaches().isEmpty()) {
      words.addAll(List.of("--plan", "scan"));
    }
    words.add(spec.has(Setting.MIN_SIMILARITY) ? "--min-similarity" : "-r");
    words.add(
        spec.get(Setting.MIN_SIMILARITY)
            .or(() -> spec.get(Setting.RADIUS))
            .or(() -> result.profile().suggestion().radius().stream().boxed().findAny())
            .map(Screen::exact)
            .orElse("R"));
    return words;
  }
}
