package io.sextant.internal.metric.sum;

import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.metric.Part;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;

/** A user's objects, with each of their parts in the store of its own metric. */
record SumStore<T>(List<? extends T> items, List<Term<T, ?>> terms) implements Store<T> {
  record Term<T, P>(Part<T, P> part, Store<P> store) {
    Term<T, P> select(int[] rows, Workers workers) {
      return new Term<>(part, store.select(rows, workers));
    }
  }

  @Override
  public int size() {
    return items.size();
  }

  @Override
  public T get(int row) {
    return items.get(row);
  }

  @Override
  public Scorer<T> newScorer() {
    return new SumScorer<>(this);
  }

  @Override
  public Store<T> select(int[] rows, Workers workers) {
    return new SumStore<>(
        Arrays.stream(rows).mapToObj(this::get).toList(),
        terms.stream().<Term<T, ?>>map(term -> term.select(rows, workers)).toList());
  }

  // Objects that agree in every part may differ elsewhere, and a hit must return its own.

  @Override
  public long hash(int row) {
    return System.identityHashCode(items.get(row));
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public boolean same(int row, int other) {
    return items.get(row) == items.get(other);
  }

  @Override
  public long bytes() {
    return (long) size() * Integer.BYTES
        + terms.stream().mapToLong(term -> term.store.bytes()).sum();
  }

  @Override
  public OptionalDouble nanosPerCall() {
    double nanos =
        terms.stream().mapToDouble(term -> term.store.nanosPerCall().orElse(Double.NaN)).sum();
    return Double.isNaN(nanos) ? OptionalDouble.empty() : OptionalDouble.of(nanos);
  }
}
