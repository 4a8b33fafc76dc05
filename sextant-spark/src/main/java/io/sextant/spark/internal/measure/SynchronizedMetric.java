package io.sextant.spark.internal.measure;

import io.sextant.internal.metric.sum.WeightedSum;
import io.sextant.metric.DeclaredMetric;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleBiFunction;

/**
 * A user's function whose calls never overlap within a process. A copy for each task would not be
 * enough: its scratch space may be static, and an executor's tasks share that.
 */
record SynchronizedMetric<T>(Metric<T> function) implements Metric<T> {
  private static final Object LOCK = new Object();

  /** Returns {@code metric}, with a lock around each part that is not thread-safe. */
  static <T> Metric<T> where(Metric<T> metric) {
    if (metric.facts().contains(Fact.THREAD_SAFE)) {
      return metric;
    } else if (metric instanceof WeightedSum<T> sum) {
      return sum.mapMetrics(SynchronizedMetric::where);
    } else if (metric instanceof DeclaredMetric<T> declared
        && declared.function() instanceof WeightedSum<T> sum
        && declared.lowerBound().isEmpty()
        && !sum.facts().contains(Fact.THREAD_SAFE)) {
      // A sum stays one, so that its fields can be measured apart.
      Set<Fact> facts = EnumSet.of(Fact.THREAD_SAFE);
      facts.addAll(declared.facts());
      return where(sum).withFacts(facts);
    }
    return new SynchronizedMetric<>(metric);
  }

  @Override
  public double distance(T a, T b) {
    synchronized (LOCK) {
      return function.distance(a, b);
    }
  }

  @Override
  public double distance(T a, T b, double limit) {
    synchronized (LOCK) {
      return function.distance(a, b, limit);
    }
  }

  @Override
  public Set<Fact> facts() {
    return function.declaring(Fact.THREAD_SAFE).facts();
  }

  @Override
  public Optional<ToDoubleBiFunction<T, T>> lowerBound() {
    return function
        .lowerBound()
        .map(bound ->
            (a, b) -> {
              synchronized (LOCK) {
                return bound.applyAsDouble(a, b);
              }
            });
  }
}
