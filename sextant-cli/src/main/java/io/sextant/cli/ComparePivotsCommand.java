package io.sextant.cli;

import io.sextant.IndexBuilder;
import io.sextant.Plan;
import io.sextant.Search;
import io.sextant.cli.Output.Kind;
import io.sextant.io.Dataset;
import io.sextant.io.Header;
import io.sextant.io.TableWriter;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import io.sextant.pivot.PivotSelector;
import io.sextant.quality.PivotComparison;
import io.sextant.quality.PivotComparison.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "pivots",
    description = "Show what each way of choosing pivots costs, in the tree and in the table.",
    customSynopsis = "sextant compare pivots DATA [QUERIES] [-k N | -r R] [OPTIONS]",
    sortOptions = false,
    footer = {
      "%nWithout -k or -r, each query asks for its 10 nearest.",
      "%nExamples:",
      "  sextant compare pivots words.txt -r 2",
      "  sextant compare pivots base.npy queries.npy --plan mvp --pivots 3"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the parent and the required parameter.
final class ComparePivotsCommand implements Callable<Integer> {
  private static final int USUAL_QUERIES = 200;
  private static final int USUAL_K = 10;
  static final Header COLUMNS =
      new Header()
          .text("plan", "selector")
          .number("calls_per_query")
          .integer("build_calls", "index_bytes", "hits")
          .number("build_seconds", "search_seconds");

  record Row(PivotSelector selector, Trial trial) {}

  @ParentCommand CompareCommand compare;

  @Parameters(index = "0", paramLabel = "DATA", description = "The objects to index.")
  Path dataFile;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "QUERIES",
      description = "Default: " + USUAL_QUERIES + " objects of DATA, evenly spread.")
  @Nullable Path queryFile;

  @Mixin FindOptions find = new FindOptions();
  @Mixin QueryOptions query = new QueryOptions();
  @Mixin Job job = new Job();
  @Mixin ReportOption report = new ReportOption();
  @Mixin PlanOptions plan = new PlanOptions();

  @Override
  public Integer call() throws IOException {
    WrongCall.check(query.limit >= 1, "--query-limit must be at least 1");
    if (hasOwnQueries()) {
      query.check(dataFile, queryFile, job);
    }
    WrongCall.check(!query.match.hasKeys(), "compare pivots takes no --same or --different");
    if (find.k == null && !find.isLimited()) {
      find.k = USUAL_K;
    }
    Search search = find.search();
    job.output.also(Kind.REPORT, report.file);
    return job.run(compare.main.streams, () -> compare(search), dataFile, queryFile);
  }

  private void compare(Search search) throws IOException {
    Dataset<?> data = query.readData(dataFile, job);
    Sides<?> sides =
        hasOwnQueries() ? Sides.of(query.readQueries(queryFile, data, job), data) : Sides.of(data);
    List<Row> rows = compareOn(sides, search);
    if (job.out.wants(Kind.REPORT)) {
      job.out.commit(PivotReport.of(ReportOption.nameOf(data), rows));
    }
    write(rows, job.out.table(COLUMNS));
  }

  private boolean hasOwnQueries() {
    return queryFile != null || !query.typed.isEmpty();
  }

  private <T> List<Row> compareOn(Sides<T> sides, Search search) throws IOException {
    Dataset<T> data = sides.data();
    Dataset<T> queries = sides.queries();
    List<T> asked = hasOwnQueries() ? queries.objects() : spread(data.objects());
    job.stats.put("objects", data.objects().size());
    job.stats.put("queries", asked.size());
    Metric<T> distance = job.metric.metricFor(data);
    PlanOptions.checkRecords(data, distance, job.execution); // So any later bad object is a query.
    PivotComparison<T> comparison =
        WrongCall.ifRefused(() ->
            find.count
                ? PivotComparison.counting(data.objects(), asked, search)
                : PivotComparison.searching(data.objects(), asked, search));
    List<Row> rows = new ArrayList<>();
    try {
      List<PivotSelector> selectors = WrongCall.ifRefused(plan::selectorsToCompare);
      for (Plan each : plan.plansToCompare()) {
        for (PivotSelector selector : selectors) {
          job.progress.round(rows.size() + 1, plan.plansToCompare().size() * selectors.size());
          IndexBuilder<T> builder = job.builder(distance);
          Trial trial =
              WrongCall.ifRefused(() -> comparison.run(plan.applyTo(builder).plan(each), selector));
          rows.add(new Row(selector, trial));
        }
      }
    } catch (InvalidObjectException e) {
      throw queries.locate(e);
    }
    return rows;
  }

  private <T> List<T> spread(List<T> objects) {
    long count =
        Math.min(objects.size(), query.limit == Long.MAX_VALUE ? USUAL_QUERIES : query.limit);
    return LongStream.range(0, count)
        .mapToObj(i -> objects.get((int) (i * objects.size() / count)))
        .toList();
  }

  static void write(List<Row> rows, TableWriter table) throws IOException {
    try (table) {
      for (Row row : rows) {
        Trial trial = row.trial;
        table
            .text(trial.statistics().plan().toString())
            .text(row.selector.toString())
            .number(Math.rint(10 * trial.callsPerQuery()) / 10)
            .integer(trial.statistics().buildDistanceCalls())
            .integer(trial.statistics().bytes())
            .integer(trial.hits())
            .number(trial.buildTime().toMillis() / 1e3)
            .number(trial.searchTime().toMillis() / 1e3)
            .endRow();
      }
    }
  }
}
