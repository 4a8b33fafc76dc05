package io.sextant.bench.calls;

import io.sextant.Index;
import io.sextant.Plan;
import io.sextant.Search;
import io.sextant.bench.harness.Heap;
import io.sextant.bench.harness.Task;
import io.sextant.bench.harness.Tool;
import io.sextant.bench.harness.Tool.Accuracy;
import io.sextant.bench.harness.ToolHit;
import io.sextant.bench.harness.ToolSession;
import io.sextant.bench.peer.SextantTools;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import java.util.List;
import java.util.function.Function;

/** One tool's index, built over a metric that counts its calls. It serves every set of queries. */
final class CountedIndex<T> {
  /**
   * A peer's pass that takes this long needs no warm-up, so it is run once and its result reused.
   */
  private static final double LONG_PASS_SECONDS = 2;

  final String name;
  final long buildCalls;
  final long bytes;

  private final Counter<T> counter;
  private final Function<T, List<ToolHit>> search;
  private double callsPerQuery;

  private CountedIndex(
      String name, Counter<T> counter, Function<T, List<ToolHit>> search, long bytes) {
    this.name = name;
    this.counter = counter;
    this.search = search;
    this.bytes = bytes;
    buildCalls = counter.calls;
  }

  static <T> CountedIndex<T> sextant(Task<T> task) {
    Counter<T> counter = new Counter<>(task.metric());
    Metric<T> declared = counter.declaring(task.metric().facts().toArray(Fact[]::new));
    Index<T> index = Index.builder(declared).plan(Plan.PIVOTS).build(task.items());
    Search search = SextantTools.searchFor(task.goal());
    return new CountedIndex<>(
        "Sextant",
        counter,
        query -> index.search(query, search).stream().map(SextantTools::toMatch).toList(),
        index.statistics().bytes());
  }

  static <T> CountedIndex<T> peer(
      String name, Task<T> task, Function<Metric<T>, Function<T, List<ToolHit>>> build) {
    Counter<T> counter = new Counter<>(task.metric());
    long before = Heap.liveBytes();
    Function<T, List<ToolHit>> search = build.apply(counter);
    return new CountedIndex<>(name, counter, search, Heap.liveBytes() - before);
  }

  /** Returns the index as a tool. A peer may miss hits: the table shows how many it found. */
  Tool<T> asPeer() {
    return new Tool<>(
        name, Accuracy.PARTIAL, task -> new Passes(task.queries(), LONG_PASS_SECONDS));
  }

  /** Returns the index as a tool that repeats every pass, since vector code is slow when cold. */
  Tool<T> asSextant() {
    return new Tool<>(
        name, Accuracy.EXACT, task -> new Passes(task.queries(), Double.POSITIVE_INFINITY));
  }

  private final class Passes implements ToolSession {
    private final List<T> queries;
    private final double longPassSeconds;
    private Pass latest = new Pass(0, List.of());

    Passes(List<T> queries, double longPassSeconds) {
      this.longPassSeconds = longPassSeconds;
      this.queries = queries;
    }

    @Override
    public Pass search(int count) {
      if (latest.seconds() < longPassSeconds) {
        counter.calls = 0;
        latest = Pass.timed(() -> queries.stream().limit(count).map(search).toList(), hit -> hit);
        callsPerQuery = (double) counter.calls / count;
      }
      return latest;
    }
  }

  /** Returns the mean over the latest pass. */
  double callsPerQuery() {
    return callsPerQuery;
  }

  private static final class Counter<T> implements Metric<T> {
    private final Metric<T> function;
    long calls;

    Counter(Metric<T> function) {
      this.function = function;
    }

    @Override
    public double distance(T a, T b) {
      calls++;
      return function.distance(a, b);
    }
  }
}
