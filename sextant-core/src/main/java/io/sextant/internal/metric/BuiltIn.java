package io.sextant.internal.metric;

import io.sextant.internal.metric.key.Signatures;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.CompactList;
import io.sextant.internal.storage.Loader;
import io.sextant.metric.Codec;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleBiFunction;
import org.jspecify.annotations.Nullable;

/** A metric that packs its objects into columns. Its own facts are trusted, not checked. */
public interface BuiltIn<T> extends Metric<T> {
  /**
   * Packs {@code items}, a list with quick access by position and no nulls.
   *
   * @throws io.sextant.metric.InvalidObjectException for the first item that cannot be measured
   */
  Store<T> pack(List<? extends T> items, Workers workers);

  /** Reads a store of this metric that was {@linkplain Store#save saved}, with no pass over it. */
  Store<T> open(Loader in, @Nullable Codec<T> codec);

  Identity identity();

  /** Returns the metric that a saved index of this one names, which is mostly this one. */
  default BuiltIn<T> asSaved() {
    return this;
  }

  @Override
  default Metric<T> withFacts(Set<Fact> facts) {
    if (facts.equals(facts())) {
      return this;
    }
    NegativeDistances.refuse(this, "a metric with other facts");
    if (facts.contains(Fact.NEGATED_SIMILARITY)) {
      throw new IllegalArgumentException("only inner-product has a negated similarity");
    }
    return DeclaredBuiltIn.of(this, facts, lowerBound());
  }

  @Override
  default Metric<T> withLowerBound(ToDoubleBiFunction<T, T> bound) {
    NegativeDistances.refuse(this, "a metric with a lower bound of your own");
    return DeclaredBuiltIn.of(this, facts(), Optional.of(bound));
  }

  /**
   * Returns whether swapping two objects gives the very same double, so that a join may measure a
   * pair from either side. Mathematical symmetry is not enough where the order changes the
   * rounding.
   */
  default boolean symmetric() {
    return facts().contains(Fact.TRIANGLE_INEQUALITY) && facts().contains(Fact.WHOLE_NUMBERS);
  }

  /**
   * Returns signatures for pairs within {@code radius}, if the metric has any that serve it.
   *
   * @param sample some objects, at least one; the same list gives the same signatures anywhere
   */
  default Optional<Signatures<T>> signatures(List<T> sample, double radius, boolean oneWay) {
    Store<T> store = pack(sample, Workers.ofThisThread());
    Scorer<T> checker = store.newScorer();
    return store
        .keys()
        .flatMap(view -> view.signatures(radius, oneWay))
        .map(signatures ->
            (object, keys, probes) -> {
              checker.bind(object);
              signatures.sign(object, keys, probes);
            });
  }

  /** Returns whether equal objects may be merged by default, which a user's equals rules out. */
  default boolean mergesUnasked() {
    return true;
  }

  /**
   * Returns a number that is the same for any two objects that can be compared: a length, dimension
   * or width, if the metric needs those to agree.
   */
  default long shape(T object) {
    return 0;
  }

  /** As {@link #shape}, under any metric. */
  static <T> long shapeOf(Metric<T> metric, T object) {
    return metric instanceof BuiltIn<T> builtIn ? builtIn.shape(object) : 0;
  }

  /** Returns the store that suits {@code metric}, which may be a user's own function. */
  static <T> Store<T> storeFor(Metric<T> metric, List<? extends T> items, Workers workers) {
    if (metric instanceof BuiltIn<T> builtIn) {
      return builtIn.pack(items, workers);
    }
    // A user's function takes each object many times.
    return new HeapStore<>(items instanceof CompactList ? List.copyOf(items) : items, metric);
  }
}
