package io.sextant.cli.search;

import io.sextant.cli.option.ResultCommand;
import io.sextant.table.JobStatistics;
import io.sextant.table.Sextant;
import io.sextant.table.spec.Operation;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "pick",
    description = "Pick the most diverse records.",
    customSynopsis = "sextant pick DATA -k N [OPTIONS]",
    footer = {"%nExample:", "  sextant pick molecules.fps -k 500"})
@SuppressWarnings("NullAway.Init") // picocli sets the required parameter.
public final class PickCommand extends ResultCommand {
  @Parameters(
      index = "0",
      paramLabel = "DATA",
      description = "The records, or a saved index; - is standard input.")
  Path dataFile;

  public PickCommand() {
    super(Operation.PICK);
  }

  @Override
  protected JobStatistics run(Sextant sextant) throws IOException {
    return write(sextant.pick(table(dataFile)));
  }
}
