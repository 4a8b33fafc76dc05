package io.sextant.cli.index;

import io.sextant.cli.option.JobCommand;
import io.sextant.cli.option.OutputFiles;
import io.sextant.io.IndexFolder;
import io.sextant.table.JobStatistics;
import io.sextant.table.Outputs;
import io.sextant.table.Sextant;
import io.sextant.table.spec.Operation;
import io.sextant.table.spec.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "build",
    description = "Save an index of a file's records.",
    customSynopsis = "sextant index build DATA --output DIR [-r R | --min-similarity S] [OPTIONS]",
    footer = {
      "%nThe index answers any search. With -r or --min-similarity it also keeps a key table for"
          + " that limit, where that saves time. --keep the columns that --same or --different will use.",
      "%nExamples:",
      "  sextant index build firms.csv --column name --id id --keep city -o firms.index",
      "  sextant index build words.txt -r 2 -o words.index"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the required parameter.
public final class IndexBuildCommand extends JobCommand {
  @Parameters(index = "0", paramLabel = "DATA", description = "The records; - is standard input.")
  Path dataFile;

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "DIR",
      description = "The index's folder, which must be new or empty.")
  Path folder;

  public IndexBuildCommand() {
    super(Operation.INDEX_BUILD);
  }

  @Override
  protected void prepare() throws IOException {
    UsageException.check(!OutputFiles.isStandard(folder), "--output takes a folder for the index");
    Outputs.checkPath("--output", folder, List.of());
    UsageException.check(
        statsFile == null || !Outputs.canonical(statsFile).startsWith(Outputs.canonical(folder)),
        "--stats would write inside the index " + folder);
  }

  @Override
  protected JobStatistics run(Sextant sextant) throws IOException {
    if (Files.notExists(folder)) {
      // A build that waits for a pipe never notices the signal, and so cannot clean up itself.
      interruption.onSignal(() -> IndexFolder.removeIfUnstarted(folder));
    }
    return sextant.buildIndex(table(dataFile), folder);
  }
}
