package io.sextant.bench.harness;

import io.sextant.metric.DataType;
import io.sextant.metric.Metric;
import java.util.List;

/** The data, the queries and the question that every tool in a workload is given. */
public record Task<T>(
    DataType<T> type, Metric<T> metric, List<T> items, List<T> queries, SearchLimit goal) {

  /** Returns the task whose queries are the last of {@code all}, and whose items are the rest. */
  public static <T> Task<T> holdingOut(
      DataType<T> type, Metric<T> metric, List<T> all, int queries, SearchLimit goal) {
    int size = all.size() - queries;
    return new Task<>(type, metric, all.subList(0, size), all.subList(size, all.size()), goal);
  }

  double distance(int query, int id) {
    return metric.distance(queries.get(query), items.get(id));
  }
}
