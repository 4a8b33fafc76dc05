package io.sextant.internal.metric.vector;

import io.sextant.internal.metric.Scorer;

/** Hands a store's queries and rows to its measure's ruler. */
final class VectorScorer<T> implements Scorer<T> {
  private final VectorStore<T> store;
  private final Vectors<?> measured;
  private final Measure.Ruler ruler;
  private final Vectors<T>.Buffer queries;
  private final Vectors<T>.Buffer rows;
  private final double[] image;

  /** Keeps the JIT from dropping reads that only serve to fill the cache. */
  @SuppressWarnings("unused")
  private int fetched;

  VectorScorer(VectorStore<T> store) {
    this.store = store;
    measured = store.measured();
    ruler = store.measure().newRuler(store.vectors(), store.images());
    queries = store.vectors().newReader();
    rows = store.vectors().newReader();
    image = new double[store.images().dimensions()];
  }

  @Override
  public void bind(T object) {
    double[] query = queries.readQuery(object);
    ruler.bind(query, store.imageOf(query, image));
  }

  @Override
  public T get(int row) {
    return rows.get(row);
  }

  @Override
  public int width() {
    return 8;
  }

  @Override
  public void distances(int[] some, int count, double limit, double[] out) {
    // Rows that a filter picks are scattered and seldom cached. Fetch them all at once.
    if (some[count - 1] - some[0] != count - 1) {
      for (int i = 0; i < count; i++) {
        fetched += measured.column().touch(measured.start(some[i]), measured.rowBytes());
      }
    }
    for (int i = 0; i < count; i++) {
      out[i] = ruler.distance(some[i], limit);
    }
  }

  @Override
  public double distance(int row, double limit) {
    return ruler.distance(row, limit);
  }
}
