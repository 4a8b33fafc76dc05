package io.sextant.internal.index.build;

import io.sextant.internal.index.plan.IndexConfig;
import io.sextant.internal.index.segment.Ids;
import io.sextant.internal.index.segment.LiveSegment;
import io.sextant.internal.index.segment.Segment;
import io.sextant.internal.index.segment.SegmentIds;
import io.sextant.internal.index.segment.SegmentLabels;
import io.sextant.internal.index.segment.Snapshot;
import io.sextant.internal.run.Workers;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

  /** One of the builder's ways to make a segment of some of the {@code current} ones' objects. */
  @FunctionalInterface
  private interface Rebuild<T> {
    SegmentPlanner.Planned<T> of(List<Segment<T>> current, List<LiveObjects<T>> parts);
  }

  /** The segments from {@code from} up to {@code to}, which are to become one. */
  private record Run(int from, int to) {}

  /** Merges what keeps the segments few, at a cost for each added object that grows as a log. */
  public Snapshot<T> afterChange(Snapshot<T> snapshot) {
    return withoutRemovedPivots(mergeSmall(snapshot, 0, Long.MAX_VALUE));
  }

  /** Returns whether {@link #afterChange} has anything to do. */
  public boolean isDue(Snapshot<T> snapshot) {
    return !runs(snapshot.liveSegments(), 0, Long.MAX_VALUE, false).isEmpty()
        || !modelsWithRemovedPivots(snapshot).isEmpty();
  }

  /**
   * Runs the merges of up to {@code most} objects, and leaves the first {@code frozen} segments.
   */
  public Snapshot<T> mergeSmall(Snapshot<T> snapshot, int frozen, long most) {
    builder.noteModels(snapshot.segments());
    Snapshot<T> merged = snapshot.withoutEmpty(frozen);
    for (Run run : runs(merged.liveSegments(), frozen, most, false)) {
      merged = merge(merged, run.from, run.to);
    }
    return merged;
  }

  /** Merges all, as far as there is room, and lets the filter be fitted anew. */
  public Snapshot<T> compact(Snapshot<T> snapshot) {
    Snapshot<T> merged = snapshot;
    for (Run run : runs(snapshot.liveSegments(), 0, Long.MAX_VALUE, true)) {
      merged = merge(merged, run.from, run.to, builder::compact);
    }
    return withoutRemovedPivots(merged);
  }

  /** Lists the runs to merge, from the last on, so that no merge moves a later run. */
  private List<Run> runs(List<LiveSegment<T>> all, int frozen, long most, boolean compacting) {
    List<Run> runs = new ArrayList<>();
    for (int to = all.size(), from; to > frozen; to = from) {
      from = to - 1;
      long objects = all.get(from).live();
      for (; from > frozen; objects += all.get(--from).live()) {
        int earlier = all.get(from - 1).live();
        boolean joins = earlier <= Math.max(FEW, RATIO * objects) && earlier + objects <= most;
        if (!(joins || compacting) || !fit(all.subList(from - 1, to))) {
          break;
        }
      }
      LiveSegment<T> first = all.get(from);
      boolean wasteful = (long) first.removedCount() * MOST_REMOVED > first.segmentIds().ids.size();
      if (to - from > 1 || compacting || (wasteful && objects <= most && fit(List.of(first)))) {
        runs.add(new Run(from, to));
      }
    }
    return runs;
  }

  /**
   * A model keeps copies of its pivots, so a removed object would outlive its row there. Each
   * segment with such a model gets a new one. The oldest comes last, since additions share the
   * latest model.
   */
  private Snapshot<T> withoutRemovedPivots(Snapshot<T> snapshot) {
    Set<Integer> models = modelsWithRemovedPivots(snapshot);
    Snapshot<T> refitted = snapshot;
    for (int at = snapshot.liveSegments().size() - 1; at >= 0; at--) {
      if (models.contains(snapshot.liveSegments().get(at).segment().fitting().model())) {
        refitted = merge(refitted, at, at + 1, builder::refit);
      }
    }
    return refitted;
  }

  private static Set<Integer> modelsWithRemovedPivots(Snapshot<?> snapshot) {
    Map<Integer, BitSet> absent = new HashMap<>();
    for (Segment<?> segment : snapshot.segments()) {
      segment
          .main()
          .filter
          .fitted()
          .map(filter -> filter.pivotRows().absent())
          .ifPresent(own -> absent.computeIfAbsent(segment.fitting().model(), _ -> own).and(own));
    }
    absent.values().removeIf(BitSet::isEmpty);
    return absent.keySet();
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
    return fit(last) ? merge(snapshot, from, snapshot.liveSegments().size()) : snapshot;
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
  public Snapshot<T> merge(Snapshot<T> snapshot, int from, int to) {
    return merge(snapshot, from, to, builder::merge);
  }

  private Snapshot<T> merge(Snapshot<T> snapshot, int from, int to, Rebuild<T> rebuild) {
    Snapshot<T> run = snapshot.with(snapshot.liveSegments().subList(from, to));
    List<LiveObjects<T>> parts =
        run.liveSegments().stream()
            .map(live -> new LiveObjects<>(live.segment(), live::isLive))
            .toList();
    SegmentPlanner.Planned<T> planned = rebuild.of(snapshot.segments(), parts);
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
