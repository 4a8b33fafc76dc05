package io.sextant.cli.search;

import io.sextant.cli.option.QueryOption;
import io.sextant.cli.option.ReportCommand;
import io.sextant.cli.report.Bars;
import io.sextant.cli.report.Page;
import io.sextant.io.ColumnBatch;
import io.sextant.table.JobStatistics;
import io.sextant.table.Result;
import io.sextant.table.Sextant;
import io.sextant.table.Table;
import io.sextant.table.spec.Operation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "pivots",
    description = "Show what each way of choosing pivots costs, in the tree and in the table.",
    customSynopsis = "sextant compare pivots DATA [QUERIES] [-k N | -r R] [OPTIONS]",
    footer = {
      "%nWithout -k or -r, each query asks for its 10 nearest.",
      "%nExamples:",
      "  sextant compare pivots words.txt -r 2",
      "  sextant compare pivots base.npy queries.npy --plan mvp --pivots 3"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the required parameter.
public final class ComparePivotsCommand extends ReportCommand {
  @Parameters(index = "0", paramLabel = "DATA", description = "The objects to index.")
  Path dataFile;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "QUERIES",
      description = "Default: up to 200 objects that are held out of DATA.")
  @Nullable Path queryFile;

  @Mixin QueryOption query = new QueryOption();

  public ComparePivotsCommand() {
    super(Operation.COMPARE_PIVOTS);
  }

  @Override
  protected JobStatistics run(Sextant sextant) throws IOException {
    List<String> typed = query.values(queryFile != null, false);
    Table queries =
        queryFile != null
            ? table(queryFile)
            : typed.isEmpty() ? null : Table.ofQueries("--query", typed);
    Result trials = sextant.comparePivots(table(dataFile), queries);
    return write(() -> report(trials.collect()), trials);
  }

  private Page report(ColumnBatch rows) {
    String exact = "The same on every machine.";
    String timed = "One run. The first rows include the JVM's warm-up.";
    return new Page("Pivot selection on", source(dataFile).name())
        .paragraph("Every row answered the same queries with the same hits. Less is better.")
        .table(rows)
        .figures(
            List.of(
                bars("Distance calls a query", exact, rows, "calls_per_query"),
                bars("Distance calls to build", exact, rows, "build_calls"),
                bars("Seconds to search", timed, rows, "search_seconds"),
                bars("Seconds to build", timed, rows, "build_seconds")));
  }

  private static Bars bars(String title, String caption, ColumnBatch rows, String column) {
    Bars bars = new Bars(title, caption);
    for (int row = 0; row < rows.size(); row++) {
      Number amount = Objects.requireNonNull(rows.column(column, Number.class).get(row));
      bars.add(
          rows.get(0, row) + ", " + rows.get(1, row),
          amount.doubleValue(),
          "mvp".equals(rows.get(0, row)) ? 0 : 1);
    }
    return bars;
  }
}
