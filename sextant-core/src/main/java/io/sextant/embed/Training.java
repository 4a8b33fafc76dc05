package io.sextant.embed;

import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.MetricWorkers;
import io.sextant.internal.metric.NegativeDistances;
import io.sextant.internal.pivot.Distances;
import io.sextant.internal.run.Workers;
import io.sextant.metric.Metric;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** The objects of one fit, checked and ready to be measured. */
record Training<T>(List<T> items, Distances<T> distances, RandomGenerator random) {
  static <T> Training<T> of(Collection<? extends T> items, Metric<T> metric, Fit fit) {
    NegativeDistances.refuse(metric, "an embedding");
    List<T> list = List.copyOf(items);
    if (list.isEmpty()) {
      throw new IllegalArgumentException("there are no objects to fit an embedding to");
    }
    Workers workers = MetricWorkers.of(metric, fit.execution());
    Distances<T> distances = new Distances<>(BuiltIn.storeFor(metric, list, workers), workers);
    return new Training<>(list, distances, new SplittableRandom(fit.seed()));
  }

  int size() {
    return items.size();
  }

  List<T> at(int[] rows) {
    return Arrays.stream(rows).mapToObj(items::get).toList();
  }
}
