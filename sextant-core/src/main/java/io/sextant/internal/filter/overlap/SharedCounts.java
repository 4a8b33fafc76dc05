package io.sextant.internal.filter.overlap;

import static io.sextant.internal.kernel.bits.CountKernels.BLOCK_ROWS;
import static io.sextant.internal.kernel.bits.CountKernels.BLOCK_WORDS;
import static io.sextant.internal.kernel.bits.CountKernels.GROUP;
import static io.sextant.internal.kernel.bits.CountKernels.MIN_PLANES;
import static io.sextant.internal.kernel.bits.CountKernels.WIDE_GROUP;

import io.sextant.internal.kernel.bits.CountKernels;
import io.sextant.internal.metric.Features;
import java.util.Arrays;
import java.util.BitSet;

/**
 * How many features each row shares with a query. A block is counted when first asked for, and its
 * counts are kept, unless it is asked about only once.
 */
final class SharedCounts<T> {
  private static final CountKernels KERNELS = CountKernels.select();

  /** With more features than this, it is quicker to read the rarest first and to stop early. */
  private static final int MANY = 2 * WIDE_GROUP;

  /** Blocks that are counted together when there are posting lists, each of which must be cut. */
  private static final int LISTED_BLOCKS = 32;

  private final OverlapFilter<T> filter;
  private final Features.Reader<T> reader;
  private final BitSet counted = new BitSet();

  /** The query's bitmaps, and then the one that holds every row, as padding. */
  private long[] starts = {};

  private int[] lists = {};
  private long[] counts = {};
  private int planes;
  private int querySize;
  private int mapped;
  private int listed;

  SharedCounts(OverlapFilter<T> filter) {
    this.filter = filter;
    reader = filter.features.newReader();
  }

  void start(T query) {
    querySize = reader.readQuery(query);
    if (starts.length < querySize + WIDE_GROUP) {
      starts = new long[querySize + WIDE_GROUP];
      lists = new int[starts.length];
    }
    mapped = 0;
    listed = 0;
    for (int i = 0; i < querySize; i++) {
      int feature = reader.features()[i];
      if (feature == Features.Reader.UNSEEN) {
        continue;
      }
      if (filter.places.isListed(feature)) {
        lists[listed++] = filter.places.list(feature);
      } else {
        starts[mapped++] = filter.bitmapStart(feature);
      }
    }
    if (mapped > MANY) {
      putRarestFirst();
    }
    Arrays.fill(starts, mapped, padded(WIDE_GROUP), 0);
    int most = padded(GROUP) + listed;
    planes = Math.max(MIN_PLANES, Integer.SIZE - Integer.numberOfLeadingZeros(most));
    counted.clear();
  }

  private void putRarestFirst() {
    Arrays.sort(starts, 0, mapped);
    for (int low = 0, high = mapped - 1; low < high; low++, high--) {
      long start = starts[low];
      starts[low] = starts[high];
      starts[high] = start;
    }
  }

  private int padded(int group) {
    return (mapped + group - 1) & -group;
  }

  int querySize() {
    return querySize;
  }

  /** Returns the number of the query's features that some row has. */
  int seen() {
    return mapped + listed;
  }

  /**
   * Marks which of the given rows share at least {@code least}, in a bitmap that starts with the
   * first one's block. Its other bits mean nothing.
   *
   * @param once whether these rows will hardly be asked about again
   */
  void atLeast(int fromRow, int toRow, int least, boolean once, long[] out) {
    int fromBlock = fromRow / BLOCK_ROWS;
    int toBlock = Math.ceilDiv(toRow, BLOCK_ROWS);
    int allowed = mapped - least;
    if (once && listed == 0 && allowed <= CountKernels.FEW && mapped <= MANY) {
      KERNELS.fewMisses(filter.bitmaps, starts, padded(GROUP), fromBlock, toBlock, allowed, out);
    } else if (once && listed == 0 && allowed <= CountKernels.SOME) {
      int used = padded(WIDE_GROUP);
      KERNELS.someMisses(filter.bitmaps, starts, used, fromRow, toRow, allowed, out);
    } else {
      count(fromBlock, toBlock);
      KERNELS.atLeast(counts, planes, fromBlock, toBlock, least + padded(GROUP) - mapped, out);
    }
  }

  /** Returns one row's count. */
  int of(int row) {
    int block = row / BLOCK_ROWS;
    if (!counted.get(block)) {
      count(block, block + 1);
    }
    int lowest = CountKernels.lowestPlane(row / Long.SIZE, planes);
    int count = 0;
    for (int plane = 0; plane < planes; plane++) {
      count |= (int) ((counts[lowest + plane * BLOCK_WORDS] >>> row) & 1) << plane;
    }
    return count - (padded(GROUP) - mapped);
  }

  private void count(int fromBlock, int toBlock) {
    if (counts.length < filter.blocks * BLOCK_WORDS * planes) {
      counts = new long[filter.blocks * BLOCK_WORDS * planes];
    }
    int unit = listed == 0 ? 1 : LISTED_BLOCKS;
    int end = Math.min(filter.blocks, (toBlock + unit - 1) & -unit);
    for (int from = counted.nextClearBit(fromBlock & -unit); from < end; ) {
      int to = from + 1;
      while (to < end && !counted.get(to)) {
        to++;
      }
      KERNELS.count(filter.bitmaps, starts, padded(GROUP), from, to, counts, planes);
      for (int i = 0; i < listed; i++) {
        addList(lists[i], from, to);
      }
      counted.set(from, to);
      from = counted.nextClearBit(to);
    }
  }

  private void addList(int list, int fromBlock, int toBlock) {
    Postings postings = filter.postings;
    long end = postings.seek(list, (long) toBlock * BLOCK_ROWS);
    for (long entry = postings.seek(list, (long) fromBlock * BLOCK_ROWS); entry < end; entry++) {
      int row = (int) postings.rows().get(entry);
      int lowest = CountKernels.lowestPlane(row >>> 6, planes);
      long carry = 1L << row;
      // Through every plane: stopping with the carry would be a branch that is hard to predict.
      for (int plane = 0; plane < planes; plane++) {
        long bits = counts[lowest + plane * BLOCK_WORDS];
        counts[lowest + plane * BLOCK_WORDS] = bits ^ carry;
        carry &= bits;
      }
    }
  }
}
