package io.sextant.cli;

import io.sextant.Plan;
import io.sextant.cli.ComparePivotsCommand.Row;
import io.sextant.cli.report.Bars;
import io.sextant.cli.report.Page;
import io.sextant.quality.PivotComparison.Trial;
import java.io.IOException;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The page of {@code compare pivots}. */
final class PivotReport {
  private PivotReport() {}

  static Page of(String dataName, List<Row> rows) throws IOException {
    Page page = new Page("Pivot selection on " + dataName);
    page.paragraph("Every row answered the same queries with the same hits. Less is better.");
    ComparePivotsCommand.write(rows, page.table(ComparePivotsCommand.COLUMNS.names()));
    String exact = "The same on every machine.";
    String timed = "One run. The first rows include the JVM's warm-up.";
    return page.figures(
        List.of(
            bars("Distance calls a query", exact, rows, Trial::callsPerQuery),
            bars("Distance calls to build", exact, rows, t -> t.statistics().buildDistanceCalls()),
            bars("Seconds to search", timed, rows, t -> t.searchTime().toMillis() / 1e3),
            bars("Seconds to build", timed, rows, t -> t.buildTime().toMillis() / 1e3)));
  }

  private static Bars bars(
      String title, String caption, List<Row> rows, ToDoubleFunction<Trial> amount) {
    Bars bars = new Bars(title, caption);
    for (Row row : rows) {
      Plan plan = row.trial().statistics().plan();
      bars.add(
          plan + ", " + row.selector(),
          amount.applyAsDouble(row.trial()),
          plan == Plan.MVP ? 0 : 1);
    }
    return bars;
  }
}
