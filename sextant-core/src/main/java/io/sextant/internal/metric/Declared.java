package io.sextant.internal.metric;

import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleBiFunction;

/** A distance with other facts, or another lower bound, than it declares itself. */
public record Declared<T>(
    Metric<T> function, Set<Fact> facts, Optional<ToDoubleBiFunction<T, T>> lowerBound)
    implements Metric<T> {

  public static <T> Metric<T> of(Metric<T> metric, Set<Fact> facts) {
    return facts.equals(metric.facts())
        ? metric
        : new Declared<>(unwrap(metric), Set.copyOf(facts), metric.lowerBound());
  }

  public static <T> Metric<T> bounded(Metric<T> metric, ToDoubleBiFunction<T, T> bound) {
    return new Declared<>(unwrap(metric), Set.copyOf(metric.facts()), Optional.of(bound));
  }

  /** Returns the object that does the measuring. */
  static <T> Metric<T> unwrap(Metric<T> metric) {
    return metric instanceof Declared<T> declared ? declared.function : metric;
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
