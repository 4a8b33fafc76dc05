package io.sextant.cluster;

import io.sextant.Hit;
import io.sextant.internal.cluster.LazyFarthestFirst;
import io.sextant.internal.index.Engine;
import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.MetricWorkers;
import io.sextant.internal.metric.NegativeDistances;
import io.sextant.internal.run.Workers;
import io.sextant.metric.Metric;
import io.sextant.metric.Similarity;
import io.sextant.run.Execution;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * Picks objects that lie far apart, by farthest-first traversal, which chemists call MaxMin.
 *
 * {@snippet :
 * List<Hit<Bits>> picks = Diverse.pick(molecules, Metrics.tanimoto(), 500);
 * }
 */
public final class Diverse {
  private Diverse() {}

  /** As {@link #pick(Collection, Metric, int, Execution)}, on all cores. */
  public static <T> List<Hit<T>> pick(Collection<? extends T> items, Metric<T> metric, int count) {
    return pick(items, metric, count, Execution.defaults());
  }

  /**
   * Takes the first item, and then always the one that is farthest from its nearest pick, the
   * earliest on a tie. The distance need not be a metric.
   *
   * @return {@code count} picks in order, or all items if there are fewer. An id is a position, and
   *     a distance is {@code metric.distance(item, nearest earlier pick)}, or infinite for the
   *     first.
   */
  public static <T> List<Hit<T>> pick(
      Collection<? extends T> items, Metric<T> metric, int count, Execution execution) {
    NegativeDistances.refuse(metric, "a diverse pick");
    if (count < 1) {
      throw new IllegalArgumentException("the count must be at least 1, not " + count);
    }
    List<T> list = Engine.copy(items, "item");
    Workers workers = MetricWorkers.of(metric, execution);
    Similarity.Scale scale = Similarity.Scale.of(metric.facts());
    List<Hit<T>> picks = new ArrayList<>();
    new LazyFarthestFirst<>(
            BuiltIn.storeFor(metric, list, workers), Math.min(count, list.size()), workers)
        .run((distance, row) ->
            picks.add(new Hit<>(row, list.get(row), distance, scale, null, List.of())));
    return picks;
  }
}
