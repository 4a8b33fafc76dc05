package io.sextant.internal.filter.overlap;

import static io.sextant.internal.kernel.CountKernels.BLOCK_ROWS;
import static io.sextant.internal.kernel.CountKernels.BLOCK_WORDS;

import io.sextant.internal.kernel.CountKernels;
import io.sextant.internal.search.Batch;
import io.sextant.internal.search.Candidates;
import io.sextant.internal.search.LongHeap;
import java.util.Arrays;

/**
 * Offers rows band by band. A band is the rows of one size whose count of shared features lies in a
 * range, so they have one bound. With a fixed cut-off a size has a single band; otherwise bands are
 * narrow, and come in rising order of bound.
 *
 * <p>Where the bound is the distance, few rows pass once the cut-off is near its end, and order is
 * not worth its price. So a search for the nearest <em>sweeps</em> each size in one band, whose
 * lower end rises as the cut-off falls. Its steps start small, while most rows still pass.
 */
final class OverlapCandidates<T> implements Candidates<T> {
  private static final CountKernels KERNELS = CountKernels.best();

  /** Blocks to a step, so that their counts are still in the first cache when they are compared. */
  private static final int STEP = 16;

  /** Rows to a batch: enough to fill the scorer's lanes. */
  private static final int ENOUGH = 256;

  /** Rows in the first step of a sweep. */
  private static final int FIRST_STEP = 32;

  /**
   * Sizes with fewer rows than this share so much of their blocks that counts are worth keeping.
   */
  private static final int SMALL_GROUP = BLOCK_ROWS / 8;

  private final OverlapFilter<T> filter;
  private final SizeGroups groups;
  private final boolean exact;
  private final SharedCounts<T> counts;
  private final long[] inBand = new long[STEP * BLOCK_WORDS];
  private final long[] aboveBand = new long[STEP * BLOCK_WORDS];

  /** Sizes that have rows left, by the bound of their next band. */
  private final LongHeap waiting = new LongHeap();

  /** For each size, the greatest count whose rows have not been offered. */
  private final int[] tops;

  private boolean ordered;
  private boolean queued;

  /** Whether this may be a lazy stream, whose cut-off never falls. */
  private boolean mayBeLazy;

  private int stepRows;

  // The band in hand.
  private int group;
  private int least;
  private boolean whole;
  private double bound;
  private int nextRow;
  private int endRow;

  OverlapCandidates(OverlapFilter<T> filter) {
    this.filter = filter;
    groups = filter.groups;
    exact = filter.features.exact();
    counts = new SharedCounts<>(filter);
    tops = new int[groups.count()];
  }

  @Override
  public void start(T query, int wanted) {
    ordered = wanted > 0;
    mayBeLazy = wanted == 1;
    stepRows = ordered && exact ? FIRST_STEP : STEP * BLOCK_ROWS;
    counts.start(query);
    queued = false;
    waiting.clear();
    bound = 0;
    nextRow = 0;
    endRow = 0;
  }

  @Override
  public boolean next(double cutoff, Batch batch) {
    if (!queued) {
      queued = true;
      for (int size = 0; size < groups.count(); size++) {
        enqueue(size, mostShared(size), cutoff);
      }
    }
    while (batch.size() < ENOUGH) {
      if (nextRow == endRow) {
        // Rows with a greater bound may not be needed once these are refined.
        boolean pause = ordered && batch.size() > 0 && floor() > bound;
        if (pause || !openBand(cutoff)) {
          break;
        }
      } else if (ordered && exact) {
        raiseLeast(cutoff);
      }
      offerStep(batch);
      if (nextRow == endRow || bound > cutoff) {
        nextRow = endRow;
        enqueue(group, least - 1, cutoff);
      }
      if (ordered && exact && batch.size() > 0) {
        break;
      }
    }
    return batch.size() > 0;
  }

  @Override
  public double floor() {
    double next = waiting.leastKey();
    return nextRow < endRow ? Math.min(bound, next) : next;
  }

  private int mostShared(int size) {
    return Math.min(counts.seen(), groups.size(size));
  }

  private double bound(int size, int shared) {
    return filter.features.bound(counts.querySize(), groups.size(size), shared);
  }

  private void enqueue(int size, int top, double cutoff) {
    double next = top < 0 ? Double.NaN : bound(size, top);
    if (next <= cutoff) {
      tops[size] = top;
      waiting.add(LongHeap.entry(next, size));
    }
  }

  private boolean openBand(double cutoff) {
    if (waiting.isEmpty() || waiting.leastKey() > cutoff) {
      return false;
    }
    group = LongHeap.item(waiting.poll());
    int top = tops[group];
    bound = bound(group, top);
    whole = !ordered || (exact && !(mayBeLazy && cutoff == Double.POSITIVE_INFINITY));
    if (whole) {
      // Rows that share nothing may be most, and are seldom needed: they make a band of their own.
      least = ordered ? Math.min(1, top) : 0;
    } else {
      // Bands widen with depth, so that long objects do not need thousands of them.
      least = Math.max(0, top - (mostShared(group) - top) / 8);
    }
    raiseLeast(cutoff);
    nextRow = groups.start(group);
    endRow = groups.end(group);
    return true;
  }

  /** Leaves out of the band the counts whose bound is beyond the cut-off, but not its top. */
  private void raiseLeast(double cutoff) {
    int low = least;
    least = tops[group];
    while (low < least) {
      int middle = (low + least) >>> 1;
      if (bound(group, middle) <= cutoff) {
        least = middle;
      } else {
        low = middle + 1;
      }
    }
  }

  private void offerStep(Batch batch) {
    int fromBlock = nextRow / BLOCK_ROWS;
    int base = fromBlock * BLOCK_ROWS;
    int from = nextRow - base;
    int to = Math.min(endRow - base, Math.min(from + stepRows, STEP * BLOCK_ROWS));
    int toBlock = fromBlock + Math.ceilDiv(to, BLOCK_ROWS);
    stepRows = Math.min(2 * stepRows, STEP * BLOCK_ROWS);
    boolean once = whole && groups.end(group) - groups.start(group) >= SMALL_GROUP;
    counts.atLeast(fromBlock, toBlock, least, once, inBand);
    // The first band is open at the top, since shared bitmaps can count a feature twice.
    if (tops[group] < mostShared(group)) {
      counts.atLeast(fromBlock, toBlock, tops[group] + 1, once, aboveBand);
      for (int word = 0; word < inBand.length; word++) {
        inBand[word] &= ~aboveBand[word];
      }
    }
    int lastWord = (to - 1) / Long.SIZE;
    inBand[from / Long.SIZE] &= -1L << from;
    inBand[lastWord] &= -1L >>> -to;
    Arrays.fill(inBand, 0, from / Long.SIZE, 0);
    Arrays.fill(inBand, lastWord + 1, inBand.length, 0);
    for (int first = 0; first <= lastWord; first += Long.SIZE) {
      for (long words = KERNELS.nonEmpty(inBand, first); words != 0; words &= words - 1) {
        int word = first + Long.numberOfTrailingZeros(words);
        batch.addAll(base + word * Long.SIZE, inBand[word], bound);
      }
    }
    nextRow = base + to;
  }
}
