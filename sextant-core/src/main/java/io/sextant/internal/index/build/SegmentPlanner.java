package io.sextant.internal.index.build;

import io.sextant.internal.filter.BuiltFilter;
import io.sextant.internal.index.plan.BuildSettings;
import io.sextant.internal.index.plan.FilterTypes;
import io.sextant.internal.index.plan.IndexConfig;
import io.sextant.internal.index.plan.PlanContext;
import io.sextant.internal.index.segment.AccessPath;
import io.sextant.internal.index.segment.Fitting;
import io.sextant.internal.index.segment.KeyTables;
import io.sextant.internal.index.segment.Segment;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.RowIds;
import java.util.function.Function;

/** Builds a segment with the filter that {@link FilterTypes} chooses, and its first key table. */
public final class SegmentPlanner {
  /** A segment, and the distance calls that building it took. */
  public record Planned<T>(Segment<T> segment, long calls) {}

  private SegmentPlanner() {}

  /**
   * Builds the segment, whose ids are {@code idsOf} the order that its rows end up in.
   *
   * @param model a number that no other model of the index has
   */
  static <T> Planned<T> plan(
      IndexConfig<T> config,
      Store<T> store,
      Function<int[], RowIds> idsOf,
      int model,
      Workers workers) {
    BuildSettings settings = config.settings();
    PlanContext<T> context =
        new PlanContext<>(
            config,
            store,
            workers,
            embedding -> PointSegment.builder(embedding, settings),
            FieldSegments.filterFor(store, settings));
    FilterTypes.Choice<T> choice = FilterTypes.build(context);
    BuiltFilter<T> built = choice.built();
    AccessPath<T> main =
        new AccessPath<>(choice.plan(), built.store(), built.filter(), idsOf.apply(built.order()));
    KeyTables<T> tables = KeyTables.of(main, config, context::estimates);
    if (tables != null) {
      long queries = settings.expectedQueries().orElse(Long.MAX_VALUE);
      tables.expect(
          settings.expectedRadius(), queries, context.plannedKeys(built.store()), workers);
    }
    return new Planned<>(
        new Segment<>(main, tables, Fitting.fresh(model, store.size()), config), built.calls());
  }
}
