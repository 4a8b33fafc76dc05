package io.sextant.bench.experiment;

import io.sextant.Hit;
import io.sextant.Index;
import io.sextant.IndexBuilder;
import io.sextant.Search;
import io.sextant.bench.data.DataFolder;
import io.sextant.bench.data.Synthetic;
import io.sextant.bench.data.Tasks;
import io.sextant.bench.harness.Experiment;
import io.sextant.bench.harness.MarkdownTable;
import io.sextant.bench.harness.SearchLimit;
import io.sextant.bench.harness.Task;
import io.sextant.bench.harness.Timed;
import io.sextant.run.Execution;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The 5 nearest among a share of an index, against an index of only that share, on one thread. */
@Command(name = "among", description = "Times searches among sets of allowed ids.")
public final class AllowedShares extends Experiment {
  private static final Search NEAREST = Search.nearest(5);

  @Parameters(
      paramLabel = "DATA",
      description = "Of cities, words, glove and minilm. Default: all.")
  List<String> wanted = new ArrayList<>();

  @Override
  public Integer call() throws Exception {
    if (bench.forked == null) {
      return bench.forkEach(
          """
          | Data | Allowed | Index of only those | Batch | One by one | With its build | First batch |
          | --- | --- | ---: | ---: | ---: | ---: | ---: |
          """,
          bench.select(List.of("cities", "words", "glove", "minilm"), wanted));
    }
    measure(bench.forked, task(bench.forked));
    return 0;
  }

  private Task<?> task(String name) throws IOException {
    Tasks tasks = new Tasks(new DataFolder(bench.data));
    SearchLimit five = new SearchLimit.Nearest(5);
    return switch (name) {
      case "cities" -> tasks.cities();
      case "words" -> tasks.words(1000, five);
      case "glove" -> tasks.glove(five);
      default -> tasks.miniLm(five);
    };
  }

  private <T> void measure(String name, Task<T> task) {
    IndexBuilder<T> builder =
        Index.builder(task.metric()).using(Execution.defaults().withThreads(1));
    List<T> items = task.items();
    List<Integer> all = IntStream.range(0, items.size()).boxed().toList();
    // A region is the objects nearest to one of them.
    T centre = items.get(items.size() / 2);
    double[] away =
        items.stream().mapToDouble(item -> task.metric().distance(centre, item)).toArray();
    List<Integer> outwards =
        all.stream().sorted(Comparator.comparingDouble(id -> away[id])).toList();
    try (Index<T> whole = builder.build(items)) {
      for (boolean region : List.of(false, true)) {
        List<Integer> order = region ? outwards : Synthetic.shuffled(all, 2);
        for (double share : new double[] {0.001, 0.1, 0.9}) {
          long[] ids =
              order.stream()
                  .limit((long) (share * all.size()))
                  .mapToLong(id -> id)
                  .sorted()
                  .toArray();
          System.out.printf(
              Locale.ROOT,
              "| %s | %.1f%%, %s | %s |%n",
              name,
              100 * share,
              region ? "one region" : "at random",
              compare(task, builder, whole, ids));
        }
      }
    }
  }

  private <T> String compare(Task<T> task, IndexBuilder<T> builder, Index<T> whole, long[] ids) {
    List<T> queries = task.queries();
    List<T> some = Arrays.stream(ids).mapToObj(id -> task.items().get((int) id)).toList();
    Search among = NEAREST.among(ids);
    try (Index<T> own = builder.build(some)) {
      List<Long> expected =
          idsOf(own.searchAll(queries, NEAREST)).stream().map(id -> ids[id.intValue()]).toList();
      if (!idsOf(whole.searchAll(queries, among)).equals(expected)) {
        throw new IllegalStateException("the answers differ");
      }
      double[] best =
          quickest(
              List.of(
                  () -> own.searchAll(queries, NEAREST),
                  () -> whole.searchAll(queries, among),
                  () -> queries.stream().map(query -> own.search(query, NEAREST)).toList(),
                  () -> queries.stream().map(query -> whole.search(query, among)).toList(),
                  () -> builder.build(some).searchAll(queries, NEAREST),
                  () -> whole.searchAll(queries, NEAREST.among(ids))));
      return String.format(
          Locale.ROOT,
          "%s | %.1fx | %.1fx | %s | %.1fx",
          MarkdownTable.time(best[0]),
          best[1] / best[0],
          best[3] / best[2],
          MarkdownTable.time(best[4]),
          best[5] / best[4]);
    }
  }

  /** Runs the ways in turn, and returns the least time of each. */
  private double[] quickest(List<Supplier<?>> ways) {
    double[] best = new double[ways.size()];
    Arrays.fill(best, Double.POSITIVE_INFINITY);
    for (int round = 0; round < bench.rounds; round++) {
      for (int way = 0; way < best.length; way++) {
        best[way] = Math.min(best[way], Timed.run(ways.get(way)).seconds());
      }
    }
    return best;
  }

  private static <T> List<Long> idsOf(List<List<Hit<T>>> hits) {
    return hits.stream().flatMap(List::stream).map(Hit::id).toList();
  }
}
