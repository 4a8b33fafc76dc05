package io.sextant.bench.peer;

import io.sextant.Hit;
import io.sextant.Index;
import io.sextant.Plan;
import io.sextant.Search;
import io.sextant.Statistics;
import io.sextant.bench.harness.Goal;
import io.sextant.bench.harness.Match;
import io.sextant.bench.harness.Searcher;
import io.sextant.bench.harness.Task;
import io.sextant.bench.harness.Timed;
import io.sextant.bench.harness.Tool;
import io.sextant.bench.harness.Tool.Accuracy;
import io.sextant.run.Execution;
import java.util.List;
import java.util.Locale;

/** Sextant through its public API, with default settings but for the plan and the threads. */
public record Sextant(Plan plan, int threads) {
  private interface Calls<T> {
    List<List<Hit<T>>> answer(Index<T> index, List<T> queries, Search search);
  }

  public static Search searchFor(Goal goal) {
    return switch (goal) {
      case Goal.Within(double radius) -> Search.within(radius);
      case Goal.Nearest(int k) -> Search.nearest(k);
    };
  }

  public static Match toMatch(Hit<?> hit) {
    return new Match(Math.toIntExact(hit.id()), hit.distance());
  }

  public Sextant withThreads(int count) {
    return new Sextant(plan, count);
  }

  /** Passes all the queries in one call. */
  public <T> Tool<T> batch() {
    return tool(task -> new Built<>(task, this, Index::searchAll));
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
            return new Searcher.Pass(built.build().seconds(), built.search(queries).answers());
          }
        });
  }

  private <T> Tool<T> tool(Tool.Builder<T> builder) {
    String name = threads == 1 ? "Sextant" : "Sextant, " + threads + " threads";
    return new Tool<>(name, Accuracy.EXACT, builder);
  }

  private static final class Built<T> implements Searcher {
    private final Task<T> task;
    private final Calls<T> calls;
    private final Timed<Index<T>> index;

    Built(Task<T> task, Sextant settings, Calls<T> calls) {
      this.task = task;
      this.calls = calls;
      Execution execution = Execution.defaults().withThreads(settings.threads());
      var builder = Index.builder(task.metric()).plan(settings.plan()).using(execution);
      // An index told nothing adds the same key table during the warm-up, where it goes untimed.
      builder.expectedSearch(searchFor(task.goal()));
      index = Timed.run(() -> builder.build(task.items()));
    }

    @Override
    public Pass search(int queries) {
      Search search = searchFor(task.goal());
      return Pass.timed(
          () -> calls.answer(index.value(), task.queries().subList(0, queries), search),
          Sextant::toMatch);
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
