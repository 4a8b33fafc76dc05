package io.sextant.internal.metric.vector;

import io.sextant.internal.metric.Scorer;

/** Hands a store's queries and rows to its measure's evaluator. */
final class VectorScorer<T> implements Scorer<T> {
  private static final int CACHE_LINE = 64;

  private final VectorStore<T> store;
  private final Vectors<?> measured;
  private final boolean shortRows;
  private final VectorDistance.Evaluator evaluator;
  private final Vectors<T>.Buffer queries;
  private final Vectors<T>.Buffer rows;
  private final Vectors<double[]>.Buffer images;
  private final double[] image;

  /** Keeps the JIT from dropping reads that only serve to fill the cache. */
  @SuppressWarnings("unused")
  private int fetched;

  VectorScorer(VectorStore<T> store) {
    this.store = store;
    measured = store.measured();
    shortRows = measured.rowBytes() <= CACHE_LINE;
    evaluator = store.measure().newEvaluator(store.vectors(), store.images());
    queries = store.vectors().newReader();
    rows = store.vectors().newReader();
    images = store.images().newReader();
    image = new double[store.images().dimensions()];
  }

  @Override
  public void bind(T object) {
    double[] query = queries.readQuery(object);
    evaluator.bind(query, store.imageOf(query, image));
  }

  @Override
  public void bindRow(int row) {
    evaluator.bind(queries.readRow(row), images.readRow(row));
  }

  @Override
  public T get(int row) {
    return rows.get(row);
  }

  @Override
  public int width() {
    return shortRows ? 16 : 8;
  }

  @Override
  public void distances(int[] some, int count, double limit, double[] out) {
    // Rows that a filter picks are scattered and seldom cached. Fetch them all at once.
    if (some[count - 1] - some[0] != count - 1) {
      fetched += shortRows ? fetchShort(some, count) : fetchLong(some, count);
    }
    for (int i = 0; i < count; i++) {
      out[i] = evaluator.distance(some[i], limit);
    }
  }

  /** Most short rows are hits, so their own numbers are fetched too. */
  private int fetchShort(int[] some, int count) {
    Vectors<T> vectors = store.vectors();
    int sum = 0;
    for (int i = 0; i < count; i++) {
      sum += measured.column().touch(measured.start(some[i]));
      sum += vectors.column().touch(vectors.start(some[i]));
    }
    return sum;
  }

  private int fetchLong(int[] some, int count) {
    int sum = 0;
    for (int i = 0; i < count; i++) {
      sum += measured.column().touch(measured.start(some[i]), measured.rowBytes());
    }
    return sum;
  }

  @Override
  public double distance(int row, double limit) {
    return evaluator.distance(row, limit);
  }
}
