package io.sextant.internal.metric;

import io.sextant.internal.metric.key.Keys;
import io.sextant.internal.metric.term.TermVectors;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.LazyList;
import io.sextant.internal.storage.Saver;
import io.sextant.metric.Codec;
import io.sextant.metric.Fact;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * A built-in metric's store, with a user's lower bound, and checks of the facts that the user
 * added.
 */
record DeclaredStore<T>(Store<T> store, DeclaredBuiltIn<T> metric) implements Store<T> {
  @Override
  public Optional<Bounds<T>> bounds() {
    // A sieve rules a row out in less time than it takes to hand the row to a user's function.
    if (metric.lowerBound().isEmpty() || store.sieve().isPresent()) {
      return store.bounds();
    }
    return Optional.of(
        new UserBounds<>(
            new LazyList<>(size(), store::get),
            metric.lowerBound().get(),
            metric.facts().contains(Fact.WHOLE_NUMBERS),
            store.bounds().orElse(null)));
  }

  @Override
  public Scorer<T> newScorer() {
    Scorer<T> scorer = store.newScorer();
    if (!metric.adds(Fact.WHOLE_NUMBERS)) {
      return scorer;
    }
    return new Scorer<>() {
      private @Nullable T query;

      @Override
      public void bind(T query) {
        scorer.bind(query);
        this.query = query;
      }

      @Override
      public T get(int row) {
        return scorer.get(row);
      }

      @Override
      public double distance(int row, double limit) {
        double distance = scorer.distance(row, limit);
        if (distance <= limit && distance != Math.rint(distance)) {
          throw Violations.notWhole(Objects.requireNonNull(query), store.get(row), distance);
        }
        return distance;
      }
    };
  }

  @Override
  public boolean callsUserCode() {
    return metric.addsGeometry() || store.callsUserCode();
  }

  @Override
  public Store<T> select(int[] rows, Workers workers) {
    return new DeclaredStore<>(store.select(rows, workers), metric);
  }

  @Override
  public int size() {
    return store.size();
  }

  @Override
  public T get(int row) {
    return store.get(row);
  }

  @Override
  public long hash(int row) {
    return store.hash(row);
  }

  @Override
  public boolean same(int row, int other) {
    return store.same(row, other);
  }

  @Override
  public long bytes() {
    return store.bytes();
  }

  @Override
  public void save(Saver out, @Nullable Codec<T> codec) {
    store.save(out, codec);
  }

  @Override
  public OptionalDouble nanosPerCall() {
    return store.nanosPerCall();
  }

  @Override
  public Optional<Sieve<T>> sieve() {
    return store.sieve();
  }

  @Override
  public double scansPerPivot() {
    return store.scansPerPivot();
  }

  @Override
  public boolean pivotsNeedSpread() {
    return store.pivotsNeedSpread();
  }

  @Override
  public Optional<Features<T>> features() {
    return store.features();
  }

  @Override
  public Optional<TermVectors<T>> termVectors() {
    return store.termVectors();
  }

  @Override
  public List<Summand<T, ?>> summands() {
    // A user's lower bound is served by a scan, and may be far tighter than the fields.
    return metric.lowerBound().isEmpty() ? store.summands() : List.of();
  }

  @Override
  public Optional<Keys<T>> keys() {
    return store.keys();
  }

  @Override
  public Optional<Infixes<T>> infixes() {
    return store.infixes();
  }

  @Override
  public Optional<Points<T>> points() {
    return store.points();
  }
}
