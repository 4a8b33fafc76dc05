package io.sextant.bench.calls;

import io.sextant.Index;
import io.sextant.IndexBuilder;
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

/** One tool's index, built over a metric that counts its calls. */
final class CountedIndex<T> {
  private static final int DEFAULT_BYTES = 256;

  final String name;
  final long buildCalls;
  final long bytes;

  private final Counter<T> counter;
  private final Function<T, List<ToolHit>> search;
  private final Accuracy accuracy;
  private double callsPerQuery;

  private CountedIndex(
      String name,
      Accuracy accuracy,
      Counter<T> counter,
      Function<T, List<ToolHit>> search,
      long bytes) {
    this.accuracy = accuracy;
    this.name = name;
    this.counter = counter;
    this.search = search;
    this.bytes = bytes;
    buildCalls = counter.calls;
  }

  static <T> CountedIndex<T> sextant(Task<T> task, int bytesPerObject) {
    Counter<T> counter = new Counter<>(task.metric());
    Metric<T> declared = counter.declaring(task.metric().facts().toArray(Fact[]::new));
    IndexBuilder<T> builder = Index.builder(declared).plan(Plan.PIVOTS);
    if (bytesPerObject != DEFAULT_BYTES) {
      builder = builder.memoryBudget((long) bytesPerObject * task.items().size());
    }
    Index<T> index = builder.build(task.items());
    Search search = SextantTools.searchFor(task.goal());
    return new CountedIndex<>(
        "Sextant, " + bytesPerObject + " bytes",
        Accuracy.EXACT,
        counter,
        query -> index.search(query, search).stream().map(SextantTools::toMatch).toList(),
        index.statistics().bytes());
  }

  static <T> CountedIndex<T> peer(
      String name, Task<T> task, Function<Metric<T>, Function<T, List<ToolHit>>> build) {
    Counter<T> counter = new Counter<>(task.metric());
    long before = Heap.liveBytes();
    Function<T, List<ToolHit>> search = build.apply(counter);
    // A peer may miss hits, and the table shows how many it found.
    return new CountedIndex<>(name, Accuracy.PARTIAL, counter, search, Heap.liveBytes() - before);
  }

  Tool<T> asTool() {
    return new Tool<>(name, accuracy, task -> new OnePass(task.queries()));
  }

  /** Calls are the same in every pass, so there is only one. */
  private final class OnePass implements ToolSession {
    private final List<T> queries;
    private Pass latest = new Pass(0, List.of());

    OnePass(List<T> queries) {
      this.queries = queries;
    }

    @Override
    public Pass search(int count) {
      if (latest.answers().isEmpty()) {
        counter.calls = 0;
        latest = Pass.timed(() -> queries.stream().limit(count).map(search).toList(), hit -> hit);
        callsPerQuery = (double) counter.calls / count;
      }
      return latest;
    }
  }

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
