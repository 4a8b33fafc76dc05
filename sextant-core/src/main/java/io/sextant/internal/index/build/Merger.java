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
  /** A segment is merged with the later ones unless it is more than so many times their size. */
  private static final int RATIO = 8;

  /** So few objects are copied sooner than one more segment is searched. */
  private static final int FEW = 32;

  /** A segment is rewritten once one in so many of its objects has been removed. */
  private static final int MOST_REMOVED = 4;

  /** About so many objects are merged in the time that a query spends on one more segment. */
  private static final int OBJECTS_PER_VISIT = 8;

  private final SegmentMemoryLimit<T> room;
  private final UnaryOperator<Snapshot<T>> shelve;
  private final LongAdder calls;
  private final SegmentBuilder<T> builder;
  private final Workers workers;

  /**
   * @param shelve may move a new segment from memory to a file
   * @param calls counts the distance calls that are made
   */
  public Merger(
      IndexConfig<T> recipe,
      SegmentMemoryLimit<T> room,
      UnaryOperator<Snapshot<T>> shelve,
      LongAdder calls) {
    this.shelve = shelve;
    this.room = room;
    this.calls = calls;
    builder = new SegmentBuilder<>(recipe);
    workers = new Workers(recipe.execution());
  }

  /** Says whether a segment should join the run of {@code later} objects that follows it. */
  @FunctionalInterface
  private interface Rule<T> {
    boolean joins(LiveSegment<T> slice, long later);
  }

  /** Merges what keeps the segments few, at a cost for each added object that grows as a log. */
  public Snapshot<T> afterChange(Snapshot<T> snapshot) {
    List<LiveSegment<T>> left =
        snapshot.slices().stream().filter(slice -> slice.live() > 0).toList();
    return mergeRuns(
        snapshot.with(left.isEmpty() ? List.of(snapshot.slices().getLast()) : left),
        (slice, later) -> slice.live() <= Math.max(FEW, RATIO * later),
        false);
  }

  /** Merges all, as far as there is room, and lets the filter be fitted anew. */
  public Snapshot<T> compact(Snapshot<T> snapshot) {
    return mergeRuns(snapshot, (_, _) -> true, true);
  }

  private Snapshot<T> mergeRuns(Snapshot<T> snapshot, Rule<T> rule, boolean compacting) {
    Snapshot<T> merged = snapshot;
    List<LiveSegment<T>> slices = snapshot.slices();
    for (int to = slices.size(), from; to > 0; to = from) {
      from = to - 1;
      long later = slices.get(from).live();
      while (from > 0
          && rule.joins(slices.get(from - 1), later)
          && fit(slices.subList(from - 1, to))) {
        later += slices.get(--from).live();
      }
      LiveSegment<T> first = slices.get(from);
      boolean wasteful = (long) first.removedCount() * MOST_REMOVED > first.roster().ids.size();
      if (to - from > 1 || compacting || (wasteful && fit(List.of(first)))) {
        merged = merge(merged, from, to, compacting);
      }
    }
    return merged;
  }

  /**
   * Counts queries, and returns the first of the last segments whose merge they have paid for, or
   * -1. Merging once the queries have lost what it costs at most doubles what foresight would have
   * spent.
   */
  public static int paidFor(List<? extends LiveSegment<?>> slices, long queries) {
    int from = -1;
    long objects = slices.getLast().live();
    for (int i = slices.size() - 1; i > 0; i--) {
      objects += slices.get(i - 1).live();
      SegmentIds<?> roster = slices.get(i).roster();
      roster.visits += queries;
      from = roster.visits * OBJECTS_PER_VISIT >= objects ? i - 1 : from;
    }
    return from;
  }

  /** Merges the segments from {@code from} on, if there is room. */
  public Snapshot<T> mergeLast(Snapshot<T> snapshot, int from) {
    List<LiveSegment<T>> last = snapshot.slices().subList(from, snapshot.slices().size());
    last.get(1).roster().visits = 0;
    return fit(last) ? merge(snapshot, from, snapshot.slices().size(), false) : snapshot;
  }

  private boolean fit(List<LiveSegment<T>> slices) {
    long objects = 0;
    long bytes = 0;
    for (LiveSegment<T> slice : slices) {
      objects += slice.live();
      bytes += room.footprint(slice);
    }
    return room.holds(objects, bytes);
  }

  /** Returns the snapshot with one segment in place of those from {@code from} up to {@code to}. */
  public Snapshot<T> merge(Snapshot<T> snapshot, int from, int to, boolean refit) {
    Snapshot<T> run = snapshot.with(snapshot.slices().subList(from, to));
    List<LiveObjects<T>> parts =
        run.slices().stream()
            .map(slice -> new LiveObjects<>(slice.segment(), slice::isLive))
            .toList();
    Planner.Planned<T> planned =
        refit
            ? builder.compact(snapshot.segments(), parts)
            : builder.merge(snapshot.segments(), parts);
    calls.add(planned.calls());
    Ids ids = Ids.of(run.ids().toArray());
    List<LiveSegment<T>> slices = new ArrayList<>(snapshot.slices());
    slices.subList(from, to).clear();
    slices.add(from, LiveSegment.of(planned.segment(), ids, labels(run, ids)));
    return shelve.apply(snapshot.with(slices));
  }

  private SegmentLabels labels(Snapshot<T> run, Ids ids) {
    if (run.slices().stream().allMatch(slice -> slice.roster().labels.bytes() == 0)) {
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
    SegmentIds<?> roster = run.slices().get(run.sliceOf(id)).roster();
    return kind.apply(roster.labels, roster.ids.placeOf(id));
  }
}
