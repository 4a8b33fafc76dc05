package io.sextant.internal.index.segment;

import io.sextant.internal.search.Marks;
import io.sextant.internal.search.Removed;
import io.sextant.internal.search.SearchGoal;
import io.sextant.internal.storage.Numbers;
import java.util.Arrays;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A segment together with the deletions that one snapshot has made in it.
 *
 * @param file the segment's file, if it has been written
 * @param marksFile the file of {@code removed}, if that has been written
 */
public record LiveSegment<T>(
    SegmentIds<T> segmentIds,
    @Nullable Removed removed,
    @Nullable FileRef file,
    @Nullable FileRef marksFile) {
  public static <T> LiveSegment<T> of(Segment<T> segment, Ids ids, SegmentLabels labels) {
    return new LiveSegment<>(new SegmentIds<>(segment, ids, labels, null), null, null, null);
  }

  public LiveSegment<T> unwritten() {
    return new LiveSegment<>(segmentIds, removed, null, null);
  }

  public Segment<T> segment() {
    return segmentIds.segment;
  }

  public int removedCount() {
    return removed == null ? 0 : removed.count();
  }

  public int live() {
    return segmentIds.ids.size() - removedCount();
  }

  public boolean isLive(int place) {
    return place >= 0 && (removed == null || !removed.ids().has(place));
  }

  IntStream livePlaces() {
    return IntStream.range(0, segmentIds.ids.size()).filter(this::isLive);
  }

  /** Returns the segment less the objects at these places, which are live and differ. */
  public LiveSegment<T> without(int[] places) {
    Marks ids = removed == null ? Marks.of(segmentIds.ids.size(), null) : removed.ids();
    Marks rows = removed == null ? Marks.of(segmentIds.store().size(), null) : removed.rows();
    Numbers rowOf = segmentIds.rows();
    Removed more =
        new Removed(
            removedCount() + places.length,
            ids.with(places),
            rows.with(Arrays.stream(places).map(place -> (int) rowOf.get(place)).toArray()));
    return new LiveSegment<>(segmentIds, more, file, null);
  }

  /** Returns the goal in terms of the segment's own ids. */
  public SearchGoal own(SearchGoal goal) {
    LongPredicate accepted = goal.accepted();
    if (accepted == null && removed == null) {
      return goal;
    }
    Ids ids = segmentIds.ids;
    return goal.inSegment(
        accepted == null ? null : place -> accepted.test(ids.get(place)), removed);
  }

  public long bytes() {
    return file == null
        ? segmentIds.bytes()
        : file.bytes() + (marksFile == null ? 0 : marksFile.bytes());
  }
}
