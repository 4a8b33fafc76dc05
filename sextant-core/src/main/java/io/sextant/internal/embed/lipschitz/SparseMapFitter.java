package io.sextant.internal.embed.lipschitz;

import io.sextant.internal.embed.lipschitz.SparseMapping.AxisRule;
import io.sextant.internal.embed.lipschitz.SparseMapping.Finder;
import io.sextant.internal.pivot.Distances;
import io.sextant.internal.pivot.Samples;
import java.util.Arrays;
import java.util.BitSet;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Fits SparseMap. Only the references and a sample are placed, so the cost does not grow with the
 * data. After resampling, the references are placed again by the kept sets alone, so that mapping
 * an object makes no call for a dropped axis.
 */
public record SparseMapFitter<T>(Distances<T> distances, AxisRule rule, RandomGenerator random) {
  private static final int PAIRS_PER_OBJECT = 8;
  private static final int MOST_CANDIDATES = 64;
  private static final int MOST_PAIRS = 1_000_000;

  public static void checkResampling(int candidates, int pairs) {
    if (candidates < 1 || candidates > MOST_CANDIDATES) {
      throw new IllegalArgumentException(
          "the candidates for each axis must be 1 to " + MOST_CANDIDATES + ", not " + candidates);
    }
    if (pairs < 1 || pairs > MOST_PAIRS) {
      throw new IllegalArgumentException("the pairs must be 1 to " + MOST_PAIRS + ", not " + pairs);
    }
  }

  /** Draws {@code candidates} sets for each axis, and keeps those that lower the stress most. */
  public ReferenceSets chooseSets(int axes, int cap, int candidates, int pairs) {
    ReferenceSets drawn = ReferenceSets.spread(distances.size(), axes * candidates, cap, random);
    return candidates == 1 ? drawn : drawn.keep(resample(drawn, axes, pairs));
  }

  public SparseMapping mapping(ReferenceSets sets) {
    // The last axis guides no later one.
    int guiding = Math.min(sets.members.length - 1, SparseMapping.GUIDING_AXES);
    return new SparseMapping(rule, sets.members, place(sets, sets.rows, guiding));
  }

  /** Returns the rows' coordinates, axis by axis. The rows must begin with the references. */
  private double[][] place(ReferenceSets sets, int[] rows, int axes) {
    double[][] columns = new double[axes][rows.length];
    double[][] guiding = Arrays.copyOf(columns, Math.min(axes, SparseMapping.GUIDING_AXES));
    for (int axis = 0; axis < axes; axis++) {
      distances.workers().report("placing references", axis, axes);
      int[] set = sets.members[axis];
      fill(columns[axis], rows, set, SparseMapping.guide(set, guiding, axis), guiding);
    }
    distances.workers().report("placing references", axes, axes);
    return columns;
  }

  private void fill(double[] column, int[] rows, int[] set, double[][] guide, double[][] guiding) {
    distances
        .workers()
        .silent()
        .forEach(
            "",
            rows.length,
            () -> {
              Distances<T>.Ruler ruler = distances.new Ruler();
              Finder finder = new Finder(rule, set.length);
              double[] point = new double[guide.length];
              return (from, to) -> {
                for (int i = from; i < to; i++) {
                  int place = i;
                  Arrays.setAll(point, axis -> guiding[axis][place]);
                  column[i] =
                      finder.coordinate(
                          member -> ruler.between(rows[place], rows[member]), point, set, guide);
                }
              };
            });
  }

  /** Returns the sets to keep, smallest first. */
  private int[] resample(ReferenceSets drawn, int axes, int mostPairs) {
    int[] sample =
        Samples.draw(distances.size(), Math.ceilDiv(mostPairs, PAIRS_PER_OBJECT) + 1, random);
    int[] rows = IntStream.concat(Arrays.stream(drawn.rows), Arrays.stream(sample)).toArray();
    double[][] columns = place(drawn, rows, drawn.members.length);
    int count = Math.min(mostPairs, PAIRS_PER_OBJECT * sample.length);
    PairSample pairs = new PairSample(rows, drawn.rows.length, count);
    BitSet kept = new BitSet();
    for (int taken = 1; taken <= axes; taken++) {
      int best = kept.nextClearBit(0);
      double least = Double.POSITIVE_INFINITY;
      for (int set = best; set < columns.length; set = kept.nextClearBit(set + 1)) {
        double stress = pairs.stressWith(columns[set], rule.divisor(taken));
        if (stress < least) {
          least = stress;
          best = set;
        }
      }
      kept.set(best);
      pairs.add(columns[best]);
      distances.workers().report("choosing axes", taken, axes);
    }
    return kept.stream().toArray();
  }

  /** Random pairs, with their true distances and their lengths on the axes kept so far. */
  private final class PairSample {
    private final int[] firsts;
    private final int[] seconds;
    private final double[] truths;
    private final double[] lengths;

    /** Pairs the places in {@code rows} from {@code start} on. */
    PairSample(int[] rows, int start, int count) {
      firsts = random.ints(count, start, rows.length).toArray();
      seconds = random.ints(count, start, rows.length).toArray();
      truths = new double[count];
      lengths = new double[count];
      distances
          .workers()
          .forEach(
              "sampling pairs",
              count,
              () -> {
                Distances<T>.Ruler ruler = distances.new Ruler();
                return (from, to) -> {
                  for (int pair = from; pair < to; pair++) {
                    truths[pair] = ruler.between(rows[firsts[pair]], rows[seconds[pair]]);
                  }
                };
              });
    }

    /** Returns the stress with one more axis, but for its denominator, which all axes share. */
    double stressWith(double[] column, double divisor) {
      double sum = 0;
      for (int pair = 0; pair < truths.length; pair++) {
        double error = extended(pair, column) / divisor - truths[pair];
        sum += Double.isFinite(error) ? error * error : 0;
      }
      return sum;
    }

    void add(double[] column) {
      Arrays.setAll(lengths, pair -> extended(pair, column));
    }

    private double extended(int pair, double[] column) {
      double difference = Math.abs(column[firsts[pair]] - column[seconds[pair]]);
      return rule.norm().extend(lengths[pair], difference);
    }
  }
}
