package io.sextant.internal.index.segment;

import io.sextant.Plan;
import io.sextant.internal.cost.FilterCosts;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.filter.keys.KeyPlan;
import io.sextant.internal.index.plan.BuildSettings;
import io.sextant.internal.index.plan.Estimates;
import io.sextant.internal.index.plan.IndexConfig;
import io.sextant.internal.run.Workers;
import io.sextant.metric.Fact;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A segment's key tables. A table serves one radius, which a build seldom knows. So it is built
 * once the queries at its radius would have saved what it costs: then the total is at most twice
 * that of a build that knew all queries in advance.
 */
public final class KeyTables<T> {

  private static final int QUERIES_BEFORE_ESTIMATE = 8;
  private static final int MOST_RADII = 64;

  private final AccessPath<T> main;
  private final AccessPath<T> withoutKeys;
  private final AccessPath<T> forNearest;
  private final boolean eager;
  private final boolean wholeNumbers;
  private final long budget;
  private final Map<Double, Demand> demands = new ConcurrentHashMap<>();
  private final LazyBuilds builds;

  /** Null until a build first needs it. */
  private @Nullable Estimates estimates;

  private KeyTables(
      AccessPath<T> main, IndexConfig<T> config, @Nullable Supplier<Estimates> ofBuild) {
    this.main = main;
    builds = new LazyBuilds(config.background());
    withoutKeys = main.plan == Plan.KEYS ? main.through(Plan.SCAN, main.filter) : main;
    eager = main.plan == Plan.KEYS && ofBuild != null;
    estimates = eager || ofBuild == null ? null : ofBuild.get();
    wholeNumbers = config.metric().facts().contains(Fact.WHOLE_NUMBERS);
    budget = config.settings().keyBudget(main.filter.bytes());
    int rows = main.store.size();
    forNearest =
        wholeNumbers && main.plan == Plan.OVERLAP && rows >= KeysFirst.FEWEST_ROWS
            ? main.through(main.plan, new KeysFirst<>(main.filter, this, rows))
            : withoutKeys;
  }

  /**
   * Returns no tables yet, or null if none may ever be built.
   *
   * @param ofBuild the estimates of the build, or null for a segment that was opened. Its process
   *     may ask only one query, so it builds no table until one would save time, even where keys
   *     were forced.
   */
  public static <T> @Nullable KeyTables<T> of(
      AccessPath<T> main, IndexConfig<T> config, @Nullable Supplier<Estimates> ofBuild) {
    BuildSettings settings = config.settings();
    boolean mayPay = settings.plan() == Plan.AUTO && main.store.size() >= FilterCosts.FEW_ROWS;
    return (settings.plan() == Plan.KEYS || mayPay) && main.store.keys().isPresent()
        ? new KeyTables<>(main, config, ofBuild)
        : null;
  }

  /** Returns the tables that have been built, by radius. */
  SortedMap<Double, Filter<T>> built() {
    SortedMap<Double, Filter<T>> built = new TreeMap<>();
    for (Demand demand : demands.values()) {
      AccessPath<T> path = demand.path;
      if (path.plan == Plan.KEYS) {
        built.put(demand.radius, path.filter);
      }
    }
    return built;
  }

  /** Takes a table that was built for {@code radius}. */
  public void adopt(double radius, Filter<T> table) {
    demand(radius).settle(table);
  }

  /** Returns the time of a query without a table; infinite if every table is built at once. */
  private double mainNanos(double radius, Workers workers) {
    if (eager) {
      return Double.POSITIVE_INFINITY;
    }
    if (estimates == null) {
      estimates = new Estimates(main.store, workers);
    }
    return estimates.query(withoutKeys.plan, radius);
  }

  /**
   * Returns the path for {@code queries} more queries, and may build a table for them first.
   *
   * @param allBytes what the tables of all the index's segments take; null if this one is alone
   */
  AccessPath<T> path(
      double radius, long queries, @Nullable LongSupplier allBytes, Workers workers) {
    if (radius == Double.POSITIVE_INFINITY) {
      // Only a lone segment knows what all the tables take, once its search has begun.
      return allBytes == null ? forNearest : withoutKeys;
    }
    Demand demand = demand(radius);
    if (demand.due < Double.POSITIVE_INFINITY) {
      long own = Math.min(queries, Integer.MAX_VALUE);
      builds.offer(
          own,
          demand.queries.addAndGet(own),
          () -> (long) Math.ceil(demand.due),
          workers,
          (paying, crew) ->
              demand.reconsider(paying, allBytes == null ? bytes() : allBytes.getAsLong(), crew));
    }
    return demand.path;
  }

  /**
   * Builds the table for {@code radius} now, if so many queries would save more time than it takes.
   */
  public void expect(double radius, long queries, @Nullable KeyPlan<T> planned, Workers workers) {
    if (planned != null) {
      demand(radius).planned = planned;
    }
    path(radius, queries, null, workers);
    demands.values().forEach(demand -> demand.queries.set(0));
  }

  private Demand demand(double asked) {
    double radius = wholeNumbers ? Math.floor(asked) : asked;
    Demand known = demands.get(radius);
    if (known != null) {
      return known;
    }
    if (demands.size() >= MOST_RADII && !demands.values().removeIf(d -> d.bytes() == 0)) {
      demands.clear();
    }
    return demands.computeIfAbsent(radius, Demand::new);
  }

  long bytes() {
    return demands.values().stream().mapToLong(Demand::bytes).sum();
  }

  /** The queries at one radius. */
  private final class Demand {
    private final double radius;
    final AtomicLong queries = new AtomicLong();

    /**
     * The number of queries at which to compare the costs again; infinite once the path is settled.
     */
    volatile double due = eager ? 0 : QUERIES_BEFORE_ESTIMATE;

    volatile AccessPath<T> path = withoutKeys;
    @Nullable KeyPlan<T> planned;

    Demand(double radius) {
      this.radius = radius;
    }

    long bytes() {
      AccessPath<T> current = path;
      return current.plan == Plan.KEYS ? current.filter.bytes() : 0;
    }

    void reconsider(long paying, long taken, Workers workers) {
      if (paying < due) {
        return;
      }
      double without = mainNanos(radius, workers);
      double worthPlanning = main.store.size() * FilterCosts.KEY_BUILD_ENTRY / without;
      if (paying < worthPlanning) {
        due = worthPlanning;
        return;
      }
      long room = budget - taken;
      Optional<KeyPlan<T>> best =
          Optional.ofNullable(planned)
              .filter(plan -> plan.bytes() <= room)
              .or(() -> KeyPlan.of(main.store, radius, room))
              .filter(plan -> plan.queryNanos() < FilterCosts.KEY_MOST_SHARE * without);
      planned = best.orElse(null);
      due =
          best.map(plan -> plan.buildNanos() / (without - plan.queryNanos()))
              .orElse(Double.POSITIVE_INFINITY);
      if (best.isPresent() && paying >= due) {
        settle(best.get().build(workers));
      }
    }

    void settle(Filter<T> table) {
      path = main.through(Plan.KEYS, table);
      due = Double.POSITIVE_INFINITY;
    }
  }
}
