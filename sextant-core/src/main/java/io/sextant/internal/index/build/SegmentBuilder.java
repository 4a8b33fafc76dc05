package io.sextant.internal.index.build;

import io.sextant.Plan;
import io.sextant.internal.cost.FilterCosts;
import io.sextant.internal.filter.BuiltFilter;
import io.sextant.internal.filter.FittedFilter;
import io.sextant.internal.filter.FittedFilter.Refit;
import io.sextant.internal.filter.overlap.SizeGroups;
import io.sextant.internal.filter.projection.KdFilter;
import io.sextant.internal.index.plan.BuildSettings;
import io.sextant.internal.index.plan.IndexConfig;
import io.sextant.internal.index.segment.AccessPath;
import io.sextant.internal.index.segment.Fitting;
import io.sextant.internal.index.segment.KeyTables;
import io.sextant.internal.index.segment.Pruning;
import io.sextant.internal.index.segment.Segment;
import io.sextant.internal.index.segment.SegmentIds;
import io.sextant.internal.metric.BuiltIn;
import io.sextant.internal.metric.MetricWorkers;
import io.sextant.internal.metric.Store;
import io.sextant.internal.pivot.Distances;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.RowIds;
import io.sextant.internal.storage.Numbers;
import io.sextant.metric.Metric;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Builds the segments of one index. In each, the objects have the ids from 0 up, in order. A new
 * segment shares the model of its largest part, or else the latest, unless it has outgrown that.
 */
public final class SegmentBuilder<T> {
  /** A model of so many rows has at least half the pivots that any number of rows would get. */
  private static final int ENOUGH_ROWS = 1024;

  /** A table has at most one pivot for so many rows, unless their number was set. */
  private static final int ROWS_PER_PIVOT = 8;

  private final IndexConfig<T> config;
  private final Metric<T> metric;
  private final BuildSettings settings;
  private final Workers workers;

  /** The highest number of a model so far. A merge may drop one that others still have. */
  private int lastModel;

  public SegmentBuilder(IndexConfig<T> config) {
    this.config = config;
    metric = config.metric();
    settings = config.settings();
    workers = MetricWorkers.of(metric, config.execution());
  }

  /** Keeps new models from taking the numbers of those in these segments. */
  void noteModels(List<Segment<T>> segments) {
    segments.forEach(segment -> lastModel = Math.max(lastModel, segment.fitting().model()));
  }

  /** Builds the only segment of an index, from a list that has no nulls and never changes. */
  public SegmentPlanner.Planned<T> first(List<T> items) {
    return add(List.of(), items);
  }

  /** Builds a segment that stands alone, from objects that are already packed. */
  Segment<T> of(Store<T> packed) {
    return new Draft(List.of(), MergedObjects.added(List.of()), packed).fit().segment();
  }

  /** Builds a segment that stands alone, of the objects at some places, with a plan of its own. */
  public SegmentPlanner.Planned<T> replanned(SegmentIds<T> from, int[] places) {
    Numbers rowOf = from.rows();
    int[] rows = Arrays.stream(places).map(place -> (int) rowOf.get(place)).toArray();
    return new Draft(List.of(), MergedObjects.added(List.of()), from.store().select(rows, workers))
        .fit();
  }

  /** As {@link #replanned}, for rising places, but with the segment's model if it has one. */
  public SegmentPlanner.Planned<T> reduced(Segment<T> from, int[] places) {
    BitSet wanted = new BitSet();
    Arrays.stream(places).forEach(wanted::set);
    return merge(List.of(from), List.of(new LiveObjects<>(from, wanted::get)));
  }

  /**
   * Builds a segment of new objects.
   *
   * @param current all the segments of the index, if any, whose best model it may share
   */
  SegmentPlanner.Planned<T> add(List<Segment<T>> current, List<T> items) {
    return new Draft(current, MergedObjects.added(items)).build();
  }

  /**
   * Builds one segment of the live objects of {@code parts}, in their order.
   *
   * @param current all the segments of the index, the parts among them
   */
  SegmentPlanner.Planned<T> merge(List<Segment<T>> current, List<LiveObjects<T>> parts) {
    return new Draft(current, MergedObjects.of(parts)).build();
  }

  /** As {@link #merge}, but fits a new model where that is cheap, or the objects have drifted. */
  SegmentPlanner.Planned<T> compact(List<Segment<T>> current, List<LiveObjects<T>> parts) {
    return new Draft(current, MergedObjects.of(parts)).compact();
  }

  /** As {@link #merge}, but always fits a new model. */
  SegmentPlanner.Planned<T> refit(List<Segment<T>> current, List<LiveObjects<T>> parts) {
    return new Draft(current, MergedObjects.of(parts)).fit();
  }

  /** A segment's distinct rows, before they have a filter. */
  private final class Draft {
    private final List<Segment<T>> current;
    private final MergedObjects<T> objects;
    private final Duplicates duplicates;
    private final Store<T> rows;

    /** The segment whose model is to be shared, or null if no model serves. */
    private final @Nullable Segment<T> best;

    Draft(List<Segment<T>> current, MergedObjects<T> objects) {
      this(current, objects, BuiltIn.storeFor(metric, objects.items, workers));
    }

    Draft(List<Segment<T>> current, MergedObjects<T> objects, Store<T> all) {
      noteModels(current);
      this.current = current;
      this.objects = objects;
      boolean unasked = metric instanceof BuiltIn<T> builtIn && builtIn.mergesUnasked();
      boolean merge = unasked ? mergingSavesTime(all, settings) : settings.mergeEqual();
      duplicates = merge ? Duplicates.find(all, workers) : Duplicates.none(all.size());
      rows = duplicates.distinct(all, workers);
      best =
          objects
              .largestPart()
              .filter(this::serves)
              .or(this::latestFitted)
              .filter(this::serves)
              .orElse(null);
    }

    private Optional<Segment<T>> latestFitted() {
      return current.stream()
          .filter(segment -> segment.main().filter.fitted().isPresent())
          .max(
              Comparator.<Segment<T>>comparingInt(segment -> segment.fitting().model())
                  .thenComparingInt(segment -> segment.main().store.size()));
    }

    SegmentPlanner.Planned<T> build() {
      return best != null ? extend(best) : fit();
    }

    SegmentPlanner.Planned<T> compact() {
      if (best == null
          || modelOf(best).refit() == Refit.CHEAP
          || objects.drift() >= Fitting.DRIFTED) {
        return fit();
      }
      // Small segments show no drift, so it may show only now that they are together.
      SegmentPlanner.Planned<T> kept = extend(best);
      if (kept.segment().drift() < Fitting.DRIFTED) {
        return kept;
      }
      SegmentPlanner.Planned<T> fitted = fit();
      return new SegmentPlanner.Planned<>(fitted.segment(), kept.calls() + fitted.calls());
    }

    /** A costly refit waits for twice the rows, so that all together cost about twice the last. */
    private boolean serves(Segment<T> like) {
      long fitted = like.fitting().rows();
      long enough =
          Math.min(ENOUGH_ROWS, (long) ROWS_PER_PIVOT * settings.pivots().orElse(ENOUGH_ROWS));
      return rows.size() > 0
          && like.main().filter.fitted().isPresent()
          && switch (modelOf(like).refit()) {
            case CHEAP ->
                rows.size() < fitted
                    && (settings.plan() != Plan.AUTO || rows.size() >= FilterCosts.FEW_ROWS);
            case COSTLY -> fitted >= enough || rows.size() < 2 * fitted;
            case IMPOSSIBLE -> true;
          };
    }

    private SegmentPlanner.Planned<T> extend(Segment<T> like) {
      Fitting old = like.fitting();
      RowIds ids = duplicates.ids(IntStream.range(0, rows.size()).toArray(), workers);
      BuiltFilter<T> built =
          modelOf(like).extendTo(new Distances<>(rows, workers), objects.origins(old.model(), ids));
      AccessPath<T> main =
          new AccessPath<>(
              like.main().plan,
              built.store(),
              built.filter(),
              duplicates.ids(built.order(), workers));
      Pruning baseline =
          Objects.requireNonNullElseGet(
              old.baseline(), () -> Pruning.of(modelOf(like), old.rows()));
      // A sample of the whole would hide a drifted part, whose own queries are slow all the same.
      double drift =
          Math.max(
              objects.drift(),
              baseline.driftOf(built.filter().fitted().orElseThrow(), rows.size()));
      Fitting fitting = new Fitting(old.model(), old.rows(), baseline, drift);
      return new SegmentPlanner.Planned<>(
          new Segment<>(main, null, fitting, config), built.calls());
    }

    private SegmentPlanner.Planned<T> fit() {
      int[] bySize = isJoinOnKeys(rows, settings) ? orderBySize(rows, workers) : null;
      Store<T> ordered = bySize == null ? rows : rows.select(bySize, workers);
      int model = lastModel + 1;
      SegmentPlanner.Planned<T> planned =
          SegmentPlanner.plan(
              config,
              ordered,
              order -> duplicates.ids(bySize == null ? order : pick(bySize, order), workers),
              model,
              workers);
      KeyTables<T> tables = planned.segment().keyTables();
      if (tables != null) {
        // A radius that has earned a table once is likely to be asked again.
        current.stream()
            .flatMap(segment -> segment.builtKeys().keySet().stream())
            .distinct()
            .sorted()
            .forEach(radius -> tables.expect(radius, Long.MAX_VALUE, null, workers));
      }
      return planned;
    }

    private FittedFilter<T> modelOf(Segment<T> segment) {
      return segment.main().filter.fitted().orElseThrow();
    }
  }

  /** With rows in order of size, a row that looks at later ones has half the sizes to probe. */
  private static boolean isJoinOnKeys(Store<?> store, BuildSettings settings) {
    return settings.expectedQueries().orElse(0) >= store.size()
        && settings.expectedRadius() < Double.POSITIVE_INFINITY
        && store.keys().isPresent()
        && store.features().isPresent();
  }

  /** Returns null if the rows are in that order already, as codes of one length are. */
  private static int @Nullable [] orderBySize(Store<?> store, Workers workers) {
    int[] order = SizeGroups.order(store.size(), store.features().orElseThrow(), workers);
    for (int row = 0; row < order.length; row++) {
      if (order[row] != row) {
        return order;
      }
    }
    return null;
  }

  private static int[] pick(int[] values, int[] places) {
    return Arrays.stream(places).map(place -> values[place]).toArray();
  }

  /** Merging takes about one scan, and is a fair part of a build that serves few queries. */
  private static boolean mergingSavesTime(Store<?> all, BuildSettings settings) {
    long queries = settings.expectedQueries().orElse(Long.MAX_VALUE);
    // A batch of points shares its reads, so each query is only a small part of a scan.
    int many = all.size() / (all.points().isPresent() ? 4 : 100);
    // In a k-d tree a query takes so little time that a few repeats cost less than finding them.
    boolean quick =
        all.points().isPresent() && KdFilter.suits(all, settings.expectedQueries().orElse(0));
    return queries > 2 && ((queries > many && !quick) || Duplicates.seemCommon(all));
  }
}
