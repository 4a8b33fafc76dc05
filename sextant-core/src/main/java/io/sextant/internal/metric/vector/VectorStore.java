package io.sextant.internal.metric.vector;

import io.sextant.internal.metric.Points;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Sieve;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Saver;
import io.sextant.metric.Codec;
import io.sextant.metric.InvalidObjectException;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Packed vectors, and their images under a measure. */
record VectorStore<T>(VectorDistance measure, Vectors<T> vectors, Vectors<double[]> images)
    implements Store<T> {

  static <T> VectorStore<T> of(VectorDistance measure, Vectors<T> vectors, Workers workers) {
    int length = measure.imageLength(vectors.dimensions());
    Vectors<double[]> images = Vectors.ofDoubles(vectors.size(), length);
    if (length > 0) {
      workers.forEach("preparing", vectors.size(), () -> mapper(measure, vectors, images));
    }
    return new VectorStore<>(measure, vectors, images);
  }

  private static Workers.Steps mapper(
      VectorDistance measure, Vectors<?> vectors, Vectors<?> images) {
    Vectors<?>.Buffer reader = vectors.newReader();
    double[] image = new double[images.dimensions()];
    return (from, to) -> {
      for (int row = from; row < to; row++) {
        try {
          measure.map(reader.readRow(row), image);
        } catch (InvalidObjectException fault) {
          throw fault.at("item", row);
        }
        images.column().write(images.start(row), image, 0, image.length);
      }
    };
  }

  /** Returns the rows that a distance reads. */
  Vectors<?> measured() {
    return measure.measuresImages() ? images : vectors;
  }

  /** Returns a query's image, in {@code scratch} unless there are no rows to set its length. */
  double[] imageOf(double[] query, double[] scratch) {
    double[] image = size() == 0 ? new double[measure.imageLength(query.length)] : scratch;
    measure.map(query, image);
    return image;
  }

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
    return new VectorScorer<>(this);
  }

  @Override
  public Store<T> select(int[] rows, Workers workers) {
    return new VectorStore<>(measure, vectors.select(rows, workers), images.select(rows, workers));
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
    return vectors.column().bytes() + images.column().bytes();
  }

  @Override
  public Optional<Sieve<T>> sieve() {
    return measure.sieve(vectors);
  }

  @Override
  public Optional<Points<T>> points() {
    return Optional.of(measure.points(this));
  }

  /** A scan stops early and reads in order, so it wins unless pivots rule out most rows. */
  @Override
  public boolean pivotsNeedSpread() {
    return true;
  }

  @Override
  public OptionalDouble nanosPerCall() {
    return OptionalDouble.of(measure.cost(measured().encoding()).of(vectors.dimensions()));
  }

  @Override
  public void save(Saver out, @Nullable Codec<T> codec) {
    vectors.save(out);
    images.save(out);
  }
}
