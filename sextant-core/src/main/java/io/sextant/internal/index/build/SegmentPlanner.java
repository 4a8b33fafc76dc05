package io.sextant.internal.index.build;

import io.sextant.Plan;
import io.sextant.embed.ContractiveEmbedding;
import io.sextant.internal.filter.BuiltFilter;
import io.sextant.internal.filter.Scan;
import io.sextant.internal.filter.embedding.EmbeddingFilter;
import io.sextant.internal.filter.keys.KeyPlan;
import io.sextant.internal.filter.mvp.MvpTreeBuilder;
import io.sextant.internal.filter.overlap.OverlapFilter;
import io.sextant.internal.filter.pivot.PivotTableBuilder;
import io.sextant.internal.filter.pivot.TableShape;
import io.sextant.internal.filter.projection.PointFilters;
import io.sextant.internal.filter.projection.ProjectionFilter;
import io.sextant.internal.filter.projection.TransformedFilter;
import io.sextant.internal.filter.simplex.SimplexFilter;
import io.sextant.internal.index.plan.BuildSettings;
import io.sextant.internal.index.plan.Chooser;
import io.sextant.internal.index.plan.TableSizing;
import io.sextant.internal.index.segment.AccessPath;
import io.sextant.internal.index.segment.Fitting;
import io.sextant.internal.index.segment.KeyTables;
import io.sextant.internal.index.segment.Segment;
import io.sextant.internal.metric.DistanceTransform;
import io.sextant.internal.metric.Points;
import io.sextant.internal.metric.Store;
import io.sextant.internal.pivot.Distances;
import io.sextant.internal.pivot.GreedySelection;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.RowIds;
import io.sextant.metric.Fact;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds a segment under the plan that was forced, or that the {@link Chooser} picks. */
public final class SegmentPlanner<T> {
  /** A segment, and the distance calls that building it took. */
  public record Planned<T>(Segment<T> segment, long calls) {}

  private final Store<T> store;
  private final Set<Fact> facts;
  private final @Nullable ContractiveEmbedding<T> embedding;
  private final BuildSettings settings;
  private final Workers workers;
  private final long queries;
  private final Distances<T> distances;
  private final TableSizing sizing;

  private final Chooser<T> chooser;

  SegmentPlanner(
      Store<T> store,
      Set<Fact> facts,
      @Nullable ContractiveEmbedding<T> embedding,
      BuildSettings settings,
      Workers workers) {
    this.embedding = embedding;
    this.store = store;
    this.facts = facts;
    this.settings = settings;
    this.workers = workers;
    queries = settings.expectedQueries().orElse(Long.MAX_VALUE);
    distances = new Distances<>(store, workers, settings.buildCallBudget().orElse(Long.MAX_VALUE));
    sizing = new TableSizing(distances, settings);

    chooser = new Chooser<>(store, facts, settings, sizing, workers);
  }

  /**
   * Builds the segment, whose ids are {@code idsOf} the order that its rows end up in.
   *
   * @param model a number that no other model of the index has
   */
  Planned<T> plan(Function<int[], RowIds> idsOf, int model) {
    Plan plan = chooser.choose(embedding != null);
    BuiltFilter<T> built = build(plan);
    if (built.filter.bytes() > sizing.bytes()) {
      settings.require(
          settings.plan() == Plan.AUTO,
          "needs " + built.filter.bytes() + " bytes, which is more than the memory budget");
      plan = plan == Plan.PIVOTS ? Plan.SCAN : chooser.blackBoxPlan();
      built = build(plan);
    }
    AccessPath<T> main =
        new AccessPath<>(plan, built.store, built.filter, idsOf.apply(built.order));
    return new Planned<>(
        new Segment<>(main, keyTables(main), Fitting.fresh(model, store.size())), built.calls);
  }

  private @Nullable KeyTables<T> keyTables(AccessPath<T> main) {
    KeyTables<T> tables = KeyTables.of(main, facts, settings, chooser::estimates);
    if (tables == null) {
      return null;
    }
    KeyPlan<T> planned = chooser.plannedKeys().map(keys -> keys.over(main.store)).orElse(null);
    tables.expect(settings.expectedRadius(), queries, planned, workers);
    return tables;
  }

  private BuiltFilter<T> build(Plan plan) {
    return switch (store.size() == 0 ? Plan.SCAN : plan) {
      case AUTO, SCAN, KEYS -> Scan.arrange(store, distances.calls());
      case OVERLAP -> OverlapFilter.arrange(store, workers);
      case PROJECTION -> TransformedFilter.around(buildProjection());
      case PIVOTS -> buildPivots();
      case EMBEDDING ->
          EmbeddingFilter.arrange(
              distances,
              Objects.requireNonNull(embedding),
              facts.contains(Fact.WHOLE_NUMBERS),
              settings.seed(),
              PointSegment.builder(embedding, settings));
      case MVP ->
          MvpTreeBuilder.arrange(
              distances,
              settings.treeShape(),
              settings.selector().orElseGet(GreedySelection::new),
              facts.contains(Fact.WHOLE_NUMBERS),
              settings.seed());
    };
  }

  private BuiltFilter<T> buildProjection() {
    Optional<DistanceTransform> transform = store.points().flatMap(Points::transform);

    // The blocks guess a cut-off from the nearest points, and need a second pass if that is short.
    return settings.plan() == Plan.AUTO && transform.map(DistanceTransform::keepsOrder).orElse(true)
        ? PointFilters.cheapest(store, queries, settings.expectedRadius(), workers)
        : ProjectionFilter.arrange(store, workers);
  }

  private BuiltFilter<T> buildPivots() {
    TableShape shape = sizing.shape();
    settings.require(shape.slots() > 0, "has no room for a pivot within the budgets");
    SplittableRandom random = new SplittableRandom(settings.seed());
    if (facts.contains(Fact.EMBEDS_IN_HILBERT_SPACE) && settings.selector().isEmpty()) {
      int fitting = Math.min(shape.slots(), SimplexFilter.pivotsIn(sizing.bytesPerRow()));
      // Choosing its pivots measures up to a square of candidates; a tight budget gets the table.
      long choosing = (long) Math.pow(Math.max(256, 2 * fitting), 2);
      if (sizing.affords(choosing + (long) fitting * store.size())) {
        return SimplexFilter.arrange(distances, settings.pivots().orElse(fitting), random);
      }
    }
    return PivotTableBuilder.arrange(
        distances,
        shape,
        settings.selector().orElseGet(GreedySelection::new),
        facts.contains(Fact.WHOLE_NUMBERS),
        random);
  }
}
