package io.sextant.internal.index.persist;

import io.sextant.internal.index.segment.Ids;
import io.sextant.internal.index.segment.Segment;
import io.sextant.internal.index.segment.SegmentIds;
import io.sextant.internal.index.segment.SegmentLabels;
import io.sextant.internal.metric.SpotChecks;
import io.sextant.internal.metric.Store;
import io.sextant.internal.search.Marks;
import io.sextant.internal.search.Removed;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Numbers;
import io.sextant.internal.storage.Saver;
import io.sextant.storage.IndexException;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The values of a segment's file and of its deletion marks. */
final class LiveSegmentFormat<T> {
  private final SegmentFormat<T> segments;

  LiveSegmentFormat(SegmentFormat<T> segments) {
    this.segments = segments;
  }

  void save(SegmentIds<T> segmentIds, Saver out) {
    out.writeInt(segmentIds.ids.size());
    out.writeLong(segmentIds.ids.first());
    optional(segmentIds.ids.offsets(), out, out::writeNumbers);
    out.writeNumbers(segmentIds.rows());
    optional(
        segmentIds.labels.keys(),
        out,
        keys -> {
          out.writeSequences(keys.texts());
          out.writeNumbers(keys.slots());
        });
    optional(segmentIds.labels.cells(), out, out::writeSequences);
    segmentIds.segment.save(out, segments.stores());
    segments.stores().spotChecks(segmentIds.store()).save(out);
  }

  private static <V> void optional(@Nullable V value, Saver out, Consumer<V> writer) {
    out.writeBoolean(value != null);
    if (value != null) {
      writer.accept(value);
    }
  }

  SegmentIds<T> open(Loader in) {
    Ids ids =
        new Ids(
            in.readInt(0, Integer.MAX_VALUE),
            in.readLong(),
            in.readBoolean() ? in.readNumbers() : null);
    Numbers rows = in.readNumbers();
    in.require(ids.size() <= rows.bytes(), "it counts more objects than it has");
    SegmentLabels labels =
        new SegmentLabels(
            in.readBoolean()
                ? new SegmentLabels.KeyTable(in.readSequences(), in.readNumbers())
                : null,
            in.readBoolean() ? in.readSequences() : null);
    Segment<T> segment = segments.open(in);
    Store<T> store = segment.main().store();
    Optional<String> mismatch = SpotChecks.open(in, store.size()).mismatch(store);
    if (mismatch.isPresent()) {
      throw in.refuse(
          IndexException.Problem.OTHER_METRIC,
          "the index was saved under another metric: " + mismatch.get() + ".");
    }
    return new SegmentIds<>(segment, ids, labels, rows);
  }

  static void saveMarks(Removed removed, Saver out) {
    out.writeInt(removed.count());
    out.writeColumn(removed.ids().bits());
    out.writeColumn(removed.rows().bits());
  }

  static Removed openMarks(SegmentIds<?> segmentIds, Loader in) {
    return new Removed(
        in.readInt(1, segmentIds.ids.size()),
        Marks.of(segmentIds.ids.size(), in.readColumn()),
        Marks.of(segmentIds.store().size(), in.readColumn()));
  }
}
