package io.sextant.internal.filter.overlap;

import static io.sextant.internal.kernel.bits.CountKernels.BLOCK_ROWS;
import static io.sextant.internal.kernel.bits.CountKernels.BLOCK_WORDS;

import io.sextant.internal.algebra.LongHeap;
import io.sextant.internal.kernel.bits.CountKernels;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.search.CandidateBatch;
import io.sextant.internal.search.Candidates;

/**
 * Offers rows band by band. A band is the rows of one size whose count of shared features lies in a
 * range, so they have one bound. With a fixed cut-off a size has a single band; otherwise bands are
 * narrow, and come in rising order of bound.
 *
 * <p>Where the bound is the distance, few rows pass once the cut-off is near its end, and keeping
 * an order costs more than it saves. So a search for the nearest gets a cut-off from a few
 * <em>seed</em> rows, and then sweeps each size in one band, whose lower end rises as the cut-off
 * falls. Its steps start small, while most rows still pass. A lazy stream has no cut-off, and keeps
 * narrow bands. Under any other bound, small sizes also come in one band once the cut-off has
 * settled.
 */
final class OverlapCandidates<T> implements Candidates<T> {
  private static final CountKernels KERNELS = CountKernels.select();

  /** Blocks to a step, so that their counts are still in the first cache when they are compared. */
  private static final int STEP = 16;

  /** Rows to a batch: enough to fill the scorer's lanes. */
  private static final int ENOUGH = 256;

  /** Up to so many words of a band are quicker to test one by one. */
  private static final int FEW_WORDS = 24;

  private static final int FEWEST_SEEDS = 32;

  /** Once so many rows are offered, and four for each that is wanted, the cut-off falls little. */
  private static final int SETTLED = 64;

  /**
   * Sizes of at most so many rows have narrow bands that are too small to repay their setting up.
   */
  private static final int NARROW_BAND_GROUP = 2 * BLOCK_ROWS;

  /**
   * Sizes with fewer rows than this share so much of their blocks that counts are worth keeping.
   */
  private static final int SMALL_GROUP = BLOCK_ROWS / 8;

  /** Sizes with at most this many rows are quicker to test row by row. */
  private static final int TINY_GROUP = 16;

  private final OverlapFilter<T> filter;
  private final SizeGroups groups;
  private final SharedCounts<T> counts;
  private final long[] inBand = new long[STEP * BLOCK_WORDS];
  private final long[] aboveBand = new long[STEP * BLOCK_WORDS];

  /** Sizes that have rows left, by the bound of their next band. */
  private final LongHeap waiting = new LongHeap();

  /** For each size, the greatest count whose rows have not been offered. */
  private final int[] tops;

  private int firstRow;
  private int wanted;
  private boolean ordered;
  private boolean sweeps;
  private boolean queued;
  private int stepRows;
  private int firstSeed;
  private int seeds;
  private int offered;

  // The current band.
  private int group;
  private int least;
  private boolean whole;
  private double bound;
  private int nextRow;
  private int endRow;

  OverlapCandidates(OverlapFilter<T> filter) {
    this.filter = filter;
    groups = filter.groups;
    counts = new SharedCounts<>(filter);
    tops = new int[groups.count()];
  }

  @Override
  public void start(T query, int wanted) {
    this.wanted = wanted;
    ordered = wanted > 0;
    sweeps = ordered && filter.features.exact();
    stepRows = sweeps ? FEWEST_SEEDS : STEP * BLOCK_ROWS;
    counts.start(query);
    queued = false;
    waiting.clear();
    seeds = 0;
    offered = 0;
    bound = 0;
    nextRow = 0;
    endRow = 0;
    firstRow = 0;
  }

  @Override
  public void narrow(int from, int to) {
    firstRow = from;
  }

  @Override
  public boolean next(double cutoff, CandidateBatch batch) {
    if (!queued) {
      queued = true;
      for (int size = 0; size < groups.count(); size++) {
        if (groups.end(size) > firstRow) {
          enqueue(size, mostShared(size), cutoff);
        }
      }
      if (sweeps && cutoff == Double.POSITIVE_INFINITY) {
        offerSeeds(batch);
      }
    }
    while (batch.size() < (sweeps ? 1 : ENOUGH)) {
      if (nextRow == endRow) {
        // Rows with a greater bound may not be needed once these are refined.
        // Early batches are small. Later ones at least fill the scorer's lanes.
        int enough = Math.min(offered, Scorer.MAX_WIDTH);
        boolean pause = ordered && batch.size() > enough && remainingBound() > bound;
        if (pause || waiting.isEmpty() || waiting.leastKey() > cutoff) {
          break;
        }
        group = LongHeap.item(waiting.poll());
        boolean settled = offered > SETTLED + 4L * wanted && groupRows() <= NARROW_BAND_GROUP;
        whole = !ordered || ((sweeps || settled) && cutoff < Double.POSITIVE_INFINITY);
        if (whole && groupRows() <= TINY_GROUP) {
          offerEach(cutoff, batch);
          continue;
        }
        openBand(cutoff);
      } else if (sweeps) {
        raiseLeast(cutoff);
      }
      if (bound <= cutoff) {
        offerStep(batch);
      }
      if (nextRow == endRow || bound > cutoff) {
        nextRow = endRow;
        enqueue(group, least - 1, cutoff);
      }
    }
    offered += batch.size();
    return batch.size() > 0;
  }

  @Override
  public double remainingBound() {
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
      // Where order does not matter, sizes come as they lie in memory, which the processor reads
      // ahead.
      waiting.add(LongHeap.entry(ordered ? next : 0, size));
    }
  }

  private void offerSeeds(CandidateBatch batch) {
    seeds = Math.min(groups.rows(), Math.max(FEWEST_SEEDS, wanted));
    firstSeed = Math.min(groups.rows() - seeds, groups.start(LongHeap.item(waiting.peek())));
    for (int i = 0; i < seeds; i++) {
      batch.add(firstSeed + i, 0);
    }
  }

  private int groupRows() {
    return groups.end(group) - groups.start(group);
  }

  /** Offers what is left of a size row by row, each by its own count. */
  private void offerEach(double cutoff, CandidateBatch batch) {
    for (int row = groups.start(group); row < groups.end(group); row++) {
      int shared = Math.min(counts.of(row), mostShared(group));
      double own = bound(group, shared);
      boolean seed = row >= firstSeed && row < firstSeed + seeds;
      if (own <= cutoff && shared <= tops[group] && !seed) {
        batch.add(row, own);
      }
    }
  }

  private void openBand(double cutoff) {
    int top = tops[group];
    bound = bound(group, top);
    if (whole) {
      // Rows that share nothing may be most, and are seldom needed: they make a band of their own.
      least = ordered ? Math.min(1, top) : 0;
    } else {
      // Bands widen with depth, so that long objects do not need thousands of them.
      least = Math.max(0, top - (mostShared(group) - top) / 8);
    }
    raiseLeast(cutoff);
    nextRow = Math.max(firstRow, groups.start(group));
    endRow = groups.end(group);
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

  private void offerStep(CandidateBatch batch) {
    int base = nextRow & -BLOCK_ROWS;
    int from = nextRow - base;
    int to = Math.min(endRow - base, Math.min(from + stepRows, STEP * BLOCK_ROWS));
    stepRows = Math.min(2 * stepRows, STEP * BLOCK_ROWS);
    boolean once = whole && groupRows() >= SMALL_GROUP;
    counts.atLeast(nextRow, base + to, least, once, inBand);
    int firstWord = from / Long.SIZE;
    int lastWord = (to - 1) / Long.SIZE;
    // The first band is open at the top, since shared bitmaps can count a feature twice.
    if (tops[group] < mostShared(group)) {
      counts.atLeast(nextRow, base + to, tops[group] + 1, once, aboveBand);
      for (int word = firstWord; word <= lastWord; word++) {
        inBand[word] &= ~aboveBand[word];
      }
    }
    inBand[firstWord] &= -1L << from;
    inBand[lastWord] &= -1L >>> -to;
    for (int seed = Math.max(from, firstSeed - base);
        seed < Math.min(to, firstSeed + seeds - base);
        seed++) {
      inBand[seed / Long.SIZE] &= ~(1L << seed);
    }
    for (int first = firstWord & -Long.SIZE; first <= lastWord; first += Long.SIZE) {
      long words = nonEmpty(Math.max(first, firstWord), Math.min(first + Long.SIZE - 1, lastWord));
      for (; words != 0; words &= words - 1) {
        int word = first + Long.numberOfTrailingZeros(words);
        batch.addAll(base + word * Long.SIZE, inBand[word], bound);
      }
    }
    nextRow = base + to;
  }

  /** Returns a bit for each of the band's words that is not zero, among at most 64 aligned ones. */
  private long nonEmpty(int first, int last) {
    if (last - first >= FEW_WORDS) {
      return KERNELS.nonEmpty(inBand, first & -Long.SIZE) & (-1L << first) & (-1L >>> ~last);
    }
    long words = 0;
    for (int word = first; word <= last; word++) {
      words |= (inBand[word] | -inBand[word]) >>> (Long.SIZE - 1) << word;
    }
    return words;
  }
}
