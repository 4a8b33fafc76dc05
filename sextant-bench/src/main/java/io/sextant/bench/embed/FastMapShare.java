package io.sextant.bench.embed;

import io.sextant.bench.data.DataFolder;
import io.sextant.bench.data.Tasks;
import io.sextant.bench.harness.Experiment;
import io.sextant.bench.harness.Timed;
import io.sextant.embed.FastMap;
import io.sextant.embed.Fit;
import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.VectorType;
import io.sextant.run.Execution;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** How much of a FastMap fit is the metric: the fit's time against that of its calls alone. */
@Command(
    name = "fastmap",
    description = "Times FastMap to 16 dimensions, and the same number of distance calls alone.",
    showDefaultValues = true)
public final class FastMapShare extends Experiment {
  private static final String HEADER =
      """
      | Data | Calls | Fit | Packing alone | Calls alone | Share of the calls | With packing |
      | --- | ---: | ---: | ---: | ---: | ---: | ---: |
      """;
  private static final int DIMENSIONS = 16;
  private static final int WARM_ROUNDS = 3;
  private static final int ROUNDS = 11;

  @Option(names = "--threads", paramLabel = "N", description = "For the fit and the calls alike.")
  int threads = Runtime.getRuntime().availableProcessors();

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (bench.forked == null) {
      return bench.forkEach(HEADER, List.of("words", "fashion"));
    }
    DataFolder data = new DataFolder(bench.data);
    if (bench.forked.equals("words")) {
      time(data.words(), Metrics.levenshtein());
    } else {
      VectorType<byte[]> type = VectorType.UNSIGNED_BYTES;
      time(data.read(Tasks.FASHION, type), Metrics.euclidean(type));
    }
    return 0;
  }

  private <T> void time(List<T> items, Metric<T> metric) {
    Execution execution = Execution.defaults().withThreads(threads);
    Workers workers = new Workers(execution);
    Fit fit = Fit.to(DIMENSIONS).using(execution);
    List<Round> rounds =
        Stream.generate(() -> round(items, metric, fit, workers))
            .limit(WARM_ROUNDS + ROUNDS)
            .toList();
    System.out.printf(
        Locale.ROOT,
        "| `%s` | %,d | %.0f ms | %.0f ms | %.0f ms | %.0f%% | %.0f%% |%n",
        bench.forked,
        rounds.getFirst().calls(),
        1000 * median(rounds, Round::fit),
        1000 * median(rounds, Round::packing),
        1000 * median(rounds, Round::alone),
        100 * median(rounds, round -> round.alone() / round.fit()),
        100 * median(rounds, round -> (round.alone() + round.packing()) / round.fit()));
  }

  /** The seconds of a fit, of packing its objects for the metric, and of its calls alone. */
  private record Round(long calls, double fit, double packing, double alone) {}

  private static <T> Round round(List<T> items, Metric<T> metric, Fit fit, Workers workers) {
    Timed<FastMap<T>> map =
        Timed.run(() -> FastMap.fit(items, metric, fit, FastMap.Options.defaults()));
    // Each axis measures all objects against its two pivots and its start, which is any object.
    List<T> sources = new ArrayList<>(map.value().references());
    long calls = map.value().fitCalls();
    long starts = calls / items.size() - sources.size();
    for (long start = 0; start < starts; start++) {
      sources.add(items.get((int) (start * items.size() / starts)));
    }
    Timed<Store<T>> store = Timed.run(() -> BuiltIn.storeFor(metric, items, workers));
    long began = System.nanoTime();
    sources.forEach(source -> measureAll(source, store.value(), workers));
    return new Round(calls, map.seconds(), store.seconds(), Timed.secondsSince(began));
  }

  /** Measures in the metric's quickest way: packed rows, in batches, against a bound query. */
  private static <T> void measureAll(T source, Store<T> store, Workers workers) {
    workers.forEach(
        "",
        Math.ceilDiv(store.size(), Scorer.MAX_WIDTH),
        () -> {
          Scorer<T> scorer = store.newScorer();
          scorer.bind(source);
          int[] rows = new int[Scorer.MAX_WIDTH];
          double[] distances = new double[Scorer.MAX_WIDTH];
          return (from, to) -> {
            int end = Math.min(store.size(), to * Scorer.MAX_WIDTH);
            for (int row = from * Scorer.MAX_WIDTH; row < end; ) {
              int count = Math.min(scorer.width(), end - row);
              for (int i = 0; i < count; i++) {
                rows[i] = row++;
              }
              scorer.distances(rows, count, Double.POSITIVE_INFINITY, distances);
            }
          };
        });
  }

  private static double median(List<Round> rounds, ToDoubleFunction<Round> figure) {
    return rounds.stream().skip(WARM_ROUNDS).mapToDouble(figure).sorted().toArray()[ROUNDS / 2];
  }
}
