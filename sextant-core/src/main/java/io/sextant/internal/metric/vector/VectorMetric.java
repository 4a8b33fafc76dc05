package io.sextant.internal.metric.vector;

import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Loader;
import io.sextant.metric.Codec;
import io.sextant.metric.Fact;
import io.sextant.metric.VectorType;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A {@link VectorDistance} on one of the types that hold vectors. */
public record VectorMetric<T>(VectorType<T> type, VectorDistance measure) implements BuiltIn<T> {
  @Override
  public double distance(T a, T b) {
    double[] first = new double[type.length(a)];
    double[] second = new double[first.length];
    return measure.distance(first, widenAndMap(a, first), second, widenAndMap(b, second));
  }

  /** Writes an object's numbers to {@code vector}, and returns its image. */
  private double[] widenAndMap(T object, double[] vector) {
    double[] image = new double[measure.imageLength(vector.length)];
    Vectors.widen(type, object, vector);
    measure.map(vector, image);
    return image;
  }

  @Override
  public boolean symmetric() {
    return true;
  }

  @Override
  public Set<Fact> facts() {
    return measure.facts();
  }

  @Override
  public long shape(T vector) {
    return type.length(vector);
  }

  @Override
  public Store<T> pack(List<? extends T> items, Workers workers) {
    return VectorStore.of(measure, Vectors.pack(type, items, workers), workers);
  }

  @Override
  public Store<T> open(Loader in, @Nullable Codec<T> codec) {
    return new VectorStore<>(measure, Vectors.open(type, in), Vectors.open(VectorType.DOUBLES, in));
  }

  @Override
  public Identity identity() {
    return measure.identity(type);
  }
}
