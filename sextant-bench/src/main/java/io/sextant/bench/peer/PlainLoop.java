package io.sextant.bench.peer;

import io.sextant.bench.harness.SearchLimit;
import io.sextant.bench.harness.Task;
import io.sextant.bench.harness.Tool;
import io.sextant.bench.harness.Tool.Accuracy;
import io.sextant.bench.harness.ToolHit;
import io.sextant.bench.harness.ToolSession.Pass;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** What a user would write without an index: the metric's own function, called on every object. */
public final class PlainLoop {
  private static final Comparator<ToolHit> NEAREST_FIRST =
      Comparator.comparingDouble(ToolHit::distance).thenComparingInt(ToolHit::id);

  private PlainLoop() {}

  /** Returns the loop, which answers only the first {@code queries} queries. */
  public static <T> Tool<T> onFirst(int queries) {
    return new Tool<>(
        "Plain loop",
        Accuracy.EXACT,
        queries,
        task ->
            count ->
                Pass.timed(
                    () -> task.queries().stream().limit(count).map(q -> answer(task, q)).toList(),
                    match -> match));
  }

  private static <T> List<ToolHit> answer(Task<T> task, T query) {
    int k = task.goal() instanceof SearchLimit.Nearest nearest ? nearest.k() : Integer.MAX_VALUE;
    double cutoff =
        task.goal() instanceof SearchLimit.Within within ? within.radius() : Double.MAX_VALUE;
    PriorityQueue<ToolHit> kept = new PriorityQueue<>(NEAREST_FIRST.reversed());
    for (int id = 0; id < task.items().size(); id++) {
      double distance = task.metric().distance(query, task.items().get(id));
      if (distance <= cutoff) {
        kept.add(new ToolHit(id, distance));
        if (kept.size() > k) {
          kept.remove();
          cutoff = kept.element().distance();
        }
      }
    }
    List<ToolHit> matches = new ArrayList<>(kept);
    matches.sort(NEAREST_FIRST);
    return matches;
  }
}
