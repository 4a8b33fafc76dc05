package io.sextant.internal.filter.overlap;

import io.sextant.internal.metric.Features;
import io.sextant.internal.storage.Column;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import java.util.Arrays;

/**
 * Where each feature's rows are kept. The commonest features have a bitmap each, numbered from 1 in
 * falling order of frequency. If memory does not allow that for all, the rest get posting lists
 * where counts should stay exact, and otherwise share bitmaps. Sharing can only raise a count, so
 * the bound holds.
 *
 * @param places an int for each feature: its bitmap, or else the complement of its list's number
 */
record FeaturePlaces(Column places, int bitmaps, int lists) {
  private static final int SAMPLED_ROWS = 1 << 14;
  private static final int FEWEST_BITMAPS = 256;

  /** Bitmaps for each feature of the average row: half a byte, against at least one packed. */
  private static final int BITMAPS_PER_FEATURE = 4;

  /** What the filter may take for a row, beyond as much as the row takes itself. */
  private static final int SPARE_BYTES = 48;

  static FeaturePlaces of(Features<?> features, int rows, long meanSize, long storeBytes) {
    int stride = Math.ceilDiv(rows, SAMPLED_ROWS);
    long[] byRarity = rank(features, rows, stride);
    long allowedBits = (storeBytes / rows + SPARE_BYTES) * Byte.SIZE;
    long budget = FEWEST_BITMAPS + BITMAPS_PER_FEATURE * meanSize;
    if (features.exact()) {
      budget = features.count() <= allowedBits ? allowedBits : allowedBits / 2;
    }
    int bitmaps = (int) Math.min(features.count(), budget);

    long entries = 0;
    for (int rank = bitmaps; rank < byRarity.length; rank++) {
      entries -= (byRarity[rank] >> Integer.SIZE) * stride;
    }
    boolean listsFit = Postings.fit(entries, rows, (allowedBits - bitmaps) * rows / Byte.SIZE);
    int lists = features.exact() && listsFit ? features.count() - bitmaps : 0;

    int shared = Math.ceilDiv(bitmaps, 4);
    Column places = Column.allocate((long) byRarity.length * Integer.BYTES);
    for (int rank = 0; rank < byRarity.length; rank++) {
      int rare = lists > 0 ? ~(rank - bitmaps) : bitmaps - rank % shared;
      places.setInt(at((int) byRarity[rank]), rank < bitmaps ? 1 + rank : rare);
    }
    return new FeaturePlaces(places, bitmaps, lists);
  }

  void save(Saver out) {
    out.writeColumn(places);
    out.writeInt(bitmaps);
    out.writeInt(lists);
  }

  static FeaturePlaces open(Loader in) {
    return new FeaturePlaces(in.readColumn(), in.readInt(), in.readInt());
  }

  /**
   * Returns the features from the commonest on, each with its negated frequency in the upper half.
   */
  private static long[] rank(Features<?> features, int rows, int stride) {
    long[] byRarity = new long[features.count()];
    Arrays.setAll(byRarity, feature -> feature);
    Features.Reader<?> reader = features.newReader();
    for (long row = 0; row < rows; row += stride) {
      int size = reader.readRow((int) row);
      for (int i = 0; i < size; i++) {
        byRarity[reader.features()[i]] -= 1L << Integer.SIZE;
      }
    }
    Arrays.sort(byRarity);
    return byRarity;
  }

  private static long at(int feature) {
    return (long) feature * Integer.BYTES;
  }

  boolean isListed(int feature) {
    return places.getInt(at(feature)) < 0;
  }

  int list(int feature) {
    return ~places.getInt(at(feature));
  }

  /** Returns a feature's bitmap; for a listed feature that is bitmap 0, which holds every row. */
  int bitmap(int feature) {
    return Math.max(0, places.getInt(at(feature)));
  }

  long bytes() {
    return places.bytes();
  }
}
