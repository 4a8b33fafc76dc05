package io.sextant.internal.index;

import io.sextant.Plan;
import io.sextant.embed.ContractiveEmbedding;
import io.sextant.internal.filter.Arrangement;
import io.sextant.internal.filter.GaugedFilter;
import io.sextant.internal.filter.Scan;
import io.sextant.internal.filter.keys.KeyPlan;
import io.sextant.internal.filter.mvp.MvpTreeBuilder;
import io.sextant.internal.filter.overlap.OverlapFilter;
import io.sextant.internal.filter.pivot.PivotTableBuilder;
import io.sextant.internal.filter.pivot.TableShape;
import io.sextant.internal.filter.projection.PointFilters;
import io.sextant.internal.filter.projection.ProjectionFilter;
import io.sextant.internal.filter.simplex.SimplexFilter;
import io.sextant.internal.metric.Gauge;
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

/**
 * Picks the filter whose build and expected queries cost least, among those that the metric's
 * declarations allow, and builds it.
 */
final class Planner<T> {
  /** Below this many rows a built-in metric scans as fast as any filter starts. */
  private static final int FEW_ROWS = 256;

  /** The share of a scan's time that a filter is taken to need, when the radius is not known. */
  private static final double FILTERED_SHARE = 0.15;

  /** A segment, and the distance calls that building it took. */
  record Planned<T>(Segment<T> segment, long calls) {}

  private final Store<T> store;
  private final Set<Fact> facts;
  private final @Nullable ContractiveEmbedding<T> embedding;
  private final Settings settings;
  private final Workers workers;
  private final long queries;
  private final Distances<T> distances;
  private final TableSizing sizing;
  private final Estimates<T> estimates;

  Planner(
      Store<T> store,
      Set<Fact> facts,
      @Nullable ContractiveEmbedding<T> embedding,
      Settings settings,
      Workers workers) {
    this.embedding = embedding;
    this.store = store;
    this.facts = facts;
    this.settings = settings;
    this.workers = workers;
    queries = settings.expectedQueries().orElse(Long.MAX_VALUE);
    distances = new Distances<>(store, workers, settings.buildCallBudget().orElse(Long.MAX_VALUE));
    sizing = new TableSizing(distances, settings);
    estimates = new Estimates<>(store);
  }

  /** Builds the segment, whose ids are {@code idsOf} the order that its rows end up in. */
  Planned<T> plan(Function<int[], RowIds> idsOf) {
    Plan plan = choose();
    Arrangement<T> built = build(plan);
    if (built.filter.bytes() > sizing.bytes()) {
      require(
          settings.plan() == Plan.AUTO,
          "needs " + built.filter.bytes() + " bytes, which is more than the memory budget");
      plan = plan == Plan.PIVOTS ? Plan.SCAN : blackBoxPlan();
      built = build(plan);
    }
    Route<T> main = new Route<>(plan, built.store, built.filter, idsOf.apply(built.order));
    return new Planned<>(new Segment<>(main, keyTables(main)), built.calls);
  }

  private @Nullable KeyTables<T> keyTables(Route<T> main) {
    boolean wanted = settings.plan() == Plan.KEYS || (settings.plan() == Plan.AUTO && !fewRows());
    if (!wanted || store.keys().isEmpty()) {
      return null;
    }
    Estimates<T> onMain = new Estimates<>(main.store);
    KeyTables<T> tables =
        new KeyTables<>(
            main,
            radius -> queryNanos(main.plan, onMain, radius),
            facts.contains(Fact.WHOLE_NUMBERS),
            keyBudget(main.filter.bytes()));
    tables.expect(settings.expectedRadius(), queries, workers);
    return tables;
  }

  private long keyBudget(long taken) {
    return settings.memoryBudget().isPresent()
        ? sizing.bytes() - taken
        : Runtime.getRuntime().maxMemory() / 4;
  }

  private static double queryNanos(Plan plan, Estimates<?> estimates, double radius) {
    return switch (plan) {
      case KEYS -> Double.POSITIVE_INFINITY;
      case SCAN -> estimates.scan();
      case OVERLAP ->
          radius < Double.POSITIVE_INFINITY
              ? estimates.overlapQuery(radius)
              : FILTERED_SHARE * estimates.scan();
      default -> FILTERED_SHARE * estimates.scan();
    };
  }

  /** Returns the plan to build, or throws if the one asked for cannot be exact. */
  private Plan choose() {
    Plan asked = settings.plan();
    switch (asked) {
      case AUTO -> {
        return cheapest();
      }
      case SCAN -> {}
      case EMBEDDING ->
          require(embedding != null, "needs an index started from an embedding, in Java");
      case PIVOTS, MVP ->
          require(
              facts.contains(Fact.TRIANGLE_INEQUALITY),
              "needs the triangle inequality, which this distance does not promise");
      case OVERLAP -> require(store.features().isPresent(), "needs a built-in metric on text");
      case KEYS -> require(store.keys().isPresent(), "needs a built-in metric on text or bits");
      case PROJECTION -> require(store.points().isPresent(), "needs a built-in metric on vectors");
    }
    return asked;
  }

  private void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new IllegalArgumentException("the " + settings.plan() + " plan " + otherwise);
    }
  }

  private Plan cheapest() {
    Optional<Points<T>> points = store.points().filter(Points::isTight);
    if (points.isPresent()) {
      boolean pays = !fewRows() && queries > ProjectionFilter.buildCost(points.get());
      return pays ? Plan.PROJECTION : Plan.SCAN;
    } else if (store.features().isPresent()) {
      return !fewRows() && overlapPays() ? Plan.OVERLAP : Plan.SCAN;
    }
    return blackBoxPlan();
  }

  private boolean fewRows() {
    return store.size() < FEW_ROWS;
  }

  /** Compares the overlap filter with the scan, and with a key table over the scan's rows. */
  private boolean overlapPays() {
    if (settings.expectedQueries().isEmpty()) {
      return true;
    }
    double radius = settings.expectedRadius();
    double scans = queries * estimates.scan();
    double build = estimates.overlapBuild();
    if (scans < build) {
      return false;
    }
    double overlap = build + queries * queryNanos(Plan.OVERLAP, estimates, radius);
    // Planning a table takes time too, so it is skipped where there is little to gain.
    boolean keysMayPay = overlap - build > store.size() * KeyTables.LEAST_BUILD_NANOS_PER_ROW;
    return overlap < scans
        && !(keysMayPay
            && radius < Double.POSITIVE_INFINITY
            && KeyPlan.of(store, radius, keyBudget(0))
                .filter(keys -> keys.buildNanos() + queries * keys.queryNanos() < overlap)
                .isPresent());
  }

  private Plan blackBoxPlan() {
    boolean pays =
        facts.contains(Fact.TRIANGLE_INEQUALITY)
            && sizing.shape().slots() >= TableSizing.FEWEST_USEFUL
            && store.suitsPivots();
    return pays ? Plan.PIVOTS : Plan.SCAN;
  }

  private Arrangement<T> build(Plan plan) {
    return switch (store.size() == 0 ? Plan.SCAN : plan) {
      case AUTO, SCAN, KEYS -> Scan.arrange(store, distances.calls());
      case OVERLAP -> OverlapFilter.arrange(store, workers);
      case PROJECTION -> GaugedFilter.around(buildProjection());
      case PIVOTS -> buildPivots();
      case EMBEDDING ->
          EmbeddingFilter.arrange(
              distances,
              Objects.requireNonNull(embedding),
              facts.contains(Fact.WHOLE_NUMBERS),
              settings,
              workers.execution());
      case MVP ->
          MvpTreeBuilder.arrange(
              distances,
              settings.treeShape(),
              settings.selector().orElseGet(GreedySelection::new),
              facts.contains(Fact.WHOLE_NUMBERS),
              settings.seed());
    };
  }

  private Arrangement<T> buildProjection() {
    double radius = settings.expectedRadius();
    Optional<Gauge> gauge = store.points().flatMap(Points::gauge);
    double apart = gauge.map(map -> map.toPoints(radius)).orElse(radius);
    // The blocks guess a cut-off from the nearest points, and need a second pass if that is short.
    return settings.plan() == Plan.AUTO && gauge.map(Gauge::keepsOrder).orElse(true)
        ? PointFilters.cheapest(store, queries, apart, workers)
        : ProjectionFilter.arrange(store, workers);
  }

  private Arrangement<T> buildPivots() {
    TableShape shape = sizing.shape();
    require(shape.slots() > 0, "has no room for a pivot within the budgets");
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
