package io.sextant.internal.index.build;

import io.sextant.internal.index.plan.IndexConfig;
import io.sextant.internal.index.segment.Ids;
import io.sextant.internal.index.segment.LiveSegment;
import io.sextant.internal.index.segment.SegmentIds;
import io.sextant.internal.index.segment.SegmentLabels;
import io.sextant.internal.index.segment.Snapshot;
import io.sextant.internal.run.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/**
 * Decides which segments to merge, and merges them. Only neighbours merge, so ids keep rising from
 * one segment to the next.
 */
public final class Merger<T> {
  /** A segment is merged with the later ones unless it is more than this many times their size. */
  private static final int RATIO = 8;

  /** A segment this small is always merged, since that is quicker than searching it. */
  private static final int FEW = 32;

  /** A segment is rewritten once one in this many of its objects has been removed. */
  private static final int MOST_REMOVED = 4;

  /** About this many objects are merged in the time that a query spends on one more segment. */
  private static final int OBJECTS_PER_VISIT = 8;

  private final SegmentMemoryLimit<T> memoryLimit;
  private final UnaryOperator<Snapshot<T>> flush;
  private final LongAdder calls;
  private final SegmentBuilder<T> builder;
  private final Workers workers;

  /**
   * @param flush may move a new segment from memory to a file
   * @param calls counts the distance calls that are made
   */
  public Merger(
      IndexConfig<T> config,
      SegmentMemoryLimit<T> memoryLimit,
      UnaryOperator<Snapshot<T>> flush,
      LongAdder calls) {
    this.flush = flush;
    this.memoryLimit = memoryLimit;
    this.calls = calls;
    builder = new SegmentBuilder<>(config);
    workers = new Workers(config.execution());
  }

  /** Says whether a segment should join the run of {@code later} objects that follows it. */
  @FunctionalInterface
  private interface MergeRule<T> {
    boolean joins(LiveSegment<T> live, long later);
  }

  /** Merges what keeps the segments few, at a cost for each added object that grows as a log. */
  public Snapshot<T> afterChange(Snapshot<T> snapshot) {
    List<LiveSegment<T>> left =
        snapshot.liveSegments().stream().filter(live -> live.live() > 0).toList();
    return mergeRuns(
        snapshot.with(left.isEmpty() ? List.of(snapshot.liveSegments().getLast()) : left),
        (live, later) -> live.live() <= Math.max(FEW, RATIO * later),
        false);
  }

  /** Merges all, as far as there is room, and lets the filter be fitted anew. */
  public Snapshot<T> compact(Snapshot<T> snapshot) {
    return mergeRuns(snapshot, (_, _) -> true, true);
  }

  private Snapshot<T> mergeRuns(Snapshot<T> snapshot, MergeRule<T> rule, boolean compacting) {
    Snapshot<T> merged = snapshot;
    List<LiveSegment<T>> liveSegments = snapshot.liveSegments();
    for (int to = liveSegments.size(), from; to > 0; to = from) {
      from = to - 1;
      long later = liveSegments.get(from).live();
      while (from > 0
          && rule.joins(liveSegments.get(from - 1), later)
          && fit(liveSegments.subList(from - 1, to))) {
        later += liveSegments.get(--from).live();
      }
      LiveSegment<T> first = liveSegments.get(from);
      boolean wasteful = (long) first.removedCount() * MOST_REMOVED > first.segmentIds().ids.size();
      if (to - from > 1 || compacting || (wasteful && fit(List.of(first)))) {
        merged = merge(merged, from, to, compacting);
      }
    }
    return merged;
  }

  /**
   * Counts queries, and returns the first of the last segments that are now worth merging, or -1.
   * They are once the queries have lost as much time as the merge takes, which keeps the total
   * within twice the best possible.
   */
  public static int worthMerging(List<? extends LiveSegment<?>> liveSegments, long queries) {
    int from = -1;
    long objects = liveSegments.getLast().live();
    for (int i = liveSegments.size() - 1; i > 0; i--) {
      objects += liveSegments.get(i - 1).live();
      SegmentIds<?> segmentIds = liveSegments.get(i).segmentIds();
      segmentIds.visits += queries;
      from = segmentIds.visits * OBJECTS_PER_VISIT >= objects ? i - 1 : from;
    }
    return from;
  }

  /** Merges the segments from {@code from} on, if there is room. */
  public Snapshot<T> mergeLast(Snapshot<T> snapshot, int from) {
    List<LiveSegment<T>> last =
        snapshot.liveSegments().subList(from, snapshot.liveSegments().size());
    last.get(1).segmentIds().visits = 0;
    return fit(last) ? merge(snapshot, from, snapshot.liveSegments().size(), false) : snapshot;
  }

  private boolean fit(List<LiveSegment<T>> liveSegments) {
    long objects = 0;
    long bytes = 0;
    for (LiveSegment<T> live : liveSegments) {
      objects += live.live();
      bytes += memoryLimit.footprint(live);
    }
    return memoryLimit.holds(objects, bytes);
  }

  /** Returns the snapshot with one segment in place of those from {@code from} up to {@code to}. */
  public Snapshot<T> merge(Snapshot<T> snapshot, int from, int to, boolean refit) {
    Snapshot<T> run = snapshot.with(snapshot.liveSegments().subList(from, to));
    List<LiveObjects<T>> parts =
        run.liveSegments().stream()
            .map(live -> new LiveObjects<>(live.segment(), live::isLive))
            .toList();
    SegmentPlanner.Planned<T> planned =
        refit
            ? builder.compact(snapshot.segments(), parts)
            : builder.merge(snapshot.segments(), parts);
    calls.add(planned.calls());
    Ids ids = Ids.of(run.ids().toArray());
    List<LiveSegment<T>> liveSegments = new ArrayList<>(snapshot.liveSegments());
    liveSegments.subList(from, to).clear();
    liveSegments.add(from, LiveSegment.of(planned.segment(), ids, labels(run, ids)));
    return flush.apply(snapshot.with(liveSegments));
  }

  private SegmentLabels labels(Snapshot<T> run, Ids ids) {
    if (run.liveSegments().stream().allMatch(live -> live.segmentIds().labels.bytes() == 0)) {
      return SegmentLabels.NONE;
    }
    return SegmentLabels.of(
        ids.size(),
        at -> texts(run, ids.get(at), SegmentLabels::keyOf),
        at -> texts(run, ids.get(at), SegmentLabels::cellsOf),
        workers);
  }

  private static List<String> texts(
      Snapshot<?> run, long id, BiFunction<SegmentLabels, Integer, List<String>> kind) {
    SegmentIds<?> segmentIds = run.liveSegments().get(run.segmentOf(id)).segmentIds();
    return kind.apply(segmentIds.labels, segmentIds.ids.placeOf(id));
  }
}
