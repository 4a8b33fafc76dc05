package io.sextant.internal.metric.sparse;

import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.Identity;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Loader;
import io.sextant.metric.Codec;
import io.sextant.metric.DataType;
import io.sextant.metric.Fact;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.SparseVector;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A distance between sparse vectors. Each of its sums runs by rising index. */
public record SparseMetric(SparseDistance kind) implements BuiltIn<SparseVector> {
  // Between these, the product of two squared lengths neither overflows nor underflows.
  private static final double LEAST_SQUARE = 1e-140;
  private static final double MOST_SQUARE = 1e140;

  /** Returns a vector's squared length, and throws if that is out of range. */
  static double square(SparseVector vector) {
    double square = 0;
    for (int i = 0; i < vector.size(); i++) {
      square += vector.value(i) * vector.value(i);
    }
    if (vector.size() > 0 && !(square >= LEAST_SQUARE && square <= MOST_SQUARE)) {
      throw new InvalidObjectException("has a length that is neither 0 nor from 1e-70 to 1e70");
    }
    return square;
  }

  @Override
  public double distance(SparseVector a, SparseVector b) {
    double square = square(a);
    double otherSquare = square(b);
    if (kind == SparseDistance.EUCLIDEAN) {
      int[] indexes = new int[b.size()];
      double[] values = new double[b.size()];
      for (int i = 0; i < indexes.length; i++) {
        indexes[i] = b.index(i);
        values[i] = b.value(i);
      }
      return euclidean(a, indexes, values, indexes.length);
    }
    double dot = 0;
    for (int i = 0, j = 0; i < a.size() && j < b.size(); ) {
      int order = Integer.compare(a.index(i), b.index(j));
      dot += order == 0 ? a.value(i) * b.value(j) : 0;
      i += order <= 0 ? 1 : 0;
      j += order >= 0 ? 1 : 0;
    }
    return kind.ofProduct(dot, square, otherSquare);
  }

  /** Adds up the differences themselves, since lengths and a product would lose near vectors'. */
  static double euclidean(SparseVector a, int[] indexes, double[] values, int size) {
    double sum = 0;
    int i = 0;
    for (int j = 0; j < size; j++) {
      for (; i < a.size() && a.index(i) < indexes[j]; i++) {
        sum += a.value(i) * a.value(i);
      }
      double difference =
          i < a.size() && a.index(i) == indexes[j] ? a.value(i++) - values[j] : values[j];
      sum += difference * difference;
    }
    for (; i < a.size(); i++) {
      sum += a.value(i) * a.value(i);
    }
    return Math.sqrt(sum);
  }

  @Override
  public boolean symmetric() {
    return true;
  }

  @Override
  public Set<Fact> facts() {
    return switch (kind) {
      case COSINE -> Set.of(Fact.HAS_SIMILARITY, Fact.THREAD_SAFE);
      case EUCLIDEAN -> Set.of(Fact.TRIANGLE_INEQUALITY, Fact.THREAD_SAFE);
      case INNER_PRODUCT -> Set.of(Fact.HAS_SIMILARITY, Fact.NEGATED_SIMILARITY, Fact.THREAD_SAFE);
    };
  }

  @Override
  public Store<SparseVector> pack(List<? extends SparseVector> items, Workers workers) {
    return SparseVectorStore.pack(kind, items, workers);
  }

  @Override
  public Store<SparseVector> open(Loader in, @Nullable Codec<SparseVector> codec) {
    return SparseVectorStore.open(kind, in);
  }

  @Override
  public Identity identity() {
    String name =
        switch (kind) {
          case COSINE -> "cosine";
          case EUCLIDEAN -> "euclidean";
          case INNER_PRODUCT -> "inner-product";
        };
    return Identity.named(name, DataType.SPARSE);
  }
}
