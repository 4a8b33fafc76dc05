package io.sextant.bench.experiment;

import io.sextant.Hit;
import io.sextant.Index;
import io.sextant.IndexBuilder;
import io.sextant.Plan;
import io.sextant.Search;
import io.sextant.bench.calls.Functions;
import io.sextant.bench.data.DataFolder;
import io.sextant.bench.data.Synthetic;
import io.sextant.bench.data.Tasks;
import io.sextant.bench.harness.BenchCommand;
import io.sextant.bench.harness.Experiment;
import io.sextant.bench.harness.MarkdownTable;
import io.sextant.bench.harness.SearchLimit;
import io.sextant.bench.harness.Task;
import io.sextant.bench.harness.Timed;
import io.sextant.metric.Metric;
import io.sextant.metric.VectorType;
import io.sextant.run.Execution;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What saving, mapping and growing cost a query. */
@Command(name = "saved", description = "Times queries on large, mapped and grown saved indexes.")
public final class SavedIndexSpeed extends Experiment {
  private static final int LARGE = 10_000_000;
  private static final int SMALL = 1000;
  private static final int ADDS = 900;
  private static final SearchLimit TEN_NEAREST = new SearchLimit.Nearest(10);

  @Parameters(paramLabel = "CASE", description = "Names, or the starts of names. With none, all.")
  List<String> wanted = new ArrayList<>();

  @Option(
      names = "--indexes",
      paramLabel = "DIR",
      description = "Where the indexes are kept from run to run. Empty it after a change to them.")
  Path indexes = Path.of("sextant-bench/target/indexes");

  private interface Case {
    void run() throws Exception;
  }

  @Override
  public Integer call() throws Exception {
    Tasks tasks = new Tasks(new DataFolder(bench.data));
    Search two = Search.within(2);
    Search ten = Search.nearest(10);
    Callable<Task<String>> words = tasks::wordCommand;
    Callable<Task<float[]>> fashion = () -> tasks.fashion(VectorType.FLOATS, TEN_NEAREST);
    Map<String, Case> cases = new LinkedHashMap<>();
    cases.put(
        "command-hashes",
        () -> command("hex", SavedIndexSpeed::hash, List.of("-r", "4"), List.of("-r", "4")));
    cases.put(
        "command-points",
        () -> command("txt", SavedIndexSpeed::point, List.of(), List.of("-k", "10")));
    cases.put("mapped-words", () -> mapped(words.call(), two));
    cases.put("mapped-fashion", () -> mapped(fashion.call(), ten));
    cases.put("mapped-cities", () -> mapped(tasks.cities(), ten));
    cases.put("grown-words", () -> grown(words.call(), two));
    cases.put("grown-fashion", () -> grown(fashion.call(), ten));
    cases.put("grown-calls", () -> grownByCalls(words.call(), Search.within(1)));
    if (bench.forked == null) {
      return bench.forkEach(
          """
          | Case | Measured | Beside | Ratio | Limit |
          | --- | ---: | ---: | ---: | ---: |
          """,
          bench.select(cases.keySet(), wanted));
    }
    Files.createDirectories(indexes);
    Objects.requireNonNull(cases.get(bench.forked)).run();
    return 0;
  }

  private static String hash(SplittableRandom random) {
    return HexFormat.of().toHexDigits(random.nextLong());
  }

  private static String point(SplittableRandom random) {
    return random.nextInt(1_000_000)
        + " "
        + random.nextInt(1_000_000)
        + " "
        + random.nextInt(1_000_000);
  }

  /** Times a whole one-query command on a large index and on a small one. */
  private void command(
      String extension,
      Function<SplittableRandom, String> row,
      List<String> build,
      List<String> find)
      throws IOException {
    List<DoubleSupplier> runs = new ArrayList<>();
    for (int rows : List.of(LARGE, SMALL)) {
      Path index = indexes.resolve(bench.forked + "-" + rows);
      if (!Index.isSaved(index)) {
        Path file = indexes.resolve("rows." + extension);
        SplittableRandom random = new SplittableRandom(1);
        try (BufferedWriter lines = Files.newBufferedWriter(file)) {
          for (int i = 0; i < rows; i++) {
            lines.write(row.apply(random) + "\n");
          }
        }
        sextant(List.of("index", "build", file.toString(), "-o", index.toString()), build);
        Files.delete(file);
      }
      String query = row.apply(new SplittableRandom(1));
      runs.add(() -> sextant(List.of("search", index.toString(), "--query", query), find));
    }
    race(runs.getFirst(), runs.getLast(), 2);
  }

  /** Runs the launcher, and returns the seconds that it took. */
  private static double sextant(List<String> start, List<String> rest) {
    String launcher = BenchCommand.inCheckout("sextant").toString();
    List<String> command = Stream.of(List.of(launcher), start, rest).flatMap(List::stream).toList();
    try {
      long started = System.nanoTime();
      Process process = new ProcessBuilder(command).redirectOutput(Redirect.DISCARD).start();
      String errors = process.errorReader().readAllAsString();
      if (process.onExit().join().exitValue() != 0) {
        throw new IOException(String.join(" ", command) + " failed: " + errors);
      }
      return Timed.secondsSince(started);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private <T> void mapped(Task<T> task, Search search) throws IOException {
    Path folder = indexes.resolve(bench.forked);
    try (Index<T> inMemory = builder(task.metric(), search).build(task.items())) {
      if (!Index.isSaved(folder)) {
        inMemory.save(folder);
      }
      try (Index<T> mapped = builder(task.metric(), search).open(folder)) {
        race(mapped, inMemory, task.queries(), search, 1.1);
      }
    }
  }

  private <T> void grown(Task<T> task, Search search) {
    List<T> items = Synthetic.shuffled(task.items(), 1);
    IndexBuilder<T> builder = builder(task.metric(), search);
    try (Index<T> grown = grow(builder, items);
        Index<T> fresh = builder.build(items)) {
      race(grown, fresh, task.queries(), search, 2);
    }
  }

  private void grownByCalls(Task<String> task, Search search) {
    List<String> items = Synthetic.shuffled(task.items(), 1).subList(0, 20_000);
    List<String> queries = Synthetic.misspelt(items, 200);
    IndexBuilder<String> builder = builder(Functions::levenshtein, search).plan(Plan.PIVOTS);
    try (Index<String> grown = grow(builder, items);
        Index<String> fresh = builder.build(items)) {
      checkAgreement(grown, fresh, queries, search);
      double measured = (double) grown.statistics().searchDistanceCalls() / queries.size();
      double beside = (double) fresh.statistics().searchDistanceCalls() / queries.size();
      print(
          MarkdownTable.figure(measured, " calls"),
          MarkdownTable.figure(beside, " calls"),
          measured / beside,
          2);
    }
  }

  private static <T> IndexBuilder<T> builder(Metric<T> metric, Search search) {
    return Index.builder(metric).expectedSearch(search).using(Execution.defaults().withThreads(1));
  }

  /** Indexes a tenth of the items, and adds the rest in small parts. */
  private static <T> Index<T> grow(IndexBuilder<T> builder, List<T> items) {
    int tenth = items.size() / 10;
    int step = Math.ceilDiv(items.size() - tenth, ADDS);
    Index<T> index = builder.build(items.subList(0, tenth));
    for (int from = tenth; from < items.size(); from += step) {
      index.addAll(items.subList(from, Math.min(items.size(), from + step)));
    }
    return index;
  }

  private static <T> void checkAgreement(
      Index<T> one, Index<T> other, List<T> queries, Search search) {
    Function<Index<T>, List<Long>> ids =
        index ->
            index.searchAll(queries, search).stream().flatMap(List::stream).map(Hit::id).toList();
    if (!ids.apply(one).equals(ids.apply(other))) {
      throw new IllegalStateException("the two indexes answer differently");
    }
  }

  private <T> void race(
      Index<T> one, Index<T> other, List<T> queries, Search search, double limit) {
    checkAgreement(one, other, queries, search);
    Function<Index<T>, DoubleSupplier> perQuery =
        index -> () -> Timed.run(() -> index.searchAll(queries, search)).seconds() / queries.size();
    race(perQuery.apply(one), perQuery.apply(other), limit);
  }

  /** Runs the two in turn, to warm up and then for their medians. */
  private void race(DoubleSupplier one, DoubleSupplier other, double limit) {
    double[] measured = new double[bench.rounds];
    double[] beside = new double[bench.rounds];
    long started = System.nanoTime();
    for (int round = 0; round < bench.rounds; ) {
      boolean warm = Timed.secondsSince(started) >= bench.warmSeconds;
      measured[round] = one.getAsDouble();
      beside[round] = other.getAsDouble();
      round += warm ? 1 : 0;
    }
    Arrays.sort(measured);
    Arrays.sort(beside);
    int middle = bench.rounds / 2;
    print(
        MarkdownTable.time(measured[middle]),
        MarkdownTable.time(beside[middle]),
        measured[middle] / beside[middle],
        limit);
  }

  private void print(String measured, String beside, double ratio, double limit) {
    System.out.printf(
        Locale.ROOT,
        "| `%s` | %s | %s | %.2fx | %.1fx %s |%n",
        bench.forked,
        measured,
        beside,
        ratio,
        limit,
        ratio <= limit ? "met" : "missed");
  }
}
