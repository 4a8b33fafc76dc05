package io.sextant.internal.index.segment;

import io.sextant.internal.metric.Store;
import io.sextant.internal.storage.Numbers;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Maps a segment's rows to the index's ids and labels. The segment's own ids count from 0, and are
 * called <em>places</em> here.
 */
public final class SegmentIds<T> {
  private static final int SAMPLE = 16;

  public final Segment<T> segment;
  public final Ids ids;
  public final SegmentLabels labels;

  /** Each place's row. An index that is only searched never needs it. */
  private volatile @Nullable Numbers rows;

  private volatile long meanFootprint;

  /** The queries that it has served beside other segments. Racing threads may lose a few. */
  public long visits;

  public SegmentIds(Segment<T> segment, Ids ids, SegmentLabels labels, @Nullable Numbers rows) {
    this.segment = segment;
    this.ids = ids;
    this.labels = labels;
    this.rows = rows;
  }

  public Store<T> store() {
    return segment.main().store();
  }

  public Numbers rows() {
    Numbers known = rows;
    if (known == null) {
      known = Numbers.of(segment.main().rowsById());
      rows = known;
    }
    return known;
  }

  T get(int place) {
    return store().get((int) rows().get(place));
  }

  /** Estimates the memory that building takes for one of these objects, with its labels. */
  public long meanFootprint(ToLongFunction<T> footprint) {
    if (meanFootprint == 0 && ids.size() > 0) {
      int count = Math.min(SAMPLE, store().size());
      long total = 0;
      for (long i = 0; i < count; i++) {
        total +=
            footprint.applyAsLong(store().get((int) ((2 * i + 1) * store().size() / (2L * count))));
      }
      meanFootprint = total / count + labels.bytes() / ids.size();
    }
    return meanFootprint;
  }

  public long bytes() {
    return segment.bytes() + ids.bytes() + labels.bytes();
  }
}
