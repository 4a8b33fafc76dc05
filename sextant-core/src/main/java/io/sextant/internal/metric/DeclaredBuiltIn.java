package io.sextant.internal.metric;

import io.sextant.internal.metric.key.Signatures;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Loader;
import io.sextant.metric.Codec;
import io.sextant.metric.DeclaredMetric;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A built-in metric with a user's facts or lower bound. It keeps its store, whose filters follow
 * from the function alone and so stay exact whatever is declared.
 */
public record DeclaredBuiltIn<T>(
    BuiltIn<T> function, Set<Fact> facts, Optional<ToDoubleBiFunction<T, T>> lowerBound)
    implements BuiltIn<T> {

  static <T> Metric<T> of(
      BuiltIn<T> metric, Set<Fact> facts, Optional<ToDoubleBiFunction<T, T>> bound) {
    BuiltIn<T> function = metric instanceof DeclaredBuiltIn<T> earlier ? earlier.function : metric;
    // Calls that must not overlap need the lock of a heap store.
    return function.facts().contains(Fact.THREAD_SAFE) && facts.contains(Fact.THREAD_SAFE)
        ? new DeclaredBuiltIn<>(function, Set.copyOf(facts), bound)
        : new DeclaredMetric<>(function, facts, bound);
  }

  /** Returns a metric that is declared anew, and is called as a user's function is. */
  public static <T> Metric<T> called(
      Metric<T> function, Set<Fact> facts, Optional<ToDoubleBiFunction<T, T>> bound) {
    return new DeclaredMetric<>(function, facts, bound);
  }

  /** Returns the object that does the measuring for any metric. */
  public static <T> Metric<T> functionOf(Metric<T> metric) {
    if (metric instanceof DeclaredBuiltIn<T> declared) {
      return declared.function;
    }
    return metric instanceof DeclaredMetric<T> declared ? declared.function() : metric;
  }

  @Override
  public double distance(T a, T b) {
    return function.distance(a, b);
  }

  @Override
  public double distance(T a, T b, double limit) {
    return function.distance(a, b, limit);
  }

  @Override
  public long shape(T object) {
    return function.shape(object);
  }

  @Override
  public Store<T> pack(List<? extends T> items, Workers workers) {
    return declared(function.pack(items, workers));
  }

  @Override
  public Store<T> open(Loader in, @Nullable Codec<T> codec) {
    return declared(function.open(in, codec));
  }

  private Store<T> declared(Store<T> store) {
    return lowerBound.isPresent() || adds(Fact.WHOLE_NUMBERS) || addsGeometry()
        ? new DeclaredStore<>(store, this)
        : store;
  }

  /** Returns whether pivots would rely on a fact that only the user declares. */
  boolean addsGeometry() {
    return adds(Fact.TRIANGLE_INEQUALITY) || adds(Fact.EMBEDS_IN_HILBERT_SPACE);
  }

  /** Returns whether only the user declares {@code fact}, so that it needs checking. */
  boolean adds(Fact fact) {
    return facts.contains(fact) && !function.facts().contains(fact);
  }

  @Override
  public Identity identity() {
    return function.identity().declaredAs(this);
  }

  @Override
  public boolean symmetric() {
    return function.symmetric();
  }

  @Override
  public Optional<Signatures<T>> signatures(List<T> sample, double radius, boolean oneWay) {
    return function.signatures(sample, radius, oneWay);
  }

  @Override
  public boolean mergesUnasked() {
    return function.mergesUnasked();
  }
}
