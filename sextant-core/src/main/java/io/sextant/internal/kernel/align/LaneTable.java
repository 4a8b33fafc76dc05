package io.sextant.internal.kernel.align;

/**
 * Aligns one query with several series at once, a series to a vector lane, in floats. That is too
 * rough for a distance, but rules a series out in a fraction of the time. It is not thread-safe.
 */
public interface LaneTable {
  /** Returns how many series are aligned at once. */
  int lanes();

  /** Takes a query, whose points lie one after another. */
  void bind(double[] query);

  /** Puts the first {@code count} numbers of {@code values} in a lane. Lanes fill from 0 up. */
  void load(int lane, double[] values, int count);

  /**
   * Returns a bit for each of the first {@code loaded} lanes that may be within {@code limit}.
   *
   * @param ahead the most places by which the query may be ahead of a series
   * @param behind the most by which it may be behind
   */
  int mayBeWithin(int loaded, double limit, int ahead, int behind);
}
