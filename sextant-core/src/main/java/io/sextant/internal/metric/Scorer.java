package io.sextant.internal.metric;

/** Measures rows of a store against one query at a time. It holds scratch space for one thread. */
public interface Scorer<T> {
  /** The most rows that a scorer wants at once. */
  int MAX_WIDTH = 32;

  /**
   * Does the work that depends on the query alone.
   *
   * @throws io.sextant.metric.InvalidObjectException if the metric cannot measure the query
   */
  void bind(T query);

  /** Binds one of the store's own rows. */
  default void bindRow(int row) {
    bind(get(row));
  }

  /** Measures a row, as {@link io.sextant.metric.Metric#distance(Object, Object, double)} does. */
  double distance(int row, double limit);

  /** Returns a row's object, as the store does, but with this scorer's scratch space. */
  T get(int row);

  /** Returns the greatest distance at which a row can match, whatever a search asks for. */
  default double farthestMatch() {
    return Double.POSITIVE_INFINITY;
  }

  /** Returns how many rows are best measured in one call of {@link #distances}. */
  default int width() {
    return 1;
  }

  /** Measures the first {@code count} rows, which are at most {@link #MAX_WIDTH}. */
  default void distances(int[] rows, int count, double limit, double[] out) {
    for (int i = 0; i < count; i++) {
      out[i] = distance(rows[i], limit);
    }
  }
}
