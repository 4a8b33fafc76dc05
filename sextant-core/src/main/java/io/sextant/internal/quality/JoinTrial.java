package io.sextant.internal.quality;

import io.sextant.internal.index.JoinInput;
import io.sextant.internal.join.JoinIndex;
import io.sextant.internal.join.JoinSearcher;
import io.sextant.internal.search.NeighbourRows;
import io.sextant.internal.search.SearchGoal;
import io.sextant.run.Execution;
import java.time.Duration;
import java.util.stream.IntStream;

/**
 * Times a join by running a little of it: with its key table if it would build one, on runs of rows
 * from all over the index, each looking only where it would in the join.
 */
record JoinTrial<T>(ProfileSides<T> sides, JoinIndex<T> index, int count) {
  private static final long PATIENCE_NANOS = 200_000_000;

  /** A shorter round is mostly the start of its threads. */
  private static final long SHORT_NANOS = 20_000_000;

  /** A join this quick needs no closer look. */
  private static final long QUICK_NANOS = 50_000_000;

  private static final int RUNS = 32;

  /** Returns the time of the join on an index that is built. */
  static <T> Duration time(
      ProfileSides<T> sides, JoinInput<T> source, double radius, Execution execution) {
    JoinIndex<T> index =
        new JoinIndex<>(
            source,
            sides.keys(),
            sides.left().size(),
            SearchGoal.EVERYTHING.withRadius(radius),
            execution);
    int steps = sides.self() && index.symmetric() ? index.rows() : sides.left().size();
    int most = sides.self() ? index.rows() : steps;
    int count = Math.min(RUNS, most);
    double least = Double.POSITIVE_INFINITY;
    // The quickest round is the one that the compiler and other programs disturbed least.
    for (long spent = 0; spent < PATIENCE_NANOS && least > QUICK_NANOS; ) {
      JoinTrial<T> trial = new JoinTrial<>(sides, index, count);
      long start = System.nanoTime();
      trial.run();
      long nanos = System.nanoTime() - start;
      spent += nanos;
      least = Math.min(least, (double) nanos * steps / count);
      count = nanos < SHORT_NANOS ? (int) Math.min(2L * count, most) : count;
    }
    return index.statistics(0).buildTime().plusNanos((long) least);
  }

  private void run() {
    if (sides.self()) {
      index
          .batchOfRows(count, step -> placeOf(step, index.rows()))
          .run("", () -> this::searchLater, (_, _) -> {});
      return;
    }
    int[] ids = IntStream.range(0, count).map(step -> placeOf(step, sides.left().size())).toArray();
    index
        .batchOf(sides.leftAt(ids))
        .<Integer>run(
            "",
            () ->
                (searcher, step, query) ->
                    sides.search(index, searcher, ids[step], query, NeighbourRows::size, 0),
            (_, _) -> {});
  }

  /** Puts each run in the middle of its share of all the places. */
  private int placeOf(int step, int places) {
    long run = (long) step * RUNS / count;
    return (int) (step + (2 * run + 1) * (places - count) / (2 * RUNS));
  }

  private int searchLater(JoinSearcher<T> searcher, int step, T query) {
    int row = placeOf(step, index.rows());
    int group = index.groupOf(row);
    int id = index.id(row, 0);
    return index.symmetric()
        ? searcher.search(query, group, row + 1, null, Integer.MAX_VALUE).size()
        : searcher
            .search(
                query, group, 0, other -> index.copiesFrom(other, id + 1, id), Integer.MAX_VALUE)
            .size();
  }
}
