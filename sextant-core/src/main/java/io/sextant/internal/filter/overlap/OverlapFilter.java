package io.sextant.internal.filter.overlap;

import static io.sextant.internal.kernel.bits.CountKernels.BLOCK_ROWS;
import static io.sextant.internal.kernel.bits.CountKernels.BLOCK_WORDS;

import io.sextant.internal.filter.BuiltFilter;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.metric.Features;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.Candidates;
import io.sextant.internal.storage.Column;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import java.util.Arrays;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/**
 * A bitmap over the rows for each feature, with the rows sorted by size. A query adds up the
 * bitmaps of its own features, which gives the number that it shares with each row, and so a bound.
 * {@link FeaturePlaces} says what becomes of rare features.
 */
public final class OverlapFilter<T> implements Filter<T> {
  /** Names this filter in a file. */
  public static final String TAG = "overlap";

  final Features<T> features;
  final SizeGroups groups;
  final FeaturePlaces places;
  final Postings postings;
  final int blocks;

  /** The bitmaps, end to end. The first holds every row, to pad a query's list with. */
  final Column bitmaps;

  /** Takes the bitmaps from {@code column}, given the bytes that they need. */
  private OverlapFilter(
      Features<T> features,
      SizeGroups groups,
      FeaturePlaces places,
      Postings postings,
      LongFunction<Column> column) {
    this.features = features;
    this.groups = groups;
    this.places = places;
    this.postings = postings;
    blocks = Math.ceilDiv(groups.rows(), BLOCK_ROWS);
    bitmaps = column.apply(start(places.bitmaps() + 1, 0));
  }

  /** Builds the filter for a store that has rows and features. */
  public static <T> BuiltFilter<T> arrange(Store<T> unordered, Workers workers) {
    int rows = unordered.size();
    int[] order = SizeGroups.order(rows, unordered.features().orElseThrow(), workers);
    boolean inOrder = IntStream.range(0, rows).allMatch(row -> order[row] == row);
    Store<T> store = inOrder ? unordered : unordered.select(order, workers);
    Features<T> features = store.features().orElseThrow();
    SizeGroups groups = SizeGroups.of(rows, features);
    FeaturePlaces places = FeaturePlaces.of(features, rows, groups.meanSize(), store.bytes());
    Postings postings = Postings.of(features, rows, places);
    OverlapFilter<T> filter =
        new OverlapFilter<>(features, groups, places, postings, Column::allocate);
    // Cold code reads an array far sooner than a column.
    int[] bitmapOf = IntStream.range(0, features.count()).map(places::bitmap).toArray();
    workers.forEach("indexing", filter.blocks, () -> filter.blockWriter(rows, bitmapOf));
    return new BuiltFilter<>(order, store, filter, 0);
  }

  private Workers.Steps blockWriter(int rows, int[] bitmapOf) {
    int used = places.bitmaps();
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
    return start(places.bitmap(feature), 0);
  }

  private long start(int bitmap, int block) {
    // An odd number of cache lines apart, so that bitmaps do not compete for a cache set.
    return ((long) bitmap * (blocks | 1) + block) * BLOCK_WORDS * Long.BYTES;
  }

  @Override
  public void save(Saver out, StoreFormat<T> stores) {
    out.writePart(
        TAG,
        VERSION,
        () -> {
          groups.save(out);
          places.save(out);
          out.writeNumbers(postings.starts());
          out.writeNumbers(postings.rows());
          out.writeColumn(bitmaps);
        });
  }

  /** Reads the body of what {@link #save} wrote. */
  public static <T> Filter<T> open(Loader in, Store<T> store) {
    return new OverlapFilter<>(
        store.features().orElseThrow(() -> in.corrupt("its objects have no features")),
        SizeGroups.open(in, store.size()),
        FeaturePlaces.open(in),
        new Postings(in.readNumbers(), in.readNumbers()),
        _ -> in.readColumn());
  }

  @Override
  public Candidates<T> newCandidates() {
    return new OverlapCandidates<>(this);
  }

  @Override
  public long bytes() {
    return bitmaps.bytes() + places.bytes() + postings.bytes();
  }
}
