package io.sextant.cli.search;

import io.sextant.cli.option.ResultCommand;
import io.sextant.table.IndexSummary;
import io.sextant.table.JobStatistics;
import io.sextant.table.Sextant;
import io.sextant.table.Table;
import io.sextant.table.spec.Operation;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "dedupe",
    description = "Copy a file, keeping one record of each group.",
    customSynopsis = "sextant dedupe DATA (-r R | --min-similarity S) [-o FILE] [OPTIONS]",
    footer = {
      "%nThe copy has the input's format and bytes. 'sextant cluster' with the same options shows"
          + " what each removed record matched.",
      "%nExamples:",
      "  sextant dedupe firms.csv --column name --ignore-case -r 2 -o clean.csv",
      "  sextant dedupe reads.fastq.gz -r 1 -o clean.fastq.gz"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the required parameter.
public final class DedupeCommand extends ResultCommand {
  @Parameters(index = "0", paramLabel = "DATA", description = "The records; - is standard input.")
  Path dataFile;

  public DedupeCommand() {
    super(Operation.DEDUPE);
  }

  @Override
  protected boolean copies() {
    return true;
  }

  @Override
  protected JobStatistics run(Sextant sextant) throws IOException {
    return sextant.dedupe(Table.of(source(dataFile)), this::openCopy);
  }

  @Override
  protected void finish(JobStatistics statistics) {
    long removed = (Long) statistics.get("removed").orElseThrow();
    long kept = (Long) statistics.get("clusters").orElseThrow();
    String all = IndexSummary.records(removed + kept);
    note("removed " + removed + " of " + all + ", and kept " + kept);
  }
}
