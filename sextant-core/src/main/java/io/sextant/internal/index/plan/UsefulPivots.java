package io.sextant.internal.index.plan;

import io.sextant.internal.pivot.Distances;
import io.sextant.internal.pivot.Samples;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Finds how many pivots can repay their calls, by trying random ones on a sample. On data of few
 * dimensions a dozen rule out nearly every miss, and a full table would waste most of its build.
 */
final class UsefulPivots {
  private static final int FEWEST = 16;
  private static final int PROBES = 32;
  private static final int ROWS_PER_SAMPLED = 16;

  /** Where the radius is unknown, a query is taken to have this many hits. */
  private static final int USUAL_HITS = 20;

  private UsefulPivots() {}

  /** Returns the most calls that {@link #count} makes. */
  static long mostCalls(int rows, int most) {
    return (long) (PROBES + most) * (PROBES + rows / ROWS_PER_SAMPLED);
  }

  /**
   * Doubles the pivots, up to {@code most}, while the queries' calls on misses exceed twice the
   * calls of doubling, which spares about half of them.
   *
   * @param radius of the queries, or infinity if it is unknown
   */
  static int count(Distances<?> distances, int most, double queries, double radius) {
    int rows = distances.size();
    if (most <= 2 * FEWEST || rows < PROBES * ROWS_PER_SAMPLED) {
      return most;
    }
    SplittableRandom random = new SplittableRandom(0);
    int[] sample = Samples.draw(rows, PROBES + rows / ROWS_PER_SAMPLED, random);
    int[] pivots = Samples.draw(rows, most, random);
    double[][] apart =
        distances.distances(
            Arrays.copyOf(sample, PROBES), Arrays.copyOfRange(sample, PROBES, sample.length));
    double pairs = (double) PROBES * (sample.length - PROBES);
    double reach = Double.isFinite(radius) ? radius : usualRadius(apart, pairs / rows);
    int tried = 0;
    for (int count = FEWEST; count < most; count *= 2) {
      for (; tried < count; tried++) {
        ruleOut(apart, distances.distances(new int[] {pivots[tried]}, sample)[0], reach);
      }
      long misses =
          Arrays.stream(apart).flatMapToDouble(Arrays::stream).filter(d -> d > reach).count();
      // One more miss keeps a sample that shows none from deciding for very many queries.
      if ((misses + 1) / pairs * queries < 2 * count) {
        return count;
      }
    }
    return most;
  }

  /** Copies are left out, since new queries have none. */
  private static double usualRadius(double[][] apart, double pairsPerRow) {
    return Arrays.stream(apart)
        .flatMapToDouble(Arrays::stream)
        .filter(distance -> distance > 0)
        .sorted()
        .limit((long) Math.ceil(USUAL_HITS * pairsPerRow))
        .max()
        .orElse(0);
  }

  /** Sets to NaN the distance of each pair that a pivot proves to be beyond {@code reach}. */
  private static void ruleOut(double[][] apart, double[] toPivot, double reach) {
    for (int probe = 0; probe < PROBES; probe++) {
      for (int row = 0; row < apart[probe].length; row++) {
        if (Math.abs(toPivot[probe] - toPivot[PROBES + row]) > reach) {
          apart[probe][row] = Double.NaN;
        }
      }
    }
  }
}
