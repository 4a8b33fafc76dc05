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

/** Sextant and its peers on one set of objects, with their figures as rows of a Markdown table. */
public final class CallContest<T> {
  public static final String HEADER =
      """
      | Workload | Tool | Calls a query | Build calls an object | Bytes an object | Time a query \
      | Hits found | Break-even | Must | Aim |
      | --- | --- | ---: | ---: | ---: | ---: | ---: | ---: | --- | --- |
      """;

  /** In doubles, these take the 256 bytes an object that Sextant allows itself. */
  private static final int LAESA_PIVOTS = 32;

  private static final String LAESA = "ELKI LAESA, " + LAESA_PIVOTS + " pivots";

  private final Task<T> task;
  private final CountedIndex<T> sextant;
  private final List<CountedIndex<T>> peers = new ArrayList<>();

  /** Builds the indexes. Only Sextant is told the facts that the task's metric declares. */
  public CallContest(Task<T> task, boolean withPeers) {
    this.task = task;
    sextant = CountedIndex.sextant(task);
    if (withPeers) {
      MetricIndexPeers<T> build = new MetricIndexPeers<>(task.items(), task.goal());
      int ours = (int) Math.ceilDiv(sextant.buildCalls, task.items().size());
      peers.add(CountedIndex.peer(LAESA, task, metric -> build.elkiLaesa(metric, LAESA_PIVOTS)));
      peers.add(
          CountedIndex.peer(
              "ELKI LAESA, " + ours + " pivots", task, metric -> build.elkiLaesa(metric, ours)));
      peers.add(CountedIndex.peer("ELKI VP-tree", task, build::elkiVpTree));
      peers.add(CountedIndex.peer("ELKI cover tree", task, build::elkiCoverTree));
      peers.add(CountedIndex.peer("Smile cover tree", task, build::smileCoverTree));
      peers.add(CountedIndex.peer("jvptree", task, build::jvptree));
    }
  }

  /**
   * Asks every index the queries, and returns a row for each. Throws if Sextant's answers are
   * wrong.
   *
   * @param target the most calls a query
   */
  public String rows(String name, List<T> queries, Target target, Contest contest)
      throws Exception {
    List<ToolResult> results =
        contest.run(
            new Workload<>(
                name,
                () -> new Task<>(task.type(), task.metric(), task.items(), queries, task.goal()),
                Workload.Unit.QUERY,
                Target.NONE,
                sextant.asSextant(),
                peers.stream().map(CountedIndex::asPeer).toList()));
    StringBuilder rows = new StringBuilder();
    rows.append(row(name, sextant, results.getFirst(), breakEven(), target));
    for (int peer = 0; peer < peers.size(); peer++) {
      rows.append(row("", peers.get(peer), results.get(peer + 1), "", Target.NONE));
    }
    return rows.toString();
  }

  /** Returns the queries after which Sextant has made fewer calls in all than the smaller LAESA. */
  private String breakEven() {
    if (peers.isEmpty()) {
      return "";
    }
    CountedIndex<T> laesa = peers.getFirst();
    double saved = laesa.callsPerQuery() - sextant.callsPerQuery();
    long spent = Math.max(0, sextant.buildCalls - laesa.buildCalls);
    return saved > 0 ? whole(Math.ceil(spent / saved)) : "never";
  }

  private String row(
      String name, CountedIndex<T> entrant, ToolResult result, String breakEven, Target target) {
    double objects = task.items().size();
    double calls = entrant.callsPerQuery();
    return MarkdownTable.line(
        List.of(
            name,
            entrant.name,
            String.format(Locale.ROOT, calls < 1000 ? "%.1f" : "%,.0f", calls),
            whole(entrant.buildCalls / objects),
            whole(entrant.bytes / objects),
            MarkdownTable.time(result.seconds()),
            MarkdownTable.figure(result.shareFound() * 100, "%"),
            breakEven,
            verdict(calls, target.must()),
            verdict(calls, target.aim())));
  }

  private static String verdict(double calls, double most) {
    return MarkdownTable.figure(most, calls <= most ? " met" : " missed");
  }

  private static String whole(double value) {
    return String.format(Locale.ROOT, "%,.0f", value);
  }
}
