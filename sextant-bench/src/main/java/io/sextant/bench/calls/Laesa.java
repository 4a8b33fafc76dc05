package io.sextant.bench.calls;

import io.sextant.bench.harness.SearchLimit;
import io.sextant.bench.harness.ToolHit;
import io.sextant.metric.Metric;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * LAESA (Micó, Oncina and Vidal, 1994), with farthest-first pivots and a table of floats. A query
 * measures every pivot, and then the other objects by rising lower bound.
 */
final class Laesa<T> implements Function<T, List<ToolHit>> {
  /** Allows for the table's rounding. */
  private static final double SLACK = 1 + 1e-5;

  private final List<T> items;
  private final Metric<T> metric;
  private final int k;
  private final double radius;
  private final int[] pivots;
  private final float[][] columns;

  Laesa(List<T> items, Metric<T> metric, int pivotCount, SearchLimit goal) {
    this.items = items;
    this.metric = metric;
    k = goal instanceof SearchLimit.Nearest(int count) ? count : Integer.MAX_VALUE;
    radius = goal instanceof SearchLimit.Within(double within) ? within : Double.MAX_VALUE;
    pivots = new int[pivotCount];
    columns = new float[pivotCount][items.size()];
    float[] nearest = new float[items.size()];
    Arrays.fill(nearest, Float.MAX_VALUE);
    for (int p = 0, next = 0; p < pivotCount; p++) {
      pivots[p] = next;
      next = 0;
      for (int row = 0; row < nearest.length; row++) {
        columns[p][row] = (float) metric.distance(items.get(pivots[p]), items.get(row));
        nearest[row] = Math.min(nearest[row], columns[p][row]);
        next = nearest[row] > nearest[next] ? row : next;
      }
    }
  }

  @Override
  public List<ToolHit> apply(T query) {
    List<ToolHit> hits = new ArrayList<>();
    float[] bounds = new float[items.size()];
    int[] left = IntStream.range(0, bounds.length).toArray();
    for (int p = 0; p < pivots.length; p++) {
      float distance = (float) measure(query, pivots[p], hits);
      raise(bounds, left, columns[p], distance);
      bounds[pivots[p]] = Float.POSITIVE_INFINITY;
      if (p % 32 == 31) {
        left = Arrays.stream(left).filter(row -> mayHit(bounds[row], hits)).toArray();
      }
    }
    long[] order =
        Arrays.stream(left)
            .mapToLong(row -> (long) Float.floatToIntBits(bounds[row]) << Integer.SIZE | row)
            .sorted()
            .toArray();
    for (int i = 0; i < order.length && mayHit(bounds[(int) order[i]], hits); i++) {
      measure(query, (int) order[i], hits);
    }
    return hits;
  }

  private static void raise(float[] bounds, int[] left, float[] column, float distance) {
    if (left.length < bounds.length / 16) {
      for (int row : left) {
        bounds[row] = Math.max(bounds[row], Math.abs(column[row] - distance));
      }
      return;
    }
    for (int row = 0; row < bounds.length; row++) {
      bounds[row] = Math.max(bounds[row], Math.abs(column[row] - distance));
    }
  }

  /** Like Sextant, it measures what may tie with the last hit. */
  private boolean mayHit(float bound, List<ToolHit> hits) {
    return bound / SLACK <= (hits.size() < k ? radius : hits.getLast().distance());
  }

  private double measure(T query, int row, List<ToolHit> hits) {
    double distance = metric.distance(query, items.get(row));
    if (hits.size() < k ? distance <= radius : distance < hits.getLast().distance()) {
      if (hits.size() == k) {
        hits.removeLast();
      }
      hits.add(new ToolHit(row, distance));
      hits.sort(Comparator.comparingDouble(ToolHit::distance));
    }
    return distance;
  }
}
