package io.sextant.bench.experiment;

import io.sextant.Index;
import io.sextant.Plan;
import io.sextant.Search;
import io.sextant.bench.data.DataFolder;
import io.sextant.bench.data.DataShapes;
import io.sextant.bench.harness.Experiment;
import io.sextant.bench.harness.MarkdownTable;
import io.sextant.bench.harness.Task;
import io.sextant.bench.harness.Timed;
import io.sextant.bench.peer.SextantTools;
import io.sextant.run.Execution;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The planner's choice beside every forced plan, with the build counted. */
@Command(name = "planning", description = "Times the plan that auto picks beside the best plan.")
public final class Planning extends Experiment {
  private static final int ROWS = 50_000;
  private static final double MUST = 1.3;

  /** A plan is given up once it has taken this many times as long as the best so far. */
  private static final double PATIENCE = 2;

  private static final double WARM_SECONDS = 0.4;
  private static final int ROUNDS_TO_SETTLE = 2;

  /** Timings this long hardly depend on the compiler, and need fewer rounds. */
  private static final double LONG_SECONDS = 0.25;

  @Parameters(paramLabel = "DATA", description = "Names, or the starts of names. With none, all.")
  List<String> wanted = new ArrayList<>();

  /** One build and batch: its time, the plan that searched, and the hits. */
  private record Run(double seconds, Plan plan, long hits) {}

  @Override
  public Integer call() throws Exception {
    var situations = new DataShapes(new DataFolder(bench.data), ROWS).all();
    if (bench.forked == null) {
      return bench.forkEach(
          """
          | Data | Search | Queries | Auto picks | Time | Best plan | Time | Ratio | Must |
          | --- | --- | ---: | --- | ---: | --- | ---: | ---: | --- |
          """,
          bench.select(situations.keySet(), wanted));
    }
    tryOn(Objects.requireNonNull(situations.get(bench.forked)).call());
    return 0;
  }

  private <T> void tryOn(Task<T> task) {
    Search narrow = SextantTools.searchFor(task.goal());
    double median =
        Index.of(task.items(), task.metric())
            .nearest(task.queries().getFirst(), ROWS / 2)
            .getLast()
            .distance();
    compare(task, "small radius", narrow, DataShapes.QUERIES);
    compare(task, "small radius", narrow, 100);
    compare(task, "k = 10", Search.nearest(10), 100);
    compare(task, "k = 10", Search.nearest(10), 3);
    compare(task, "half the data", Search.within(median), 10);
  }

  private <T> void compare(Task<T> task, String name, Search search, int queries) {
    Map<Plan, Run> quickest = new EnumMap<>(Plan.class);
    double best = Double.POSITIVE_INFINITY;
    Set<Plan> contenders = EnumSet.allOf(Plan.class);
    for (int round = 0; round < ROUNDS_TO_SETTLE + bench.rounds; round++) {
      for (Plan plan : List.copyOf(contenders)) {
        // The first round has time to compile each plan's code.
        double limit = Math.max(PATIENCE * best, round == 0 && queries > 100 ? WARM_SECONDS : 0);
        try {
          Run run = run(task, search, queries, plan, plan == Plan.AUTO ? Double.MAX_VALUE : limit);
          quickest.merge(plan, run, (a, b) -> a.seconds < b.seconds ? a : b);
          best = Math.min(best, run.seconds);
        } catch (IllegalArgumentException | CancellationException out) {
          // The metric cannot take this plan, or the plan is far from the best.
          if (round >= ROUNDS_TO_SETTLE - 1 && !quickest.containsKey(plan)) {
            contenders.remove(plan);
          }
        }
      }
      if (round >= ROUNDS_TO_SETTLE && best > LONG_SECONDS) {
        break;
      }
    }
    if (quickest.values().stream().mapToLong(Run::hits).distinct().count() > 1) {
      throw new IllegalStateException("the plans disagree: " + quickest);
    }
    Run auto = quickest.getOrDefault(Plan.AUTO, new Run(Double.NaN, Plan.AUTO, 0));
    quickest.remove(Plan.AUTO);
    Run forced =
        quickest.values().stream().reduce((a, b) -> a.seconds < b.seconds ? a : b).orElse(auto);
    double ratio = auto.seconds / forced.seconds;
    System.out.print(
        MarkdownTable.line(
            List.of(
                String.valueOf(bench.forked),
                name,
                Integer.toString(queries),
                auto.plan.toString(),
                MarkdownTable.time(auto.seconds),
                forced.plan.toString(),
                MarkdownTable.time(forced.seconds),
                MarkdownTable.figure(ratio, "x"),
                ratio <= MUST ? "met" : "missed")));
  }

  private static <T> Run run(Task<T> task, Search search, int queries, Plan plan, double limit) {
    long start = System.nanoTime();
    Execution execution =
        Execution.defaults().withThreads(1).cancelWhen(new Deadline(start, limit)::passed);
    var builder = Index.builder(task.metric()).plan(plan).using(execution);
    try (Index<T> index =
        builder.expectedQueries(queries).expectedSearch(search).build(task.items())) {
      long[] hits = {0};
      index.searchEach(
          task.queries().subList(0, queries), search, (found, _) -> hits[0] += found.size());
      return new Run(Timed.secondsSince(start), index.statistics().plan(), hits[0]);
    }
  }

  /** Looks at the clock only now and then, since searches ask very often. */
  private static final class Deadline {
    private final long start;
    private final double seconds;
    private int asked;

    Deadline(long start, double seconds) {
      this.start = start;
      this.seconds = seconds;
    }

    boolean passed() {
      return ++asked % 16 == 0 && Timed.secondsSince(start) > seconds;
    }
  }
}
