package io.sextant.internal.index.segment;

import io.sextant.Plan;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.CandidateBatch;
import io.sextant.internal.search.Candidates;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Searches for the nearest under a distance in whole numbers. The overlap filter reads some bits of
 * every row, even where the answer is one edit away. So where most queries have ended within a
 * small radius, the next ones try that radius's key table first, and go on to the main filter only
 * if it has too few rows. Such queries count toward building the table.
 */
record KeysFirst<T>(Filter<T> main, KeyTables<T> tables, int rows) implements Filter<T> {
  /** With fewer rows, the main filter is about as quick as a table. */
  static final int FEWEST_ROWS = 1 << 14;

  private static final int MOST_RADIUS = 4;
  private static final int QUERIES_PER_CHOICE = 256;

  @Override
  public Candidates<T> newCandidates() {
    return new KeysFirstCandidates();
  }

  private final class KeysFirstCandidates implements Candidates<T> {
    private final Candidates<T> rest = main.newCandidates();

    /** How many of the latest queries ended within each radius. */
    private final int[] endedWithin = new int[MOST_RADIUS + 1];

    /** A bit for each row that the table has offered, and a list by which they are cleared. */
    private final long[] offered = new long[Math.ceilDiv(rows, Long.SIZE)];

    private int[] found = new int[64];
    private int foundCount;
    private int queries;
    private double lastCutoff = Double.POSITIVE_INFINITY;
    private @Nullable Filter<T> table;
    private @Nullable Candidates<T> keys;
    private int radius;

    /** The query, until the main filter has started on it. */
    private @Nullable T pending;

    private int wanted;
    private int first;
    private int last;

    @Override
    public void start(T query, int wanted) {
      learnFromLastQuery();
      for (int i = 0; i < foundCount; i++) {
        offered[found[i] >>> 6] = 0;
      }
      foundCount = 0;
      this.wanted = wanted;
      first = 0;
      last = rows;
      pending = keys == null ? null : query;
      (keys == null ? rest : keys).start(query, wanted);
    }

    private void learnFromLastQuery() {
      for (int within = MOST_RADIUS; within >= lastCutoff && within >= 0; within--) {
        endedWithin[within]++;
      }
      lastCutoff = Double.POSITIVE_INFINITY;
      if (++queries < QUERIES_PER_CHOICE) {
        return;
      }
      // The least radius that serves nearly all that any can.
      radius = 0;
      while (endedWithin[radius] < 0.9 * endedWithin[MOST_RADIUS]) {
        radius++;
      }
      Filter<T> chosen = null;
      // A large radius may never repay its table, where a smaller one does.
      for (int within = radius; within >= 0 && chosen == null; within--) {
        if (endedWithin[within] >= queries / 3) {
          AccessPath<T> path =
              tables.path(within, endedWithin[within], null, Workers.ofThisThread());
          chosen = path.plan == Plan.KEYS ? path.filter : null;
          radius = within;
        }
      }
      keys = chosen == null ? null : chosen.equals(table) ? keys : chosen.newCandidates();
      table = chosen;
      queries = 0;
      Arrays.fill(endedWithin, 0);
    }

    @Override
    public void narrow(int from, int to) {
      first = from;
      last = to;
      (keys == null ? rest : keys).narrow(from, to);
    }

    @Override
    public boolean next(double cutoff, CandidateBatch batch) {
      lastCutoff = cutoff;
      if (pending != null && keys != null) {
        if (keys.next(Math.min(cutoff, radius), batch)) {
          remember(batch);
          return true;
        } else if (cutoff < radius + 1) {
          return false;
        }
        rest.start(pending, wanted);
        rest.narrow(first, last);
        pending = null;
      }
      boolean more = rest.next(cutoff, batch);
      if (foundCount > 0) {
        batch.removeAll(offered);
      }
      return more;
    }

    private void remember(CandidateBatch batch) {
      if (found.length < foundCount + batch.size()) {
        found = Arrays.copyOf(found, 2 * foundCount + batch.size());
      }
      for (int i = 0; i < batch.size(); i++) {
        int row = batch.row(i);
        found[foundCount++] = row;
        offered[row >>> 6] |= 1L << row;
      }
    }

    @Override
    public double remainingBound() {
      return pending != null && keys != null
          ? Math.min(radius + 1, keys.remainingBound())
          : rest.remainingBound();
    }
  }
}
