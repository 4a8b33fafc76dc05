package io.sextant.internal.index.plan;

import io.sextant.Plan;
import io.sextant.internal.cost.FilterCosts;
import io.sextant.internal.filter.pivot.PivotTableBuilder;
import io.sextant.internal.filter.pivot.TableShape;
import io.sextant.internal.metric.Store;
import io.sextant.internal.pivot.Distances;
import io.sextant.metric.Fact;
import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sizes a pivot table from the metric's cost, the rows, the expected queries and the budgets. */
public final class TableSizing {
  /** With fewer pivots than this, a table is built only if its plan is forced. */
  static final int FEWEST_USEFUL = 4;

  private static final int DEFAULT_BYTES_PER_ROW = 256;

  /** A metric that says that it is costly gets up to this, where known queries repay it. */
  private static final int COSTLY_BYTES_PER_ROW = 1024;

  /** By default, a table over a built-in metric takes at most its objects' bytes plus these. */
  private static final long EXTRA_BYTES_PER_ROW = 56;

  private static final int FEWEST_FOR_UNKNOWN_QUERIES = 16;

  /** Under a costly metric, an unknown number of queries is taken to be this many for each row. */
  private static final long USUAL_QUERIES_PER_ROW = 10;

  /**
   * If the distances' standard deviation is less than this share of their mean, pivots do not find
   * the nearest.
   */
  private static final double LEAST_SPREAD = 0.25;

  /** A pivot rules out few rows at a radius of more standard deviations than this. */
  private static final double MOST_DEVIATIONS = 1.5;

  private static final int SAMPLED_PAIRS = 256;
  private static final int PROBES = 8;
  private static final int CALLS_PER_PROBE = 256;

  private final Distances<?> distances;
  private final BuildSettings settings;
  private final Set<Fact> facts;
  private final int rows;
  private @Nullable TableShape shape;

  public TableSizing(Distances<?> distances, BuildSettings settings, Set<Fact> facts) {
    this.facts = facts;
    this.distances = distances;
    this.settings = settings;
    rows = distances.size();
  }

  /** Returns the shape to build, which has no slots if the budgets allow none. */
  public TableShape shape() {
    if (shape == null) {
      shape = decide();
    }
    return shape;
  }

  private TableShape decide() {
    if (settings.pivots().isPresent()) {
      int pivots = Math.min(rows, settings.pivots().getAsInt());
      return new TableShape(pivots, Double.POSITIVE_INFINITY, false);
    }
    boolean forced = settings.plan() != Plan.AUTO;
    double scansPerPivot = forced ? 1 : distances.store().scansPerPivot();
    int slots = Math.min(rows, Math.max(forced ? FEWEST_USEFUL : 0, bestSlots(scansPerPivot)));
    if (!forced && (affordable(slots) < FEWEST_USEFUL || lacksSpread())) {
      return new TableShape(0, 0, false);
    }
    boolean weighsTime = weighsTime();
    if (!forced && !weighsTime) {
      slots = usefulSlots(slots);
    }
    double nanos = weighsTime ? nanosPerCall() : Double.POSITIVE_INFINITY;
    if (weighsTime && settings.expectedQueries().isEmpty()) {
      // A power of two, so that a little noise in the timing seldom changes the table.
      int inTime = Integer.highestOneBit((int) (FilterCosts.PIVOT_LONGEST_BUILD / (nanos * rows)));
      int repaid = (int) (slots / scansPerPivot);
      slots = Math.min(slots, Math.max(FEWEST_FOR_UNKNOWN_QUERIES, Math.min(inTime, repaid)));
    }
    Store<?> store = distances.store();
    boolean capped =
        !forced && settings.memoryBudget().isEmpty() && store.nanosPerCall().isPresent();
    long room = capped ? store.bytes() + EXTRA_BYTES_PER_ROW * rows : bytes();
    return TableShape.fitting(affordable(slots), nanos, rows, room, store.bytes());
  }

  /** The simplex finds for itself how many pivots it needs. */
  private int usefulSlots(int most) {
    if (facts.contains(Fact.EMBEDS_IN_HILBERT_SPACE)
        || !affords(UsefulPivots.mostCalls(rows, most) + PivotTableBuilder.mostCalls(rows, most))) {
      return most;
    }
    long queries = settings.expectedQueries().orElse(USUAL_QUERIES_PER_ROW * rows);
    return UsefulPivots.count(distances, most, (double) queries, settings.expectedRadius());
  }

  /** Returns whether the store needs distances that vary, and no sample shows that they do. */
  private boolean lacksSpread() {
    if (!distances.store().pivotsNeedSpread()) {
      return false;
    } else if (!affords(SAMPLED_PAIRS)) {
      return true;
    }
    Distances<?>.Ruler ruler = distances.new Ruler();
    SplittableRandom random = new SplittableRandom(0);
    double sum = 0;
    double squares = 0;
    for (int pair = 0; pair < SAMPLED_PAIRS; pair++) {
      double distance = ruler.between(random.nextInt(rows), random.nextInt(rows));
      sum += distance;
      squares += distance * distance;
    }
    double mean = sum / SAMPLED_PAIRS;
    double deviation = Math.sqrt(Math.max(0, squares / SAMPLED_PAIRS - mean * mean));
    double radius = settings.expectedRadius();
    return radius < Double.POSITIVE_INFINITY
        ? radius > MOST_DEVIATIONS * deviation
        : deviation < LEAST_SPREAD * mean;
  }

  /** Returns the bytes that the table may take. */
  public long bytes() {
    return settings.memoryBudget().orElse(Long.MAX_VALUE);
  }

  /**
   * Returns the number of pivots that minimises the total time. Each pivot costs one scan to build,
   * and p pivots leave about 5 / p of the rows to measure, so the total is least at the square root
   * of five times the queries. Where a pivot costs more than one scan, the queries are divided by
   * that factor.
   */
  private int bestSlots(double scansPerPivot) {
    double queries = (double) settings.expectedQueries().orElse(Long.MAX_VALUE);
    if (settings.plan() == Plan.AUTO) {
      queries /= scansPerPivot;
      OptionalDouble known = distances.store().nanosPerCall();
      if (known.isPresent()) {
        queries /= 1 + FilterCosts.PIVOT_BUILD_CELL / known.getAsDouble();
        if (queries < FilterCosts.PIVOT_BREAK_EVEN_QUERIES) {
          return 0;
        }
      }
    }
    int slots = (int) Math.min(Math.min(queries / 3, Math.sqrt(5 * queries)), rows / 8.0);
    return Math.min(
        slots, TableShape.slotsIn(bytesPerRow(), weighsTime() ? 0 : Double.POSITIVE_INFINITY));
  }

  /** Under a forced plan or a costly metric, calls alone count. */
  private boolean weighsTime() {
    return settings.plan() == Plan.AUTO && !facts.contains(Fact.COSTLY);
  }

  /** Returns the bytes that the table aims to take for each row. A budget may also raise it. */
  public int bytesPerRow() {
    boolean large =
        settings.plan() == Plan.AUTO
            && settings.expectedQueries().isPresent()
            && facts.contains(Fact.COSTLY)
            && !facts.contains(Fact.EMBEDS_IN_HILBERT_SPACE);
    return settings.memoryBudget().isEmpty()
        ? (large ? COSTLY_BYTES_PER_ROW : DEFAULT_BYTES_PER_ROW)
        : (int) Math.min(bytes() / Math.max(1, rows), 1 << 16);
  }

  /** Returns whether the budget has so many calls left. */
  public boolean affords(long calls) {
    return calls <= settings.buildCallBudget().orElse(Long.MAX_VALUE) - distances.calls();
  }

  private int affordable(int slots) {
    while (slots > 0 && !affords(PivotTableBuilder.mostCalls(rows, slots))) {
      slots--;
    }
    return slots;
  }

  /**
   * Times a user's function, on fewer calls than one pivot takes. It takes the quickest probe,
   * which the JIT compiler has disturbed least.
   */
  private double nanosPerCall() {
    OptionalDouble known = distances.store().nanosPerCall();
    if (known.isPresent()) {
      return known.getAsDouble();
    }
    int calls = Math.clamp(rows / PROBES, 1, CALLS_PER_PROBE);
    int[] targets = IntStream.range(0, calls).map(i -> (int) ((long) i * rows / calls)).toArray();
    Distances<?>.Ruler ruler = distances.new Ruler();
    double[] out = new double[calls];
    double[] nanos = new double[PROBES];
    for (int probe = 0; probe < PROBES; probe++) {
      long start = System.nanoTime();
      ruler.measure((int) ((long) probe * rows / PROBES), targets, calls, out);
      nanos[probe] = (double) (System.nanoTime() - start) / calls;
    }
    return Math.max(1, Arrays.stream(nanos).min().orElseThrow());
  }
}
