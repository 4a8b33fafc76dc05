package io.sextant.internal.index.plan;

import io.sextant.Plan;
import io.sextant.internal.filter.keys.KeyPlan;
import io.sextant.internal.filter.projection.PointFilters;
import io.sextant.internal.metric.Points;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import io.sextant.metric.Fact;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Picks the plan whose build and expected queries cost least, among those that the metric's
 * declarations allow.
 */
public final class Chooser<T> {
  /** No key table is built more quickly, so until the queries cost this much none is planned. */
  public static final double LEAST_BUILD_NANOS_PER_ROW = 40;

  /** Below this many rows a built-in metric scans as fast as any filter starts. */
  public static final int FEW_ROWS = 256;

  private final Store<T> store;
  private final Set<Fact> facts;
  private final BuildSettings settings;
  private final TableSizing sizing;
  private final Workers workers;
  private final long queries;
  private @Nullable Estimates estimates;
  private Optional<KeyPlan<T>> keys = Optional.empty();

  public Chooser(
      Store<T> store,
      Set<Fact> facts,
      BuildSettings settings,
      TableSizing sizing,
      Workers workers) {
    this.store = store;
    this.facts = facts;
    this.settings = settings;
    this.sizing = sizing;
    this.workers = workers;
    queries = settings.expectedQueries().orElse(Long.MAX_VALUE);
  }

  /** Returns the plan to build, or throws if the one asked for cannot be exact. */
  public Plan choose(boolean hasEmbedding) {
    Plan asked = settings.plan();
    switch (asked) {
      case AUTO -> {
        return cheapest();
      }
      case SCAN -> {}
      case EMBEDDING ->
          settings.require(hasEmbedding, "needs an index started from an embedding, in Java");
      case PIVOTS, MVP ->
          settings.require(
              facts.contains(Fact.TRIANGLE_INEQUALITY),
              "needs the triangle inequality, which this distance does not promise");
      case OVERLAP ->
          settings.require(
              store.features().isPresent(), "needs a built-in metric on text, sets or bits");
      case KEYS ->
          settings.require(
              store.keys().isPresent(), "needs a built-in count of edits or of differing places");
      case PROJECTION ->
          settings.require(store.points().isPresent(), "needs a built-in metric on vectors");
    }
    return asked;
  }

  /** Returns the estimates, which most builds never need. */
  public Estimates estimates() {
    if (estimates == null) {
      estimates = new Estimates(store, workers);
    }
    return estimates;
  }

  /** Returns the key table for the expected radius, if choosing has planned one. */
  public Optional<KeyPlan<T>> plannedKeys() {
    return keys;
  }

  /** Returns the plan for a metric whose structure is of no use. */
  public Plan blackBoxPlan() {
    boolean pays =
        facts.contains(Fact.TRIANGLE_INEQUALITY)
            && sizing.shape().slots() >= TableSizing.FEWEST_USEFUL;
    return pays ? Plan.PIVOTS : Plan.SCAN;
  }

  private Plan cheapest() {
    boolean enoughRows = store.size() >= FEW_ROWS;
    Optional<Points<T>> points = store.points().filter(Points::isTight);
    if (points.isPresent()) {
      boolean pays =
          enoughRows
              && (settings.expectedQueries().isEmpty()
                  || PointFilters.pays(
                      points.get(), store.size(), queries, settings.expectedRadius()));
      return pays ? Plan.PROJECTION : Plan.SCAN;
    } else if (store.features().isPresent()) {
      return enoughRows && overlapPays() ? Plan.OVERLAP : Plan.SCAN;
    }
    return blackBoxPlan();
  }

  /** Compares the overlap filter with the scan, and with a key table over the scan's rows. */
  private boolean overlapPays() {
    if (settings.expectedQueries().isEmpty()) {
      return true;
    }
    double radius = settings.expectedRadius();
    double scans = queries * estimates().query(Plan.SCAN, radius);
    double build = estimates().overlapBuild();
    if (scans < build) {
      return false;
    }
    double searches = queries * estimates().query(Plan.OVERLAP, radius);
    // Planning a table takes time too, so it is skipped where there is little to gain.
    if (radius < Double.POSITIVE_INFINITY && searches > store.size() * LEAST_BUILD_NANOS_PER_ROW) {
      keys = KeyPlan.of(store, radius, settings.keyBudget(0));
    }
    double withKeys =
        keys.map(table -> table.buildNanos() + queries * table.queryNanos()).orElse(scans);
    return build + searches < Math.min(scans, withKeys);
  }
}
