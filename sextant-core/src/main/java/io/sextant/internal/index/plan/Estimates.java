package io.sextant.internal.index.plan;

import io.sextant.Plan;
import io.sextant.internal.cost.FilterCosts;
import io.sextant.internal.metric.Features;
import io.sextant.internal.metric.Sieve;
import io.sextant.internal.metric.Store;
import io.sextant.internal.run.Workers;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rough times for a built-in metric's plans, in nanoseconds on one thread. They apply {@link
 * FilterCosts} to counts on a sample.
 */
public final class Estimates {
  private static final int SAMPLED_ROWS = 256;
  private static final int SAMPLED_QUERIES = 16;
  private static final int MOST_REMEMBERED = 64;

  private final int rows;
  private final double nanosPerCall;

  /** The time of a query that scans. */
  final double scan;

  private final int sampled;

  /** The features of the sample, or null if the store has none. */
  private final @Nullable Features<?> features;

  private final Map<Double, Double> overlapByRadius = new ConcurrentHashMap<>();

  /** Keeps a sample, and not the store, which a build replaces by a copy in another order. */
  public Estimates(Store<?> store, Workers workers) {
    rows = store.size();
    nanosPerCall = store.nanosPerCall().orElse(1);
    scan = rows * store.sieve().map(Sieve::nanosPerRow).orElse(nanosPerCall);
    sampled = Math.min(rows, SAMPLED_ROWS);
    SplittableRandom random = new SplittableRandom(0);
    int[] chosen = new int[sampled];
    for (int i = 0; i < sampled; i++) {
      chosen[i] = (int) random.nextLong((long) i * rows / sampled, (i + 1L) * rows / sampled);
    }
    features =
        store.features().isEmpty() ? null : store.select(chosen, workers).features().orElseThrow();
  }

  /** Returns the time of a query within {@code radius}, which is infinite for the nearest. */
  public double query(Plan plan, double radius) {
    if (plan == Plan.SCAN) {
      return scan;
    } else if (plan != Plan.OVERLAP || features == null) {
      return FilterCosts.FILTERED_SHARE * scan;
    } else if (radius == Double.POSITIVE_INFINITY) {
      return FilterCosts.FILTERED_SHARE * scan
          + (double) sizes().distinct().count() * FilterCosts.OVERLAP_RANKED_SIZE;
    }
    if (overlapByRadius.size() > MOST_REMEMBERED) {
      overlapByRadius.clear();
    }
    Features<?> known = features;
    return overlapByRadius.computeIfAbsent(radius, _ -> overlapQuery(known, radius));
  }

  double overlapBuild() {
    return rows
        * (FilterCosts.OVERLAP_BUILD_ROW
            + FilterCosts.OVERLAP_BUILD_FEATURE * sizes().average().orElse(0));
  }

  private IntStream sizes() {
    return features == null ? IntStream.empty() : IntStream.range(0, sampled).map(features::size);
  }

  /** A query counts in the rows whose size can match, and measures those that share enough. */
  private double overlapQuery(Features<?> features, double radius) {
    Features.Reader<?> reader = features.newReader();
    int[][] lists = new int[sampled][];
    for (int row = 0; row < sampled; row++) {
      int size = reader.readRow(row);
      lists[row] = Arrays.copyOf(reader.features(), size);
    }
    int queries = Math.min(SAMPLED_QUERIES, sampled);
    double nanos = 0;
    for (int turn = 0; turn < queries; turn++) {
      int asking = turn * sampled / queries;
      int[] query = lists[asking];
      BitSet own = new BitSet();
      for (int feature : query) {
        own.set(feature);
      }
      for (int other = 0; other < sampled; other++) {
        int[] row = lists[other];
        int most = Math.min(query.length, row.length);
        if (other != asking && features.bound(query.length, row.length, most) <= radius) {
          int shared = 0;
          for (int feature : row) {
            shared += own.get(feature) ? 1 : 0;
          }
          double bound = features.bound(query.length, row.length, Math.min(shared, most));
          nanos += query.length * FilterCosts.OVERLAP_BIT + (bound <= radius ? nanosPerCall : 0);
        }
      }
    }
    return FilterCosts.OVERLAP_QUERY + nanos / queries * rows / sampled;
  }
}
