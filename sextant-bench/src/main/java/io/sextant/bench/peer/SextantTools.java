package io.sextant.bench.peer;

import io.sextant.Hit;
import io.sextant.Index;
import io.sextant.IndexBuilder;
import io.sextant.Plan;
import io.sextant.Search;
import io.sextant.Statistics;
import io.sextant.bench.harness.SearchLimit;
import io.sextant.bench.harness.Task;
import io.sextant.bench.harness.Timed;
import io.sextant.bench.harness.Tool;
import io.sextant.bench.harness.Tool.Accuracy;
import io.sextant.bench.harness.ToolHit;
import io.sextant.bench.harness.ToolSession;
import io.sextant.bench.harness.Workload;
import io.sextant.bench.harness.Workload.Target;
import io.sextant.join.Join;
import io.sextant.join.JoinStatistics;
import io.sextant.join.Joins;
import io.sextant.join.PairConsumer;
import io.sextant.run.Execution;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.PrimitiveIterator;
import java.util.concurrent.Callable;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Sextant through its public API, with default settings but for the plan and the threads. */
public record SextantTools(Plan plan, int threads) {
  private interface Calls<T> {
    List<List<Hit<T>>> answer(Index<T> index, List<T> queries, Search search);
  }

  public static Search searchFor(SearchLimit goal) {
    return switch (goal) {
      case SearchLimit.Within(double radius) -> Search.within(radius);
      case SearchLimit.Nearest(int k) -> Search.nearest(k);
    };
  }

  public static ToolHit toMatch(Hit<?> hit) {
    return new ToolHit(Math.toIntExact(hit.id()), hit.distance());
  }

  public SextantTools withThreads(int count) {
    return new SextantTools(plan, count);
  }

  /** Passes all the queries in one call. */
  public <T> Tool<T> batch() {
    return tool(task -> new Built<>(task, this, Index::searchAll));
  }

  /** Returns the workload that sets a {@link #batch} against one peer. */
  public <T> Workload<T> against(String name, Callable<Task<T>> task, Target target, Tool<T> peer) {
    return new Workload<>(name, task, Workload.Unit.QUERY, target, batch(), List.of(peer));
  }

  /** Makes a call for each query. */
  public <T> Tool<T> oneAtATime() {
    Calls<T> calls =
        (index, queries, search) -> queries.stream().map(q -> index.search(q, search)).toList();
    return tool(task -> new Built<>(task, this, calls));
  }

  /** Times a build on each pass. The queries only check it. */
  public <T> Tool<T> building() {
    return tool(task ->
        queries -> {
          try (Built<T> built = new Built<>(task, this, Index::searchAll)) {
            return new ToolSession.Pass(built.build().seconds(), built.search(queries).answers());
          }
        });
  }

  /** Times a self-join of the items on each pass, with its build. */
  public <T> Tool<T> joining() {
    return tool(
        task -> new Joining<>(Joins.self(task.items(), builder(task), searchFor(task.goal()))));
  }

  private <T> IndexBuilder<T> builder(Task<T> task) {
    return Index.builder(task.metric()).plan(plan).using(Execution.defaults().withThreads(threads));
  }

  private static final class Joining<T> implements ToolSession {
    private final Join<T> join;
    private String note = "";

    Joining(Join<T> join) {
      this.join = join;
    }

    @Override
    public Pass search(int objects) {
      // Like the peers, the join is timed until its pairs lie in arrays.
      LongStream.Builder ids = LongStream.builder();
      DoubleStream.Builder distances = DoubleStream.builder();
      PairConsumer keeper =
          (left, right, distance) -> {
            ids.add(left << Integer.SIZE | right);
            distances.add(distance);
          };
      Timed<JoinStatistics> run = Timed.run(() -> join.forEachIds(keeper));
      List<List<ToolHit>> answers =
          Stream.<List<ToolHit>>generate(ArrayList::new).limit(objects).toList();
      PrimitiveIterator.OfDouble distance = distances.build().iterator();
      for (long both : ids.build().toArray()) {
        answers
            .get((int) (both >>> Integer.SIZE))
            .add(new ToolHit((int) both, distance.nextDouble()));
      }
      JoinStatistics work = run.value();
      note =
          String.format(
              Locale.ROOT,
              "%s, %,d pairs, %,d calls, built in %d ms",
              work.plan(),
              work.pairs(),
              work.searchDistanceCalls(),
              work.buildTime().toMillis());
      return new Pass(run.seconds(), answers);
    }

    @Override
    public String note() {
      return note;
    }
  }

  private <T> Tool<T> tool(Tool.Builder<T> builder) {
    String name = threads == 1 ? "Sextant" : "Sextant, " + threads + " threads";
    return new Tool<>(name, Accuracy.EXACT, builder);
  }

  private static final class Built<T> implements ToolSession {
    private final Task<T> task;
    private final Calls<T> calls;
    private final Timed<Index<T>> index;

    Built(Task<T> task, SextantTools settings, Calls<T> calls) {
      this.task = task;
      this.calls = calls;
      IndexBuilder<T> builder = settings.builder(task);
      // Without this hint the index would build the same key table during the untimed warm-up.
      builder.expectedSearch(searchFor(task.goal()));
      index = Timed.run(() -> builder.build(task.items()));
    }

    @Override
    public Pass search(int queries) {
      Search search = searchFor(task.goal());
      return Pass.timed(
          () -> calls.answer(index.value(), task.queries().subList(0, queries), search),
          SextantTools::toMatch);
    }

    @Override
    public Build build() {
      return new Build(index.seconds(), (double) index.value().statistics().bytes());
    }

    @Override
    public String note() {
      Statistics work = index.value().statistics();
      long perQuery = work.searchDistanceCalls() / Math.max(1, work.queries());
      return String.format(Locale.ROOT, "%s, %,d calls a query", work.plan(), perQuery);
    }

    @Override
    public void close() {
      index.value().close();
    }
  }
}
