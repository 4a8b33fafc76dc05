package io.sextant.internal.quality;

import io.sextant.internal.index.JoinInput;
import io.sextant.internal.join.JoinIndex;
import io.sextant.internal.join.JoinSearcher;
import io.sextant.internal.join.Restrictions;
import io.sextant.run.Execution;
import java.time.Duration;

/**
 * Times a self-join by running a little of it: with its key table if it would build one, on runs of
 * rows from all over the index, each looking only where it would in the join.
 */
record JoinTrial<T>(JoinIndex<T> index, int count) {
  private static final long PATIENCE_NANOS = 200_000_000;

  /** A shorter round is mostly the start of its threads. */
  private static final long SHORT_NANOS = 20_000_000;

  /** A join this quick needs no closer look. */
  private static final long QUICK_NANOS = 50_000_000;

  private static final int RUNS = 32;

  /** Returns the time of the join on an index that is built. */
  static <T> Duration time(JoinInput<T> source, double radius, Execution execution) {
    JoinIndex<T> index = JoinIndex.within(source, Restrictions.NONE, radius, execution);
    int steps = index.symmetric() ? index.rows() : index.objects();
    int count = Math.min(RUNS, index.rows());
    double least = Double.POSITIVE_INFINITY;
    // The quickest round is the one that the compiler and other programs disturbed least.
    for (long spent = 0; spent < PATIENCE_NANOS && least > QUICK_NANOS; ) {
      JoinTrial<T> trial = new JoinTrial<>(index, count);
      long start = System.nanoTime();
      index.batchOfRows(count, trial::rowAt).run("", () -> trial::search, (_, _) -> {});
      long nanos = System.nanoTime() - start;
      spent += nanos;
      least = Math.min(least, (double) nanos * steps / count);
      count = nanos < SHORT_NANOS ? (int) Math.min(2L * count, index.rows()) : count;
    }
    return index.statistics(0).buildTime().plusNanos((long) least);
  }

  /** Puts each run in the middle of its share of the rows. */
  private int rowAt(int step) {
    long run = (long) step * RUNS / count;
    return (int) (step + (2 * run + 1) * (index.rows() - count) / (2 * RUNS));
  }

  private int search(JoinSearcher<T> searcher, int step, T query) {
    int row = rowAt(step);
    int id = index.id(row, 0);
    return index.symmetric()
        ? searcher.search(query, 0, row + 1, null, Integer.MAX_VALUE).size()
        : searcher
            .search(query, 0, 0, other -> index.copiesFrom(other, id + 1, id), Integer.MAX_VALUE)
            .size();
  }
}
