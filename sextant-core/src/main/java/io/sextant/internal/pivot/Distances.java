package io.sextant.internal.pivot;

import io.sextant.internal.metric.HeapStore;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.metric.Metric;
import io.sextant.pivot.DistanceOracle;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Distances between the rows of a store, outside a search. It counts the calls. */
public final class Distances<T> implements DistanceOracle {
  private final Store<T> store;
  private final Workers workers;
  private final long budget;
  private final AtomicLong calls = new AtomicLong();

  /** Measures on {@code workers}, which must be one thread unless the metric is safe on many. */
  public Distances(Store<T> store, Workers workers) {
    this(store, workers, Long.MAX_VALUE);
  }

  /** Refuses to go beyond {@code budget} calls. */
  public Distances(Store<T> store, Workers workers, long budget) {
    this.budget = budget;
    this.store = store;
    this.workers = workers;
  }

  /**
   * Measures a few pairs of objects as they are. Unlike a plain call of the metric, this checks
   * each distance, and takes turns with other threads on a function that is not safe on many.
   */
  public static <T> Distances<T> unpacked(List<T> objects, Metric<T> metric, Workers workers) {
    return new Distances<>(new HeapStore<>(objects, metric), workers);
  }

  public Store<T> store() {
    return store;
  }

  public Workers workers() {
    return workers;
  }

  public long calls() {
    return calls.get();
  }

  /** Returns the distances from each of {@code sources} to all {@code targets}. */
  public double[][] matrix(String stage, int[] sources, int[] targets) {
    return matrix(workers, stage, sources, targets);
  }

  @Override
  public int size() {
    return store.size();
  }

  /** Returns a matrix without reporting it as a stage of its own. */
  @Override
  public double[][] distances(int[] sources, int[] targets) {
    return matrix(workers.silent(), "", sources, targets);
  }

  private double[][] matrix(Workers on, String stage, int[] sources, int[] targets) {
    double[][] matrix = new double[sources.length][targets.length];
    on.forEach(
        stage,
        sources.length,
        () -> {
          Ruler ruler = new Ruler();
          return (from, to) -> {
            for (int i = from; i < to; i++) {
              ruler.measure(sources[i], targets, targets.length, matrix[i]);
            }
          };
        });
    return matrix;
  }

  /** Measures on one thread. */
  public final class Ruler {
    private final Scorer<T> scorer;
    private final int[] rows = new int[Scorer.MAX_WIDTH];
    private final double[] distances = new double[Scorer.MAX_WIDTH];

    public Ruler() {
      this(store);
    }

    /** Takes its targets from another store. */
    public Ruler(Store<T> targets) {
      scorer = targets.newScorer();
    }

    /** Returns the distance from one row to another. */
    public double between(int source, int target) {
      measure(source, new int[] {target}, 1, distances);
      return distances[0];
    }

    /** Writes the distances from a row to the first {@code count} targets. */
    public void measure(int source, int[] targets, int count, double[] out) {
      if (calls.addAndGet(count) > budget) {
        throw new IllegalArgumentException(
            "these settings need more than the budget of " + budget + " distance calls to build");
      }
      scorer.bind(store.get(source));
      int width = scorer.width();
      for (int from = 0; from < count; from += width) {
        workers.checkCancelled();
        int some = Math.min(width, count - from);
        for (int i = 0; i < some; i++) {
          rows[i] = targets[from + i];
        }
        scorer.distances(rows, some, Double.POSITIVE_INFINITY, distances);
        for (int i = 0; i < some; i++) {
          out[from + i] = distances[i];
        }
      }
    }
  }
}
