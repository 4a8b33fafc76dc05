package io.sextant.internal.metric.text;

import io.sextant.internal.metric.Features;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;

/** Packed texts, with some metric's scorer, features and rough time for a call. */
record TextStore(
    Texts texts,
    Function<Texts, Scorer<String>> scorers,
    Function<Texts, Optional<Features<String>>> featureView,
    double nanos)
    implements Store<String> {

  @Override
  public int size() {
    return texts.symbols().size();
  }

  @Override
  public String get(int row) {
    return texts.get(row, new Symbols());
  }

  @Override
  public Scorer<String> newScorer() {
    return scorers.apply(texts);
  }

  @Override
  public Store<String> select(int[] rows, Workers workers) {
    return new TextStore(texts.select(rows, workers), scorers, featureView, nanos);
  }

  @Override
  public long hash(int row) {
    return texts.symbols().hash(row);
  }

  @Override
  public boolean same(int row, int other) {
    return texts.same(row, other);
  }

  @Override
  public long bytes() {
    return texts.bytes();
  }

  @Override
  public Optional<Features<String>> features() {
    return featureView.apply(texts);
  }

  @Override
  public OptionalDouble nanosPerCall() {
    return OptionalDouble.of(nanos);
  }
}
