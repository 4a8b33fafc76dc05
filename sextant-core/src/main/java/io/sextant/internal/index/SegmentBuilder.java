package io.sextant.internal.index;

import io.sextant.internal.filter.overlap.SizeGroups;
import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Builds the segments of one index. In each, the objects have the ids from 0 up, in order. */
final class SegmentBuilder<T> {
  private final Recipe<T> recipe;
  private final Metric<T> metric;
  private final Settings settings;
  private final Workers workers;

  SegmentBuilder(Recipe<T> recipe) {
    this.recipe = recipe;
    metric = recipe.metric();
    settings = recipe.settings();
    workers = new Workers(recipe.execution()).parallelIf(metric.facts().contains(Fact.THREAD_SAFE));
  }

  /** Builds the only segment of an index, from a list that has no nulls and never changes. */
  Planner.Planned<T> first(List<T> items) {
    Store<T> all = BuiltIn.storeFor(metric, items, workers);
    boolean merge = metric instanceof BuiltIn<T> ? mergePays(all, settings) : settings.mergeEqual();
    Duplicates duplicates = merge ? Duplicates.find(all, workers) : Duplicates.none(all.size());
    Store<T> distinct = duplicates.distinct(all, workers);
    int[] bySize = isJoinOnKeys(distinct, settings) ? orderBySize(distinct, workers) : null;
    Store<T> rows = bySize == null ? distinct : distinct.select(bySize, workers);
    return new Planner<>(rows, metric.facts(), recipe.embedding(), settings, workers)
        .plan(order -> duplicates.ids(bySize == null ? order : pick(bySize, order), workers));
  }

  /**
   * Builds a segment of new objects.
   *
   * @param current all the segments of the index, if any, whose best model it may share
   */
  Planner.Planned<T> add(List<Segment<T>> current, List<T> items) {
    return first(items);
  }

  /**
   * Builds one segment of the live objects of {@code parts}, in their order.
   *
   * @param current all the segments of the index, the parts among them
   */
  Planner.Planned<T> merge(List<Segment<T>> current, List<LiveObjects<T>> parts) {
    List<T> items = new ArrayList<>();
    for (LiveObjects<T> part : parts) {
      List<T> objects = new ObjectsById<>(part.segment().main().store, part.segment().main().ids);
      IntStream.range(0, objects.size())
          .filter(part.isLive())
          .forEach(id -> items.add(objects.get(id)));
    }
    return first(items);
  }

  /** As {@link #merge}, but fits a new model if the objects have drifted from the shared one. */
  Planner.Planned<T> compact(List<Segment<T>> current, List<LiveObjects<T>> parts) {
    return merge(current, parts);
  }

  /** With rows in order of size, a row that looks at later ones has half the sizes to probe. */
  private static boolean isJoinOnKeys(Store<?> store, Settings settings) {
    return settings.expectedQueries().orElse(0) >= store.size()
        && settings.expectedRadius() < Double.POSITIVE_INFINITY
        && store.keys().isPresent()
        && store.features().isPresent();
  }

  private static int[] orderBySize(Store<?> store, Workers workers) {
    return SizeGroups.order(store.size(), store.features().orElseThrow(), workers);
  }

  private static int[] pick(int[] values, int[] places) {
    return Arrays.stream(places).map(place -> values[place]).toArray();
  }

  /** Merging takes about one scan, and is a fair part of a build that serves few queries. */
  private static boolean mergePays(Store<?> all, Settings settings) {
    long queries = settings.expectedQueries().orElse(Long.MAX_VALUE);
    return queries > 2 && (queries > all.size() / 100 || Duplicates.seemCommon(all));
  }
}
