package io.sextant.internal.pivot;

import io.sextant.internal.algebra.Ranking;
import io.sextant.pivot.DistanceOracle;
import io.sextant.pivot.PivotSelector;
import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Repeatedly takes the candidate that most raises the lower bounds of sampled pairs (after Bustos,
 * Navarro and Chávez, 2003). The pairs are ones that look close, since those are what a search
 * fails to tell apart. Candidates are both random objects and outliers, because each kind is the
 * better on some data.
 */
public final class GreedySelection implements PivotSelector {
  /** Choosing a pivot may take one call for every this many objects: an eighth of storing it. */
  private static final int OBJECTS_PER_CALL = 8;

  private static final int LARGEST_SAMPLE = 2048;
  private static final int PAIRS_PER_OBJECT = 12;

  /** Each pair is the closest-looking of this many random ones. */
  private static final int TRIES_PER_PAIR = 8;

  private static final int AXES_FOR_PAIRS = 16;

  /** Returns the most calls that choosing {@code count} of {@code size} objects makes. */
  public static long mostCalls(int size, int count) {
    return (long) count * callsPerPivot(size);
  }

  private static int callsPerPivot(int size) {
    return Math.max(size / OBJECTS_PER_CALL, 32);
  }

  @Override
  public int[] select(DistanceOracle objects, int count, RandomGenerator random) {
    int size = objects.size();
    int callsPerPivot = callsPerPivot(size);
    int candidatesPerPivot = Math.clamp(callsPerPivot / 1024, 2, 6);
    int[] sample =
        Samples.draw(size, Math.min(LARGEST_SAMPLE, callsPerPivot / candidatesPerPivot), random);
    int wanted = (int) Math.min(size, (long) candidatesPerPivot * count);

    // Outlying candidates are the sampled objects that lie farthest from a first few.
    int[] drawn = Samples.draw(size, wanted, random);
    int[] first = Arrays.copyOf(drawn, Math.min(wanted, AXES_FOR_PAIRS));
    double[][] toFirst = objects.distances(first, sample);
    int[] candidates =
        IntStream.concat(
                IntStream.concat(Arrays.stream(first), farOut(sample, toFirst, wanted / 6)),
                Arrays.stream(drawn))
            .distinct()
            .limit(wanted)
            .toArray();
    double[][] matrix = Arrays.copyOf(toFirst, wanted);
    double[][] rest =
        objects.distances(Arrays.copyOfRange(candidates, first.length, wanted), sample);
    System.arraycopy(rest, 0, matrix, first.length, rest.length);

    Pairs pairs = new Pairs(sample, toFirst, random);
    return Arrays.stream(greedy(candidates, matrix, pairs, count))
        .map(c -> candidates[c])
        .toArray();
  }

  private static IntStream farOut(int[] sample, double[][] toFirst, int count) {
    double[] nearest = new double[sample.length];
    Arrays.setAll(nearest, i -> Arrays.stream(toFirst).mapToDouble(row -> row[i]).min().orElse(0));
    int[] farthestFirst = Ranking.of(Arrays.stream(nearest).map(distance -> -distance).toArray());
    return Arrays.stream(farthestFirst).limit(count).map(i -> sample[i]);
  }

  /** A candidate's gain only falls as others are taken, so most need no second look. */
  private static int[] greedy(int[] candidates, double[][] matrix, Pairs pairs, int count) {
    double[] gains = new double[candidates.length];
    Arrays.fill(gains, Double.POSITIVE_INFINITY);
    PriorityQueue<Integer> queue =
        new PriorityQueue<>(
            Comparator.<Integer>comparingDouble(c -> -gains[c]).thenComparing(c -> c));
    IntStream.range(0, candidates.length).forEach(queue::add);
    int[] chosen = new int[count];
    for (int taken = 0; taken < count; ) {
      int c = queue.remove();
      gains[c] = pairs.gain(candidates[c], matrix[c], false);
      if (queue.isEmpty() || gains[c] >= gains[queue.element()]) {
        pairs.gain(candidates[c], matrix[c], true);
        chosen[taken++] = c;
      } else {
        queue.add(c);
      }
    }
    return chosen;
  }

  /** Pairs of places in the sample, with the distance that the pivots so far keep of each. */
  private static final class Pairs {
    private final int[] sample;
    private final int[] firsts;
    private final int[] seconds;
    private final double[] kept;

    Pairs(int[] sample, double[][] axes, RandomGenerator random) {
      this.sample = sample;
      firsts = new int[PAIRS_PER_OBJECT * sample.length];
      seconds = new int[firsts.length];
      kept = new double[firsts.length];
      for (int pair = 0; pair < firsts.length; pair++) {
        firsts[pair] = pair / PAIRS_PER_OBJECT;
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < TRIES_PER_PAIR; i++) {
          int other = random.nextInt(sample.length);
          double squares = 0;
          for (double[] axis : axes) {
            squares += (axis[other] - axis[firsts[pair]]) * (axis[other] - axis[firsts[pair]]);
          }
          if (other != firsts[pair] && squares < least) {
            least = squares;
            seconds[pair] = other;
          }
        }
      }
    }

    /** Returns how much a candidate would raise the bounds, and raises them if {@code take}. */
    double gain(int candidate, double[] distances, boolean take) {
      double gain = 0;
      for (int pair = 0; pair < kept.length; pair++) {
        double gap = Math.abs(distances[firsts[pair]] - distances[seconds[pair]]);
        // A candidate separates its own pairs in full, which says nothing of other objects.
        if (gap > kept[pair]
            && sample[firsts[pair]] != candidate
            && sample[seconds[pair]] != candidate) {
          gain += gap - kept[pair];
          kept[pair] = take ? gap : kept[pair];
        }
      }
      return gain;
    }
  }
}
