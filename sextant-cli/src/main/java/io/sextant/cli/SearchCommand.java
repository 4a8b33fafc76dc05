package io.sextant.cli;

import io.sextant.Hit;
import io.sextant.Index;
import io.sextant.IndexBuilder;
import io.sextant.Search;
import io.sextant.io.DataReader;
import io.sextant.io.Dataset;
import io.sextant.io.TableWriter;
import io.sextant.metric.DataType;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import io.sextant.run.Execution;
import java.io.IOException;
import java.io.UncheckedIOException;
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
      description = "The objects to search among; - is standard input.")
  Path dataFile;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "QUERIES",
      description = "The queries, read with the same options as DATA.")
  @Nullable Path queryFile;

  @Mixin FindOptions find = new FindOptions();
  @Mixin QueryOptions query = new QueryOptions();
  @Mixin MetricOptions metric = new MetricOptions();
  @Mixin InputOptions input = new InputOptions();
  @Mixin OutputOptions output = new OutputOptions();
  @Mixin PlanOptions plan = new PlanOptions();
  @Mixin RunOptions run = new RunOptions();

  private final Stats stats = new Stats();
  private long hits;

  @Override
  public Integer call() throws IOException {
    Streams streams = main.streams;
    query.check(dataFile, queryFile);
    Search search = find.search();
    DataReader reader = input.reader(metric);
    List<Path> inputs = metric.inputsWith(dataFile, queryFile);
    try (ProgressLine progress = run.progress(streams);
        Output out = output.open(inputs, streams, progress)) {
      Execution execution = run.execution(progress);
      stats.start();
      Dataset<?> data = reader.read(InputOptions.source(dataFile, streams));
      Dataset<?> queries = query.read(queryFile, reader, data, streams);
      run.noteEmpty(data, streams);
      run.noteEmpty(queries, streams);
      searchAs(data.commonType(queries), data, queries, search, execution, out);
      out.commit(stats);
    }
    return 0;
  }

  private <T> void searchAs(
      DataType<T> type,
      Dataset<?> anyData,
      Dataset<?> anyQueries,
      Search search,
      Execution execution,
      Output out)
      throws IOException {
    Dataset<T> data = anyData.as(type);
    Dataset<T> queries = anyQueries.as(type);
    stats.lap("read_seconds");
    Metric<T> measure = metric.metricFor(data);
    boolean hasSimilarity = find.checkSimilarity(measure);
    IndexBuilder<T> builder =
        Index.builder(measure)
            .expectedQueries(queries.objects().size())
            .expectedSearch(search)
            .seed(run.seed)
            .using(execution);
    try (Index<T> index = plan.build(builder, data)) {
      stats.lap("build_seconds");
      SearchTable<T> rows = new SearchTable<>(data, queries, hasSimilarity);
      // Not closed on a failure, so that an early one prints no header.
      TableWriter table = out.table(find.count ? rows.countColumns() : rows.hitColumns());
      stats.lap("write_seconds");
      if (find.count) {
        long[] counts = index.countAll(queries.objects(), search);
        stats.lap("search_seconds");
        hits = Arrays.stream(counts).sum();
        rows.writeCounts(table, counts);
      } else {
        index.searchEach(
            queries.objects(), search, (found, position) -> write(rows, table, position, found));
        stats.lap("search_seconds");
      }
      table.close();
      stats.lap("write_seconds");
      stats.put("queries", queries.objects().size());
      stats.put("hits", hits);
      stats.putIndex(index.statistics());
    } catch (InvalidObjectException e) {
      throw queries.locate(e);
    }
  }

  private <T> void write(SearchTable<T> rows, TableWriter table, int position, List<Hit<T>> found) {
    stats.lap("search_seconds");
    try {
      rows.writeHits(table, position, found);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    hits += found.size();
    stats.lap("write_seconds");
  }
}
