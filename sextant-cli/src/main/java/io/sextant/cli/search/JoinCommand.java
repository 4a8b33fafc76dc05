package io.sextant.cli.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sextant.cli.option.ResultCommand;
import io.sextant.table.JobStatistics;
import io.sextant.table.Result;
import io.sextant.table.Sextant;
import io.sextant.table.spec.JoinKind;
import io.sextant.table.spec.Operation;
import io.sextant.table.spec.Setting;
import io.sextant.table.spec.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "join",
    description = "Find all close pairs, within one file or between two.",
    customSynopsis = "sextant join LEFT [RIGHT] (-r R | --min-similarity S | -k N) [OPTIONS]",
    footer = {
      "%nExamples:",
      "  sextant join firms.csv --column name --id id --same city --ignore-case -r 2",
      "  sextant join ours.csv theirs.csv --column name --right-column firm -k 1",
      "  sextant join firms.csv --column name -r 2 --how anti",
      "  sextant join hashes.hex -r 4 --count"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the required parameter.
public final class JoinCommand extends ResultCommand {
  @Parameters(
      index = "0",
      paramLabel = "LEFT",
      description = "The records, or a saved index; - is standard input.")
  Path dataFile;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "RIGHT",
      description = "The records to pair them with. Default: the others in LEFT.")
  @Nullable Path rightFile;

  public JoinCommand() {
    super(Operation.JOIN);
  }

  @Override
  protected boolean copies() {
    return spec.get(Setting.HOW).orElse(JoinKind.INNER) == JoinKind.ANTI && !spec.is(Setting.COUNT);
  }

  @Override
  protected JobStatistics run(Sextant sextant) throws IOException {
    Result pairs =
        rightFile == null
            ? sextant.selfJoin(table(dataFile))
            : sextant.join(table(dataFile), table(rightFile));
    if (copies()) {
      pairs.copy(this::openCopy);
      return pairs.statistics();
    } else if (!spec.is(Setting.COUNT)) {
      return write(pairs);
    }
    UsageException.check(
        !format().isBinary(),
        "join --count writes one number, as text, so it cannot write " + format());
    pairs.forEach(row -> results().write((row.get(0, 0) + "\n").getBytes(UTF_8)));
    pairs.statistics().lap("write_seconds");
    return pairs.statistics();
  }
}
