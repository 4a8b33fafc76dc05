package io.sextant.metric;

import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleBiFunction;

/** A distance with other facts, or another lower bound, than it declares itself. */
public record DeclaredMetric<T>(
    Metric<T> function, Set<Fact> facts, Optional<ToDoubleBiFunction<T, T>> lowerBound)
    implements Metric<T> {

  public static <T> Metric<T> of(Metric<T> metric, Set<Fact> facts) {
    return facts.equals(metric.facts())
        ? metric
        : new DeclaredMetric<>(unwrap(metric), Set.copyOf(facts), metric.lowerBound());
  }

  public static <T> Metric<T> bounded(Metric<T> metric, ToDoubleBiFunction<T, T> bound) {
    return new DeclaredMetric<>(unwrap(metric), Set.copyOf(metric.facts()), Optional.of(bound));
  }

  /** Returns the object that does the measuring. */
  public static <T> Metric<T> unwrap(Metric<T> metric) {
    return metric instanceof DeclaredMetric<T> declared ? declared.function : metric;
  }

  @Override
  public double distance(T a, T b) {
    return function.distance(a, b);
  }

  @Override
  public double distance(T a, T b, double limit) {
    return function.distance(a, b, limit);
  }
}
