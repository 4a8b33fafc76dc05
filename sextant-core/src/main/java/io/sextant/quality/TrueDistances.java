package io.sextant.quality;

import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.MetricWorkers;
import io.sextant.internal.metric.NegativeDistances;
import io.sextant.internal.metric.Store;
import io.sextant.internal.pivot.Distances;
import io.sextant.internal.run.Workers;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import io.sextant.run.Execution;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The distances from some queries to some objects. The objects have the first places, and the
 * queries have either the places after them or, if they are objects themselves, the first ones.
 */
final class TrueDistances<T> {
  private final int[] positions;

  /** The objects and queries, by place. */
  final List<T> members;

  final int objects;
  private final int firstQuery;
  private final double[][] matrix;

  /**
   * Measures the distances.
   *
   * @param positions for each place, where its member is in {@code all}
   */
  TrueDistances(
      List<T> all,
      int[] positions,
      int objects,
      int queries,
      Metric<T> metric,
      Execution execution) {
    this.positions = positions;
    this.objects = objects;
    members = Arrays.stream(positions).mapToObj(all::get).toList();
    firstQuery = positions.length > objects ? objects : 0;
    Workers workers = MetricWorkers.of(metric, execution);
    Store<T> store;
    try {
      NegativeDistances.refuse(metric, "a comparison of embeddings");
      store = BuiltIn.storeFor(metric, members, workers.silent());
    } catch (InvalidObjectException fault) {
      throw fault.position() < 0 ? fault : fault.at("item", positions[(int) fault.position()]);
    }
    matrix =
        new Distances<>(store, workers)
            .matrix(
                "sampling distances",
                IntStream.range(firstQuery, firstQuery + queries).toArray(),
                IntStream.range(0, objects).toArray());
  }

  int position(int place) {
    return positions[place];
  }

  int queries() {
    return matrix.length;
  }

  int placeOf(int query) {
    return firstQuery + query;
  }

  /** Returns a query's distances to all objects. Do not change the array. */
  double[] from(int query) {
    return matrix[query];
  }

  /** Returns a query's values for all objects, less that for the query itself. */
  double[] others(int query, double[] values) {
    int self = placeOf(query);
    return IntStream.range(0, objects).filter(i -> i != self).mapToDouble(i -> values[i]).toArray();
  }

  /** Returns the length of what {@link #others} returns. */
  int otherObjects() {
    return firstQuery == 0 ? objects - 1 : objects;
  }

  double largestFinite() {
    return Arrays.stream(matrix)
        .flatMapToDouble(Arrays::stream)
        .filter(Double::isFinite)
        .max()
        .orElse(0);
  }
}
