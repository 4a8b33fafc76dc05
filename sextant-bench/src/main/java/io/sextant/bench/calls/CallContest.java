package io.sextant.bench.calls;

import io.sextant.bench.harness.Contest;
import io.sextant.bench.harness.MarkdownTable;
import io.sextant.bench.harness.Task;
import io.sextant.bench.harness.ToolResult;
import io.sextant.bench.harness.Workload;
import io.sextant.bench.harness.Workload.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Sextant and its peers on one task, with their figures as rows of a Markdown table. */
final class CallContest {
  static final String HEADER =
      """
      | Workload | Tool | Calls a query | Build calls an object | Bytes an object | Time a query \
      | Hits found | Must |
      | --- | --- | ---: | ---: | ---: | ---: | ---: | --- |
      """;

  /** Bytes an object: the default, and what a costly metric may take. */
  private static final int[] BYTES = {256, 1024};

  /** A float a pivot makes the first two equal in memory, and the last two in build calls. */
  private static final int[] LAESA_PIVOTS = {64, 256, 1024};

  private CallContest() {}

  /**
   * Builds every index, asks it the queries, and returns a row for each. Throws if Sextant's
   * answers are wrong. Only Sextant is told the facts that the task's metric declares.
   *
   * @param musts the most calls a query at each size of table, for as many as have a target
   */
  static <T> String rows(
      String name, Task<T> task, boolean withLaesa, boolean withTrees, int... musts)
      throws Exception {
    List<CountedIndex<T>> indexes = new ArrayList<>();
    for (int bytes : BYTES) {
      indexes.add(CountedIndex.sextant(task, bytes));
    }
    if (withLaesa) {
      for (int pivots : LAESA_PIVOTS) {
        indexes.add(
            CountedIndex.peer(
                "LAESA, " + pivots + " pivots",
                task,
                metric -> new Laesa<>(task.items(), metric, pivots, task.goal())));
      }
    }
    if (withTrees) {
      MetricIndexPeers<T> build = new MetricIndexPeers<>(task.items(), task.goal());
      indexes.add(CountedIndex.peer("ELKI VP-tree", task, build::elkiVpTree));
      indexes.add(CountedIndex.peer("ELKI cover tree", task, build::elkiCoverTree));
      indexes.add(CountedIndex.peer("Smile cover tree", task, build::smileCoverTree));
      indexes.add(CountedIndex.peer("jvptree", task, build::jvptree));
    }
    List<ToolResult> results =
        new Contest(1, 0)
            .run(
                new Workload<>(
                    name,
                    () -> task,
                    Workload.Unit.QUERY,
                    Target.NONE,
                    indexes.getFirst().asTool(),
                    indexes.stream().skip(1).map(CountedIndex::asTool).toList()));
    StringBuilder rows = new StringBuilder();
    double objects = task.items().size();
    for (int i = 0; i < indexes.size(); i++) {
      CountedIndex<T> index = indexes.get(i);
      double calls = index.callsPerQuery();
      rows.append(
          MarkdownTable.line(
              List.of(
                  i == 0 ? name : "",
                  index.name,
                  String.format(Locale.ROOT, calls < 1000 ? "%.1f" : "%,.0f", calls),
                  String.format(Locale.ROOT, "%,.0f", index.buildCalls / objects),
                  String.format(Locale.ROOT, "%,.0f", index.bytes / objects),
                  MarkdownTable.time(results.get(i).seconds()),
                  MarkdownTable.figure(results.get(i).shareFound() * 100, "%"),
                  i < musts.length ? musts[i] + (calls <= musts[i] ? " met" : " missed") : "")));
    }
    return rows.toString();
  }
}
