package io.sextant.cli;

import io.sextant.Index;
import io.sextant.IndexBuilder;
import io.sextant.Search;
import io.sextant.io.Dataset;
import io.sextant.io.Header;
import io.sextant.io.SavedIndex;
import io.sextant.io.TableWriter;
import io.sextant.join.JoinStatistics;
import io.sextant.join.PairConsumer;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "search",
    description = "Find the neighbours of each query.",
    customSynopsis = "sextant search DATA (QUERIES | --query TEXT...) (-k N | -r R) [OPTIONS]",
    sortOptions = false,
    footer = {
      "%nExamples:",
      "  sextant search words.txt --query recieve -k 5",
      "  sextant search firms.csv new.csv --column name --id id --radius 2 -o hits.csv",
      "  sextant search base.npy queries.npy -k 10"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the parent and the required parameter.
final class SearchCommand implements Callable<Integer> {
  @ParentCommand Main main;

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

  @Mixin FindOptions find = new FindOptions();
  @Mixin QueryOptions query = new QueryOptions();
  @Mixin Job job = new Job();
  @Mixin PlanOptions plan = new PlanOptions();

  @Override
  public Integer call() throws IOException {
    job.saved.follow(dataFile, queryFile, query.match);
    query.check(dataFile, queryFile, job);
    Search search = find.search();
    GroundTruth.allow(job, find, dataFile, queryFile);
    return job.run(
        main.streams,
        () -> search(query.read(dataFile, queryFile, job, plan), search),
        dataFile,
        queryFile);
  }

  private <T> void search(Sides<T> sides, Search search) throws IOException {
    job.stats.lap("read_seconds");
    Metric<T> measure = job.metric.metricFor(sides.data());
    Pairs table = PairTable.ofSearch(job, sides, find, measure);
    if (query.match.hasKeys()) {
      searchByKeys(sides, job.builder(measure), search, table);
    } else {
      searchIndex(sides, job.builder(measure), search, table);
    }
  }

  /** Keys cut the data into groups, which is a join's work. */
  private <T> void searchByKeys(Sides<T> sides, IndexBuilder<T> builder, Search search, Pairs table)
      throws IOException {
    long[] counts = new long[sides.queries().objects().size()];
    PairConsumer taker = find.count ? (queryId, _, _) -> counts[(int) queryId]++ : table;
    JoinStatistics run =
        sides.join(plan.applyTo(builder), search, query.match, join -> join.forEachIds(taker));
    if (find.count) {
      writeCounts(sides.queries(), counts);
    } else {
      table.finish();
    }
    job.stats.putJoin(sides, run);
  }

  private <T> void searchIndex(Sides<T> sides, IndexBuilder<T> builder, Search search, Pairs table)
      throws IOException {
    List<T> queries = sides.queries().objects();
    builder.expectedQueries(queries.size()).expectedSearch(search);
    SavedIndex<T> saved = sides.saved();
    try (Index<T> index = saved == null ? plan.build(builder, sides.data()) : saved.index()) {
      job.stats.lap("build_seconds");
      long hits;
      if (find.count) {
        long[] counts = index.countAll(queries, search);
        writeCounts(sides.queries(), counts);
        hits = Arrays.stream(counts).sum();
      } else {
        index.searchEach(
            queries,
            search,
            (found, position) ->
                found.forEach(hit -> table.accept(position, hit.id(), hit.distance())));
        hits = table.finish();
      }
      job.stats.put("queries", queries.size());
      job.stats.put("hits", hits);
      job.stats.putIndex(index.statistics());
    } catch (InvalidObjectException e) {
      throw sides.queries().locate(e);
    }
  }

  /** Writes a row for every record, so a query with an empty cell shows a count of 0. */
  private void writeCounts(Dataset<?> queries, long[] counts) throws IOException {
    job.stats.lap("search_seconds");
    try (TableWriter table = job.out.table(new Header().text("query_id").integer("count"))) {
      int position = 0;
      for (int record = 0; record < queries.records(); record++) {
        boolean searched = position < counts.length && queries.recordOf(position) == record;
        table.text(queries.id(record)).integer(searched ? counts[position++] : 0).endRow();
      }
    }
    job.stats.lap("write_seconds");
  }
}
