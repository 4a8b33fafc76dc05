package io.sextant.internal.metric.sparse;

import io.sextant.internal.cost.DistanceCosts;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.term.TermVector;
import io.sextant.internal.metric.term.TermVectors;
import io.sextant.internal.storage.Sequences;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiConsumer;

/**
 * Rows of terms with a value for each. A row lists its terms in the order in which the metric adds
 * up their products, so that every store gives the metric's own double.
 */
abstract class SparseStore<T> implements Store<T>, TermVectors<T> {
  final SparseDistance distance;
  final SparseRows rows;

  /** No row's squared length is greater. Only the inner product reads it. */
  final double mostSquare;

  SparseStore(SparseDistance distance, SparseRows rows, double mostSquare) {
    this.distance = distance;
    this.rows = rows;
    this.mostSquare = mostSquare;
  }

  /** Fills in the values of the terms in {@code out}, which lie from place {@code start} on. */
  abstract void readValues(long start, TermVector out);

  @Override
  public int size() {
    return rows.terms().size();
  }

  @Override
  public double meanTerms() {
    return rows.terms().meanLength();
  }

  @Override
  public RowReader newRowReader() {
    return this::read;
  }

  @Override
  public boolean isBoundExactIfDisjoint() {
    return distance != SparseDistance.EUCLIDEAN;
  }

  void read(int row, TermVector out) {
    Sequences terms = rows.terms();
    long start = terms.start(row);
    out.size = terms.length(row);
    out.reserve(out.size);
    terms.values().read(start, out.size, out.terms);
    readValues(start, out);
    out.square = rows.square(row);
  }

  @Override
  public double leastCosine(double querySquare, double cutoff) {
    return distance.leastCosine(querySquare, mostSquare, cutoff);
  }

  @Override
  public double bound(double querySquare, int row, double cosine) {
    return distance.bound(
        querySquare, distance == SparseDistance.COSINE ? 1 : rows.square(row), cosine);
  }

  @Override
  public OptionalDouble nanosPerCall() {
    return OptionalDouble.of(DistanceCosts.SPARSE.of(meanTerms()));
  }

  @Override
  public Optional<TermVectors<T>> termVectors() {
    return Optional.of(this);
  }

  /** Measures by products, with the query spread over an array that has a place for each term. */
  @Override
  public Scorer<T> newScorer() {
    return new Scorer<>() {
      private final BiConsumer<T, TermVector> reader = newQueryReader();
      private final TermVector query = new TermVector();
      private final TermVector other = new TermVector();
      private final double[] byTerm = new double[termCount()];

      @SuppressWarnings("UnusedVariable") // Keeps the reads that stand in for a prefetch.
      private int touched;

      @Override
      public void bind(T object) {
        for (int i = 0; i < query.size; i++) {
          byTerm[query.terms[i]] = 0;
        }
        reader.accept(object, query);
        for (int i = 0; i < query.size; i++) {
          byTerm[query.terms[i]] = query.values[i];
        }
      }

      @Override
      public double distance(int row, double limit) {
        read(row, other);
        double dot = 0;
        for (int i = 0; i < other.size; i++) {
          dot += byTerm[other.terms[i]] * other.values[i];
        }
        return distance.ofProduct(dot, query.square, other.square);
      }

      @Override
      public int width() {
        return 8;
      }

      @Override
      public void distances(int[] batch, int count, double limit, double[] out) {
        for (int i = 0; i < count; i++) {
          touched += rows.touch(batch[i]);
        }
        Scorer.super.distances(batch, count, limit, out);
      }

      @Override
      public T get(int row) {
        return SparseStore.this.get(row);
      }
    };
  }
}
