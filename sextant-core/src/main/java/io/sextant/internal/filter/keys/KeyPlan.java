package io.sextant.internal.filter.keys;

import io.sextant.internal.cost.FilterCosts;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.key.Keys;
import io.sextant.internal.run.Workers;
import java.util.List;
import java.util.Optional;

/** A key table that could be built over a store's rows as they lie, and what it would cost. */
public final class KeyPlan<T> {
  private static final long MOST_ENTRIES = Integer.MAX_VALUE - 8;

  /** More than the padding of the table's columns. */
  private static final int SPARE_BYTES = 256;

  private final double radius;

  /** The scheme's place among those for the radius. */
  private final int choice;

  private final Keys.Scheme<T> scheme;
  private final int rows;
  private final Buckets buckets;
  private final double crowding;
  private final double queryNanos;

  private KeyPlan(KeyPlan<T> tried, Store<T> reordered) {
    radius = tried.radius;
    choice = tried.choice;
    scheme = reordered.keys().orElseThrow().schemes(radius).get(choice);
    rows = tried.rows;
    buckets = tried.buckets;
    crowding = tried.crowding;
    queryNanos = tried.queryNanos;
  }

  private KeyPlan(Keys.Scheme<T> scheme, int choice, Store<T> store, double radius) {
    this.radius = radius;
    this.choice = choice;
    this.scheme = scheme;
    rows = store.size();
    buckets = buckets(scheme, rows);
    ProbeCounts counts = ProbeCounts.run(scheme, store, radius);
    double collisions = buckets.hashed() ? (double) entries(scheme, rows) / buckets.count() : 0;
    crowding = counts.sifted() / counts.probes() + collisions;
    queryNanos =
        FilterCosts.KEY_QUERY
            + scheme.readNanos()
            + counts.probes() * FilterCosts.KEY_PROBE
            + (counts.sifted() + counts.probes() * collisions) * FilterCosts.KEY_SKETCH
            + counts.passed() * FilterCosts.KEY_PASSED_ENTRY
            + counts.refined() * store.nanosPerCall().orElse(0);
  }

  /**
   * Returns the quickest table for searches within {@code radius} that takes at most {@code
   * mostBytes}, if the store has keys for that radius. It tries each scheme on a small sample.
   */
  public static <T> Optional<KeyPlan<T>> of(Store<T> store, double radius, long mostBytes) {
    int rows = store.size();
    List<Keys.Scheme<T>> schemes =
        store.keys().filter(_ -> rows > 0).map(keys -> keys.schemes(radius)).orElse(List.of());
    KeyPlan<T> best = null;
    for (int choice = 0; choice < schemes.size(); choice++) {
      Keys.Scheme<T> scheme = schemes.get(choice);
      if (entries(scheme, rows) > MOST_ENTRIES || bytes(scheme, rows) > mostBytes) {
        continue;
      }
      KeyPlan<T> plan = new KeyPlan<>(scheme, choice, store, radius);
      if (best == null || plan.queryNanos < best.queryNanos * (1 - FilterCosts.KEY_LEAST_GAIN)) {
        best = plan;
      } else if (plan.queryNanos > best.queryNanos) {
        break;
      }
    }
    return Optional.ofNullable(best).filter(plan -> Double.isFinite(plan.queryNanos));
  }

  /** Returns this plan for the same rows in another order. */
  public KeyPlan<T> over(Store<T> reordered) {
    return new KeyPlan<>(this, reordered);
  }

  private static long entries(Keys.Scheme<?> scheme, int rows) {
    return (long) rows * scheme.keysPerRow();
  }

  private static Buckets buckets(Keys.Scheme<?> scheme, int rows) {
    return Buckets.forEntries(entries(scheme, rows), scheme.keyBits());
  }

  private static long bytes(Keys.Scheme<?> scheme, int rows) {
    return entries(scheme, rows) * KeyTable.ENTRY_BYTES
        + (long) buckets(scheme, rows).count() * Integer.BYTES
        + SPARE_BYTES;
  }

  /** Returns the most bytes that the table takes. */
  public long bytes() {
    return bytes(scheme, rows);
  }

  /** Returns a rough time for the build, on one thread. */
  public double buildNanos() {
    return rows * scheme.readNanos() + entries(scheme, rows) * FilterCosts.KEY_BUILD_ENTRY;
  }

  /** Returns a rough time for a query like the rows, at the radius, with its distance calls. */
  public double queryNanos() {
    return queryNanos;
  }

  /**
   * Builds the table. It is exact for every search, and quick for those whose cut-off is, or soon
   * falls, within the radius.
   */
  public Filter<T> build(Workers workers) {
    return new KeyTableBuilder<>(scheme, rows, buckets).build(crowding, workers);
  }
}
