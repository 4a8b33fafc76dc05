package io.sextant.internal.metric.series;

import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import java.util.OptionalDouble;
import java.util.function.Function;

/** Packed series, with the scorer of some metric and the rough time of one call. */
record SeriesStore<T>(Series<T> series, Function<Series<T>, Scorer<T>> scorers, double nanos)
    implements Store<T> {

  @Override
  public int size() {
    return series.rows().size();
  }

  @Override
  public T get(int row) {
    return series.get(row);
  }

  @Override
  public Scorer<T> newScorer() {
    return scorers.apply(series);
  }

  @Override
  public Store<T> select(int[] rows, Workers workers) {
    return new SeriesStore<>(
        new Series<>(series.type(), series.rows().select(rows, workers)), scorers, nanos);
  }

  @Override
  public long hash(int row) {
    return series.rows().hash(row);
  }

  @Override
  public boolean same(int row, int other) {
    return series.rows().same(row, other);
  }

  @Override
  public long bytes() {
    return series.rows().bytes();
  }

  @Override
  public OptionalDouble nanosPerCall() {
    return OptionalDouble.of(nanos);
  }
}
