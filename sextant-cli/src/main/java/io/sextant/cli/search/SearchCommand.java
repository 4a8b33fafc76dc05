package io.sextant.cli.search;

import io.sextant.cli.option.QueryOption;
import io.sextant.cli.option.ResultCommand;
import io.sextant.table.JobStatistics;
import io.sextant.table.Sextant;
import io.sextant.table.Table;
import io.sextant.table.spec.Operation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "search",
    description = "Find the neighbours of each query.",
    customSynopsis = "sextant search DATA (QUERIES | --query TEXT...) (-k N | -r R) [OPTIONS]",
    footer = {
      "%nExamples:",
      "  sextant search words.txt --query recieve -k 5",
      "  sextant search firms.csv new.csv --column name --id id --radius 2 -o hits.csv",
      "  sextant search base.npy queries.npy -k 10"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the required parameter.
public final class SearchCommand extends ResultCommand {
  @Parameters(
      index = "0",
      paramLabel = "DATA",
      description = "The objects to search among, or a saved index; - is standard input.")
  Path dataFile;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "QUERIES",
      description = "The queries, read with the same options as DATA.")
  @Nullable Path queryFile;

  @Mixin QueryOption query = new QueryOption();

  public SearchCommand() {
    super(Operation.SEARCH);
  }

  @Override
  protected JobStatistics run(Sextant sextant) throws IOException {
    List<String> typed = query.values(queryFile != null, true);
    return write(
        sextant.search(
            table(dataFile),
            queryFile == null ? Table.ofQueries("--query", typed) : table(queryFile)));
  }
}
