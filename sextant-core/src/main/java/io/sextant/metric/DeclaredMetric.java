package io.sextant.metric;

import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleBiFunction;

/**
 * What {@link Metric#withFacts} and {@link Metric#withLowerBound} make of a function. An index
 * calls the function as it is, on objects that it keeps as they are.
 */
public record DeclaredMetric<T>(
    Metric<T> function, Set<Fact> facts, Optional<ToDoubleBiFunction<T, T>> lowerBound)
    implements Metric<T> {
  /** Takes the function out of an earlier declaration, since it is also the lock for its calls. */
  public DeclaredMetric {
    function = function instanceof DeclaredMetric<T> declared ? declared.function : function;
    facts = Set.copyOf(facts);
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
