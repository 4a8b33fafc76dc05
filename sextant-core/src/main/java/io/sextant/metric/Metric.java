package io.sextant.metric;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleBiFunction;

/**
 * A distance between objects. Any lambda is one, and is taken to be a true metric that only one
 * thread may call at a time; {@link #declaring} and {@link #nonMetric} say otherwise.
 *
 * <p>An index calls the function only on the objects and queries that it was given. It checks the
 * distances that it sees against the declared facts, and throws {@link MetricViolationException} on
 * a violation. That is a sample: it can refute the facts but not prove them, and one that goes
 * unseen can lose hits.
 */
@FunctionalInterface
public interface Metric<T> {
  /**
   * Returns the distance from {@code a} to {@code b}: never NaN, and never negative unless it is
   * the built-in inner product.
   */
  double distance(T a, T b);

  /**
   * Returns {@code distance(a, b)} if that is at most {@code limit}, and otherwise any value above
   * {@code limit} and not above the distance. Override it if the function can stop early.
   */
  default double distance(T a, T b, double limit) {
    return distance(a, b);
  }

  /** Returns what this distance promises about itself. */
  default Set<Fact> facts() {
    return Set.of(Fact.TRIANGLE_INEQUALITY);
  }

  /** Returns this distance, promising {@code more} as well. */
  default Metric<T> declaring(Fact... more) {
    Set<Fact> all = EnumSet.noneOf(Fact.class);
    all.addAll(facts());
    all.addAll(List.of(more));
    return withFacts(all);
  }

  /** Returns this distance, promising just these facts. A built-in metric keeps its filters. */
  default Metric<T> withFacts(Set<Fact> facts) {
    return facts.equals(facts()) ? this : new DeclaredMetric<>(this, facts, lowerBound());
  }

  /**
   * Returns a function that is much cheaper than the distance and never above it, if there is one.
   * A scan calls it with the query and each object, and measures only the objects that it leaves
   * possible, lowest bound first. It may err as sums in {@code float} do. It is checked against the
   * distances that are measured, and is called from several threads only if the distance is.
   */
  default Optional<ToDoubleBiFunction<T, T>> lowerBound() {
    return Optional.empty();
  }

  /**
   * Returns this distance with a {@linkplain #lowerBound lower bound}. A built-in metric keeps its
   * own filters, and the bound serves only where the index scans.
   *
   * {@snippet :
   * Metric<Route> metric = Metric.nonMetric(Route::detourTo).withLowerBound(Route::gapTo);
   * }
   */
  default Metric<T> withLowerBound(ToDoubleBiFunction<T, T> bound) {
    return new DeclaredMetric<>(this, facts(), Optional.of(bound));
  }

  /** Returns {@code metric} itself, so that a lambda can go on to {@link #declaring}. */
  static <T> Metric<T> of(Metric<T> metric) {
    return metric;
  }

  /**
   * Returns {@code measure} without the promise of symmetry and the triangle inequality. An index
   * still answers exactly, by measuring every object that a {@link #lowerBound} does not rule out.
   */
  static <T> Metric<T> nonMetric(Metric<T> measure) {
    Set<Fact> rest = EnumSet.noneOf(Fact.class);
    rest.addAll(measure.facts());
    rest.remove(Fact.TRIANGLE_INEQUALITY);
    rest.remove(Fact.EMBEDS_IN_HILBERT_SPACE);
    return measure.withFacts(rest);
  }
}
