package io.sextant.bench.harness;

import io.sextant.bench.harness.Tool.Accuracy;
import io.sextant.bench.harness.ToolSession.Pass;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs a workload: builds every tool's index, warms it, then times the tools in turn, so that a
 * period of load on the machine slows all of them alike.
 *
 * @param rounds how many timings each median is taken from
 * @param warmSeconds how long each tool runs before it is timed
 */
public record Contest(int rounds, double warmSeconds) {
  /** A quick pass is repeated to fill a timing of this length, or of the warm-up's if less. */
  private static final double ROUND_SECONDS = 0.2;

  /** Returns Sextant's result, then each peer's. Throws if their answers disagree. */
  public <T> List<ToolResult> run(Workload<T> workload) throws Exception {
    Task<T> task = workload.task().call();
    List<ToolSession> built = new ArrayList<>();
    try {
      built.add(workload.sextant().builder().build(task));
      Lane sextant = new Lane(workload.sextant(), built.getFirst(), task.queries().size());
      List<Lane> lanes = new ArrayList<>(List.of(sextant));
      List<Duel> duels = new ArrayList<>();
      for (Tool<T> tool : workload.peers()) {
        built.add(tool.builder().build(task));
        Lane peer = new Lane(tool, built.getLast(), Math.min(tool.maxQueries(), sextant.queries));
        // A peer that takes fewer queries is compared with Sextant on just those.
        Lane rival = sextant;
        if (peer.queries < sextant.queries) {
          rival = new Lane(sextant.tool, sextant.searcher, peer.queries);
          lanes.add(rival);
        }
        lanes.add(peer);
        duels.add(new Duel(peer, rival));
      }
      sextant.runFor(warmSeconds);
      for (Duel duel : duels) {
        duel.peer().runFor(warmSeconds);
      }
      time(lanes);
      return judge(task, workload.unit(), sextant, duels);
    } finally {
      for (ToolSession searcher : built) {
        searcher.close();
      }
    }
  }

  private void time(List<Lane> lanes) throws IOException, InterruptedException {
    for (int round = 0; round < rounds; round++) {
      for (Lane lane : lanes) {
        lane.timings.add(lane.runFor(Math.min(ROUND_SECONDS, warmSeconds)));
      }
    }
  }

  private static <T> List<ToolResult> judge(
      Task<T> task, Workload.Unit unit, Lane sextant, List<Duel> duels) {
    Agreement<T> agreement = new Agreement<>(task, sextant.answers);
    List<ToolResult> results = new ArrayList<>();
    results.add(sextant.result(unit, Double.NaN, Double.NaN));
    for (Duel duel : duels) {
      Lane peer = duel.peer();
      // Sextant's answers must not depend on the size of the batch.
      agreement.shareFound(duel.sextant().answers, Accuracy.EXACT);
      Accuracy accuracy = peer.tool.accuracy();
      double share =
          accuracy == Accuracy.NONE ? Double.NaN : agreement.shareFound(peer.answers, accuracy);
      results.add(peer.result(unit, share, median(peer.timings) / median(duel.sextant().timings)));
    }
    return results;
  }

  static double median(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }

  private record Duel(Lane peer, Lane sextant) {}

  /** One tool on one number of queries, with its timings and latest answers. */
  private static final class Lane {
    final Tool<?> tool;
    final ToolSession searcher;
    final int queries;
    final List<Double> timings = new ArrayList<>();
    List<List<ToolHit>> answers = List.of();

    Lane(Tool<?> tool, ToolSession searcher, int queries) {
      this.tool = tool;
      this.searcher = searcher;
      this.queries = queries;
    }

    /** Runs passes for about {@code seconds}, at least one, and returns their mean time. */
    double runFor(double seconds) throws IOException, InterruptedException {
      long start = System.nanoTime();
      double total = 0;
      int passes = 0;
      do {
        Pass pass = searcher.search(queries);
        answers = pass.answers();
        total += pass.seconds();
        passes++;
      } while (Timed.secondsSince(start) < seconds);
      return total / passes;
    }

    ToolResult result(Workload.Unit unit, double shareFound, double speedUp) {
      double seconds = median(timings) / (unit == Workload.Unit.QUERY ? queries : 1);
      return new ToolResult(
          tool.name(), queries, seconds, searcher.build(), shareFound, speedUp, searcher.note());
    }
  }
}
