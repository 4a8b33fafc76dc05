package io.sextant.internal.filter.postings;

import io.sextant.internal.metric.term.TermVector;
import io.sextant.internal.metric.term.TermVectors;
import io.sextant.internal.search.CandidateBatch;
import io.sextant.internal.search.Candidates;
import io.sextant.internal.storage.Column;
import java.util.Arrays;
import java.util.function.BiConsumer;

/**
 * Adds up each row's products with the query, from the front of the query's lists.
 *
 * <p>At a given <i>rest</i>, it has read the postings whose tail times the query's tail exceeds
 * that. Both tails shrink toward the commoner terms, so the unread terms that a row shares with the
 * query are its commonest, and by Cauchy-Schwarz they add at most the rest. A row's cosine is thus
 * at most its sum plus the rest.
 *
 * <p>The rest falls in rounds, until measuring the rows whose sums are high enough is cheaper than
 * another round. A search for the nearest measures the highest sums after each round, to learn its
 * cut-off.
 */
final class PostingCandidates<T> implements Candidates<T> {
  /** The sum that stands for a cosine of 1. With all rounding, a sum stays below twice this. */
  private static final int ONE = 1 << 20;

  private static final int PRODUCT_SHIFT = 10;

  /** Is added to the sum of a row that has been offered. */
  private static final int OFFERED = 2 * ONE;

  private static final int QUERY_STRIDE = 4 * ONE;
  private static final int BATCH = 256;
  private static final int RUN = Long.SIZE;

  /** Each product is rounded up, so the sums of a longer query could overflow. It scans. */
  private static final int MOST_TERMS = ONE / 2;

  // These were timed on names of journals and places. The time hardly changes near them.
  private static final double FIRST_REST = 0.75;
  private static final double ROUND_STEP = 0.12;

  /** A row is noted once it shares about so many of the query's terms, or has the sum below. */
  private static final double NOTED_TERMS = 5;

  private static final double NOTED_SUM = 0.2;

  private enum Phase {
    READING,
    OFFERING_NOTED,
    OFFERING_OTHERS
  }

  private final PostingFilter<T> filter;
  private final TermVectors<T> vectors;
  private final BiConsumer<T, TermVector> reader;
  private final UnitVector query;

  /** How many postings are read in the time that one row is measured. */
  private final double postingsPerRow;

  /** Each row's sum above {@link #base}. What lies below that is left from earlier queries. */
  private final int[] sums;

  private int base;

  /** For each of the query's lists, the positions of its next posting and of its end. */
  private long[] cursors = {};

  private long[] ends = {};

  /** So many of the query's first lists, the commonest, have not been needed yet. */
  private int unopened;

  @SuppressWarnings("UnusedVariable") // Keeps the reads that stand in for a prefetch.
  private int touched;

  private final long[] run = new long[RUN];
  private long postingsRead;
  private double rest;

  /** The rows whose sums have reached {@link #noteFrom}, less some that have been offered. */
  private final int[] noted;

  private int notedCount;
  private int noteFrom;
  private long[] ranked = {};

  private Phase phase = Phase.READING;
  private int wanted;
  private int firstRow;
  private int next;

  PostingCandidates(PostingFilter<T> filter) {
    this.filter = filter;
    vectors = filter.vectors();
    reader = vectors.newQueryReader();
    query = new UnitVector(vectors.isSigned());
    postingsPerRow = 10 + vectors.meanTerms() / 2;
    sums = new int[filter.rows()];
    noted = new int[filter.rows()];
  }

  @Override
  public void start(T object, int wanted) {
    this.wanted = wanted;
    if (base > Integer.MAX_VALUE - 2 * QUERY_STRIDE) {
      Arrays.fill(sums, 0);
      base = 0;
    }
    base += QUERY_STRIDE;
    reader.accept(object, query.given);
    query.scale();
    if (cursors.length < query.size) {
      cursors = new long[query.lists.length];
      ends = new long[cursors.length];
    }
    unopened = query.size;
    noteFrom = 1 + (int) (ONE * Math.min(NOTED_SUM, NOTED_TERMS / query.size));
    rest = Double.POSITIVE_INFINITY;
    phase = Phase.READING;
    postingsRead = 0;
    notedCount = 0;
    firstRow = 0;
    next = 0;
    if (query.size > MOST_TERMS) {
      rest = 2;
      phase = Phase.OFFERING_OTHERS;
    }
  }

  @Override
  public void narrow(int from, int to) {
    firstRow = from;
  }

  @Override
  public boolean next(double cutoff, CandidateBatch batch) {
    double least = vectors.leastCosine(query.given.square, cutoff);
    if (phase == Phase.READING) {
      advance(least, batch);
      return true;
    } else if (phase == Phase.OFFERING_NOTED) {
      int needed = neededSum(least);
      for (; next < notedCount && batch.size() < BATCH; next++) {
        offer(noted[next], needed, cutoff, batch);
      }
      if (next == notedCount && needed < noteFrom) {
        phase = Phase.OFFERING_OTHERS;
        next = firstRow;
        return true;
      }
    } else if (neededSum(least) <= 0) {
      offerOthers(cutoff, batch);
    }
    return batch.size() > 0;
  }

  /** Reads another round, or else settles which rows are left to offer. */
  private void advance(double least, CandidateBatch batch) {
    int needed = neededSum(least);
    if (needed >= noteFrom && (rest == 0 || isCheapToMeasure(needed))) {
      phase = Phase.OFFERING_NOTED;
    } else if (rest > 0) {
      // At this rest, the noted rows are all that can match.
      double enough = least - (double) (noteFrom + 3) / ONE;
      double usual = rest > 1 ? FIRST_REST : rest - ROUND_STEP;
      // With a fixed cut-off there is nothing to learn on the way.
      boolean direct = wanted <= 0 || enough > usual - ROUND_STEP / 2;
      read(needed < noteFrom && direct ? Math.min(enough, 1) : usual);
      offerHighest(least, batch);
    } else if (noteFrom > 1) {
      noteAllRead();
      offerHighest(least, batch);
    } else {
      phase = Phase.OFFERING_NOTED;
    }
  }

  /** Offers rows of which no posting has been read. Mostly their distance is plain from that. */
  private void offerOthers(double cutoff, CandidateBatch batch) {
    boolean measured =
        rest == 0
            && vectors.isBoundExactIfDisjoint()
            && !vectors.isSigned()
            && query.size == query.given.size;
    for (; next < sums.length && batch.size() < BATCH; next++) {
      if (sums[next] <= base) {
        double bound = vectors.bound(query.given.square, next, rest);
        if (bound <= cutoff && measured) {
          batch.addMeasured(next, bound);
        } else if (bound <= cutoff) {
          batch.add(next, bound);
        }
      }
    }
  }

  /** Returns the sum that a row needs for a cosine of {@code least}. */
  private int neededSum(double least) {
    return (int) Math.max(-1, Math.min(OFFERED, (least - rest) * ONE - 1));
  }

  /** Returns whether measuring the rows that have the needed sum beats another round. */
  private boolean isCheapToMeasure(int needed) {
    int count = 0;
    for (int i = 0; i < notedCount; i++) {
      int sum = sums[noted[i]] - base;
      count += sum >= needed && sum < OFFERED && noted[i] >= firstRow ? 1 : 0;
    }
    return count * postingsPerRow <= postingsRead + 16L * query.size;
  }

  /** Reads on in each list, until what is unread adds at most {@code newRest} to any row. */
  private void read(double newRest) {
    rest = Math.max(0, newRest);
    // The lists' first reads do not wait for each other, so their misses of the cache overlap.
    for (;
        unopened > 0 && query.tails[unopened - 1] * PostingFilter.LONGEST_TAIL > rest;
        unopened--) {
      cursors[unopened - 1] = filter.start(query.lists[unopened - 1]);
      ends[unopened - 1] = filter.start(query.lists[unopened - 1] + 1);
    }
    for (int i = unopened; i < query.size; i++) {
      touched += filter.postings().touch(cursors[i]);
    }
    for (int i = unopened; i < query.size; i++) {
      double steps = rest / (query.tails[i] * PostingFilter.TAIL_STEP);
      long end =
          add(cursors[i], ends[i], PostingFilter.leastWithTail((int) steps + 1), query.weights[i]);
      postingsRead += (end - cursors[i]) / Long.BYTES;
      cursors[i] = end;
    }
  }

  /** Adds the products of a list's postings from {@code least} up, and returns where they end. */
  private long add(long from, long to, long least, int weight) {
    Column postings = filter.postings();
    long at = from;
    while (at < to && postings.getLong(at) >= least) {
      int count = (int) Math.min(RUN, (to - at) / Long.BYTES);
      postings.read(at, run, count);
      // The run is in falling order of tail.
      int end = count;
      for (int low = run[count - 1] >= least ? count : 1; low < end; ) {
        int middle = (low + end) >>> 1;
        if (run[middle] >= least) {
          low = middle + 1;
        } else {
          end = middle;
        }
      }
      for (long risen = addRun(end, weight); risen != 0; risen &= risen - 1) {
        noted[notedCount++] = PostingFilter.row(run[end - 1 - Long.numberOfTrailingZeros(risen)]);
      }
      at += (long) end * Long.BYTES;
    }
    return at;
  }

  /**
   * Returns a bit for each posting, from the last, whose row has just reached the sum to be noted.
   * To note it here would make each step wait for the one before.
   */
  private long addRun(int count, int weight) {
    int[] sums = this.sums;
    long[] run = this.run;
    int base = this.base;
    int mark = base + noteFrom;
    long risen = 0;
    for (int i = 0; i < count; i++) {
      int row = PostingFilter.row(run[i]);
      // Sign bits stand in for branches that would be hard to predict.
      int before = sums[row] - base;
      before = base + (before & ~(before >> 31));
      int after = before + ((weight * PostingFilter.weight(run[i])) >>> PRODUCT_SHIFT) + 1;
      sums[row] = after;
      risen = 2 * risen + (((before - mark) & ~(after - mark)) >>> 31);
    }
    return risen;
  }

  /** Notes the other rows that share a term, once all lists have been read. */
  private void noteAllRead() {
    if (postingsRead > sums.length / 4) {
      noteByRows();
    } else {
      noteByPostings();
    }
    noteFrom = 1;
  }

  private void noteByRows() {
    for (int row = firstRow; row < sums.length; row++) {
      if (sums[row] > base && sums[row] < base + noteFrom) {
        noted[notedCount++] = row;
      }
    }
  }

  private void noteByPostings() {
    // A row is noted at its first posting, and its sum is negated to show that.
    int first = notedCount;
    for (int i = 0; i < query.size; i++) {
      for (long at = filter.start(query.lists[i]); at < ends[i]; at += Long.BYTES) {
        int row = PostingFilter.row(filter.postings().getLong(at));
        if (sums[row] > 0 && sums[row] < base + noteFrom) {
          sums[row] = -sums[row];
          noted[notedCount++] = row;
        }
      }
    }
    for (int i = first; i < notedCount; i++) {
      sums[noted[i]] = -sums[noted[i]];
    }
  }

  /** Offers the noted rows with the highest sums, as many as are wanted, unless they have been. */
  private void offerHighest(double least, CandidateBatch batch) {
    if (wanted <= 0) {
      return;
    }
    int most = (int) Math.min(notedCount, wanted + 1L);
    if (ranked.length < 2 * most + 8) {
      ranked = new long[2 * most + 8];
    }
    int size = 0;
    int floor = Math.max(0, neededSum(least));
    for (int i = 0; i < notedCount; i++) {
      int sum = (sums[noted[i]] - base) & (OFFERED - 1);
      if (sum >= floor && noted[i] >= firstRow) {
        ranked[size++] = (long) -sum << Integer.SIZE | noted[i];
        if (size == 2 * most + 8) {
          Arrays.sort(ranked, 0, size);
          size = most;
          floor = 1 - (int) (ranked[most - 1] >> Integer.SIZE);
        }
      }
    }
    Arrays.sort(ranked, 0, size);
    for (int i = 0; i < Math.min(size, most); i++) {
      offer((int) ranked[i], 0, Double.POSITIVE_INFINITY, batch);
    }
  }

  private void offer(int row, int needed, double cutoff, CandidateBatch batch) {
    int sum = Math.max(0, sums[row] - base);
    if (sum >= needed && sum < OFFERED && row >= firstRow) {
      double bound = vectors.bound(query.given.square, row, (double) sum / ONE + rest);
      if (bound <= cutoff) {
        batch.add(row, bound);
        sums[row] = base + sum + OFFERED;
      }
    }
  }
}
