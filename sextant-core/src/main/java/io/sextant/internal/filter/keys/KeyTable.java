package io.sextant.internal.filter.keys;

import io.sextant.internal.filter.Filter;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.metric.key.Keys;
import io.sextant.internal.search.Candidates;
import io.sextant.internal.storage.Column;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;

/**
 * An entry for each key of each row, in buckets by key. An entry holds the row and its sketch, so a
 * crowded bucket is filtered in one sequential read. Keys are not kept: the sketch also rules out
 * the rows of other keys that share a bucket.
 *
 * @param crowding about how many entries a probe meets
 * @param starts an int for each bucket, the number of entries before it, and then their total
 * @param entries for each bucket, its entries' sketches and then their rows, which ascend
 */
public record KeyTable<T>(
    Keys.Scheme<T> scheme,
    int rows,
    Buckets buckets,
    double crowding,
    Column starts,
    Column entries)
    implements Filter<T> {
  /** Names this filter in a file. */
  private static final String TAG = "keys";

  private static final int LATEST_VERSION = 2;

  static final int ENTRY_BYTES = Long.BYTES + Integer.BYTES;

  /** Returns the number of entries before a bucket, and in the upper half that after it. */
  long range(long key) {
    return starts.getLong((long) buckets.of(key) * Integer.BYTES);
  }

  static int size(long range) {
    return (int) (range >>> Integer.SIZE) - (int) range;
  }

  /** Returns the byte of {@link #entries} at which a bucket's sketches start. */
  static long sketchesAt(long range) {
    return (long) (int) range * ENTRY_BYTES;
  }

  /** Returns the byte of {@link #entries} at which a bucket's rows start. */
  static long rowsAt(long range) {
    return sketchesAt(range) + (long) size(range) * Long.BYTES;
  }

  @Override
  public void save(Saver out, StoreFormat<T> stores) {
    if (!scheme.isSaved()) {
      Filter.super.save(out, stores);
      return;
    }
    out.writePart(
        TAG,
        scheme.version(),
        () -> {
          scheme.save(out);
          out.writeInt(buckets.bits());
          out.writeLong(buckets.multiplier());
          out.writeDouble(crowding);
          out.writeColumn(starts);
          out.writeColumn(entries);
        });
  }

  /** Returns whether a part holds a table that this release can read. */
  public static boolean isIn(Loader.Part part) {
    return part.tag().equals(TAG) && part.version() <= LATEST_VERSION;
  }

  /** Reads what {@link #save} wrote. */
  public static <T> Filter<T> open(Loader.Part part, Store<T> store) {
    Loader in = part.body();
    return new KeyTable<>(
        store
            .keys()
            .orElseThrow(() -> in.corrupt("its objects have no keys"))
            .open(in, part.version()),
        store.size(),
        new Buckets(in.readInt(1, Buckets.MOST_BITS), in.readLong()),
        in.readDouble(),
        in.readColumn(),
        in.readColumn());
  }

  @Override
  public Candidates<T> newCandidates() {
    return new KeyCandidates<>(this);
  }

  @Override
  public long bytes() {
    return starts.bytes() + entries.bytes();
  }
}
