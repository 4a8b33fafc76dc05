package io.sextant.internal.cluster;

import io.sextant.internal.join.DistanceHeap;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/**
 * The traversal of {@link io.sextant.internal.pivot.FarthestFirst}, for when only the picks are
 * wanted. A row's distance to its nearest pick can only fall. So rows below a bar are left alone,
 * and a row is measured against the later picks only until it falls below the bar. Those that do
 * not are the candidates. Once there are none, the bar is lowered.
 */
public final class LazyFarthestFirst<T> {
  /** A lower bar lets about one in so many rows reach it. */
  private static final int SHARE = 16;

  private static final int SAMPLED_ROWS = 1024;

  /** So few picks are measured at once, since any of them may end a row's turn. */
  private static final int MOST_AT_ONCE = 8;

  private static final double PICKED = -1;

  private final Store<T> store;
  private final Workers workers;
  private final int[] picks;
  private int picked;

  /** Each row's least distance to the first {@link #seen} picks. */
  private final double[] nearest;

  private final int[] seen;

  /** The rows at or above the bar, by negated distance. */
  private final DistanceHeap candidates;

  private double bar;

  /** There must be at least {@code count} rows. */
  public LazyFarthestFirst(Store<T> store, int count, Workers workers) {
    this.store = store;
    this.workers = workers;
    picks = new int[count];
    nearest = new double[store.size()];
    Arrays.fill(nearest, Double.POSITIVE_INFINITY);
    seen = new int[nearest.length];
    candidates = new DistanceHeap(nearest.length);
  }

  /** Hands over each pick's distance and row, in order. */
  public void run(ObjIntConsumer<Double> receiver) {
    Updater updater = new Updater();
    while (picked < picks.length) {
      if (picked > 0 && candidates.isEmpty()) {
        lowerBar();
        continue;
      }
      int row = picked == 0 ? 0 : candidates.poll();
      if (seen[row] == picked) {
        receiver.accept(nearest[row], row);
        nearest[row] = PICKED;
        picks[picked++] = row;
        workers.report("picking", picked, picks.length);
      } else {
        updater.update(row);
        keepIfCandidate(row);
      }
    }
  }

  private void keepIfCandidate(int row) {
    if (nearest[row] >= bar) {
      candidates.add(-nearest[row], row);
    }
  }

  private void lowerBar() {
    int step = Math.ceilDiv(nearest.length, SAMPLED_ROWS);
    double[] sample =
        IntStream.range(0, nearest.length / step)
            .mapToDouble(i -> nearest[i * step])
            .sorted()
            .toArray();
    bar = Math.max(0, sample[sample.length - 1 - sample.length / SHARE]);
    int[] reaching = new int[nearest.length];
    int count = 0;
    for (int row = 0; row < nearest.length; row++) {
      reaching[count] = row;
      count += nearest[row] >= bar ? 1 : 0;
    }
    workers
        .silent()
        .forEach(
            "",
            count,
            () -> {
              Updater updater = new Updater();
              return (from, to) -> {
                for (int i = from; i < to; i++) {
                  updater.update(reaching[i]);
                }
              };
            });
    Arrays.stream(reaching, 0, count).forEach(this::keepIfCandidate);
  }

  /** Serves one thread. */
  private final class Updater {
    private final Scorer<T> scorer = store.newScorer();
    private final int[] rows = new int[MOST_AT_ONCE];
    private final double[] distances = new double[MOST_AT_ONCE];

    void update(int row) {
      scorer.bindRow(row);
      double least = nearest[row];
      int done = seen[row];
      while (done < picked && least >= bar && least > 0) {
        workers.checkCancelled();
        int count = Math.min(picked - done, Math.min(MOST_AT_ONCE, scorer.width()));
        System.arraycopy(picks, done, rows, 0, count);
        scorer.distances(rows, count, least, distances);
        for (int i = 0; i < count; i++) {
          least = distances[i] < least ? distances[i] : least;
        }
        done += count;
      }
      nearest[row] = least;
      seen[row] = least == 0 ? picked : done;
    }
  }
}
