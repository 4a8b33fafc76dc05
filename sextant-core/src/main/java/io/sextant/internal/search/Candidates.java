package io.sextant.internal.search;

/**
 * A filter's state for one thread, which offers the rows that may be near one query after another.
 * {@link RowSearcher} calls {@link #start}, and then {@link #next} until that returns false. It may
 * also abandon a query at any point, so {@code start} must reset everything.
 *
 * <p>The search is exact if an implementation keeps these rules:
 *
 * <ol>
 *   <li>It offers every row within the last cut-off that it was given. It may offer other rows too.
 *   <li>It offers a row at most once for each query.
 *   <li>A bound is never above the distance that the scorer computes, rounding included. {@link
 *       #NO_BOUND} is always right, and so is 0 unless the distance is an inner product's.
 * </ol>
 *
 * <p>The plain scan is the smallest example. A filter that gains from seeing several queries at
 * once implements {@link BatchedCandidates}, and one that relies on a promise about the distance,
 * such as the triangle inequality, implements {@link CheckedCandidates}.
 */
public interface Candidates<T> {
  /** In place of a number of rows wanted: order does not matter, since the cut-off is fixed. */
  int ANY_ORDER = 0;

  /** As {@link #ANY_ORDER}, and the filter may use {@link CandidateBatch#addWithin}. */
  int ONLY_COUNT = -1;

  /** The bound of a row of which nothing is known. */
  double NO_BOUND = Double.NEGATIVE_INFINITY;

  /** Returns what to ask of an inner filter that cannot prove a row to be within the radius. */
  static int measuring(int wanted) {
    return wanted == ONLY_COUNT ? ANY_ORDER : wanted;
  }

  /**
   * Starts on a query that the scorer has accepted.
   *
   * @param wanted how many of the nearest rows are needed, which is quickest if rows come in about
   *     rising order of bound; or {@link #ANY_ORDER} or {@link #ONLY_COUNT}
   */
  void start(T query, int wanted);

  /**
   * Adds some rows, or none, to an empty batch.
   *
   * @param cutoff rows farther than this are not needed; it never rises during a query
   * @return false if the batch is empty and no row within the cut-off remains
   */
  boolean next(double cutoff, CandidateBatch batch);

  /**
   * Returns a lower bound for the needed rows that have not been offered yet. A lazy search hands
   * out the hits below it, so with the default it measures all candidates first.
   */
  default double remainingBound() {
    return NO_BOUND;
  }

  /**
   * Hints, right after {@link #start}, that only the rows from {@code from} up to {@code to} are
   * needed, as in a self-join. The filter may still offer others.
   */
  default void narrow(int from, int to) {}

  /** Gives the rows' ids, once, to a filter that can offer rows in their order. */
  default void settleTiesBy(RowIds ids) {}

  /**
   * Returns a lower bound for the ids of the rows that have not been offered yet. A search may stop
   * once it has enough lower ids at a distance of 0.
   */
  default long leastIdToCome() {
    return 0;
  }
}
