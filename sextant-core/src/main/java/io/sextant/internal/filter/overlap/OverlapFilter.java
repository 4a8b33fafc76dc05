package io.sextant.internal.filter.overlap;

import static io.sextant.internal.kernel.CountKernels.BLOCK_ROWS;
import static io.sextant.internal.kernel.CountKernels.BLOCK_WORDS;

import io.sextant.internal.filter.Arrangement;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.metric.Features;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.Candidates;
import io.sextant.internal.storage.Column;
import java.util.Arrays;

/**
 * A bitmap over the rows for each feature, with the rows sorted by size. A query adds up the
 * bitmaps of its own features, which gives the number that it shares with each row, and so a bound.
 *
 * <p>To limit memory, rare features share bitmaps. That can only raise a count, so the bound holds.
 */
public final class OverlapFilter<T> implements Filter<T> {
  private static final int SAMPLED_ROWS = 1 << 14;
  private static final int FEWEST_BITMAPS = 256;

  /** Bitmaps for each feature of the average row: half a byte, against at least one packed. */
  private static final int BITMAPS_PER_FEATURE = 4;

  final Features<T> features;
  final SizeGroups groups;
  final int blocks;

  /** The bitmaps, end to end. The first holds every row, to pad a query's list with. */
  final Column bitmaps;

  private final int[] bitmapOf;

  private OverlapFilter(
      Features<T> features, SizeGroups groups, int blocks, Column bitmaps, int[] bitmapOf) {
    this.features = features;
    this.groups = groups;
    this.blocks = blocks;
    this.bitmaps = bitmaps;
    this.bitmapOf = bitmapOf;
  }

  /** Builds the filter for a store that has rows and features. */
  public static <T> Arrangement<T> arrange(Store<T> unordered, Workers workers) {
    int rows = unordered.size();
    int[] order = SizeGroups.order(rows, unordered.features().orElseThrow());
    Store<T> store = unordered.select(order, workers);
    Features<T> features = store.features().orElseThrow();
    SizeGroups groups = new SizeGroups(rows, features);

    long budget = FEWEST_BITMAPS + BITMAPS_PER_FEATURE * groups.meanSize();
    int used = (int) Math.min(features.count(), budget);
    int blocks = Math.ceilDiv(rows, BLOCK_ROWS);
    Column bitmaps = Column.allocate((used + 1L) * blocks * BLOCK_WORDS * Long.BYTES);
    OverlapFilter<T> filter =
        new OverlapFilter<>(features, groups, blocks, bitmaps, assign(features, rows, used));
    workers.forEach("indexing", blocks, () -> filter.blockWriter(rows, used));
    return new Arrangement<>(order, store, filter, 0);
  }

  /** Gives the commonest features a bitmap each, and deals the rest round the last quarter. */
  private static int[] assign(Features<?> features, int rows, int bitmaps) {
    long[] byRarity = new long[features.count()];
    Arrays.setAll(byRarity, feature -> feature);
    Features.Reader<?> reader = features.newReader();
    for (long row = 0; row < rows; row += Math.ceilDiv(rows, SAMPLED_ROWS)) {
      int size = reader.readRow((int) row);
      for (int i = 0; i < size; i++) {
        byRarity[reader.features()[i]] -= 1L << Integer.SIZE;
      }
    }
    Arrays.sort(byRarity);
    int shared = Math.ceilDiv(bitmaps, 4);
    int[] bitmapOf = new int[byRarity.length];
    for (int rank = 0; rank < byRarity.length; rank++) {
      bitmapOf[(int) byRarity[rank]] = rank < bitmaps ? 1 + rank : bitmaps - rank % shared;
    }
    return bitmapOf;
  }

  private Workers.Steps blockWriter(int rows, int used) {
    Features.Reader<T> reader = features.newReader();
    long[] words = new long[Math.multiplyExact(used + 1, BLOCK_WORDS)];
    return (from, to) -> {
      for (int block = from; block < to; block++) {
        Arrays.fill(words, 0);
        Arrays.fill(words, 0, BLOCK_WORDS, -1);
        for (int i = 0; i < Math.min(BLOCK_ROWS, rows - block * BLOCK_ROWS); i++) {
          int size = reader.readRow(block * BLOCK_ROWS + i);
          int[] list = reader.features();
          for (int j = 0; j < size; j++) {
            words[bitmapOf[list[j]] * BLOCK_WORDS + i / Long.SIZE] |= 1L << i;
          }
        }
        for (int bitmap = 0; bitmap <= used; bitmap++) {
          bitmaps.write(start(bitmap, block), words, bitmap * BLOCK_WORDS, BLOCK_WORDS);
        }
      }
    };
  }

  /** Returns the byte at which a feature's bitmap starts. */
  long bitmapStart(int feature) {
    return start(bitmapOf[feature], 0);
  }

  private long start(int bitmap, int block) {
    return ((long) bitmap * blocks + block) * BLOCK_WORDS * Long.BYTES;
  }

  @Override
  public Candidates<T> newCandidates() {
    return new OverlapCandidates<>(this);
  }

  @Override
  public long bytes() {
    return bitmaps.bytes() + (long) bitmapOf.length * Integer.BYTES;
  }
}
