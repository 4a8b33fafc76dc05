package io.sextant.internal.metric.vector;

import io.sextant.internal.metric.Points;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;

/** Packed vectors, with the scorer of some metric and, if it has one, its view as points. */
record VectorStore<T>(
    Vectors<T> vectors,
    Function<Vectors<T>, Scorer<T>> scorers,
    Function<Vectors<T>, Optional<Points<T>>> pointView)
    implements Store<T> {

  @Override
  public int size() {
    return vectors.size();
  }

  @Override
  public T get(int row) {
    return vectors.newReader().get(row);
  }

  @Override
  public Scorer<T> newScorer() {
    return scorers.apply(vectors);
  }

  @Override
  public Store<T> select(int[] rows, Workers workers) {
    return new VectorStore<>(vectors.select(rows, workers), scorers, pointView);
  }

  @Override
  public long hash(int row) {
    return vectors.column().hash(vectors.start(row), vectors.rowBytes());
  }

  @Override
  public boolean same(int row, int other) {
    return vectors.column().same(vectors.start(row), vectors.start(other), vectors.rowBytes());
  }

  @Override
  public long bytes() {
    return vectors.column().bytes();
  }

  @Override
  public Optional<Points<T>> points() {
    return pointView.apply(vectors);
  }

  @Override
  public OptionalDouble nanosPerCall() {
    return OptionalDouble.of(
        8 + vectors.dimensions() * (vectors.encoding().size == Byte.BYTES ? 0.08 : 0.3));
  }
}
