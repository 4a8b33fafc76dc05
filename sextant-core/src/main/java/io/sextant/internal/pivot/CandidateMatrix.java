package io.sextant.internal.pivot;

import static io.sextant.internal.algebra.VectorSums.addTo;

import io.sextant.pivot.DistanceOracle;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * A pivot space to choose axes from: a row for each object, and a centred column for each candidate
 * pivot. Its statistics are right up to a common factor, which no choice depends on.
 */
final class CandidateMatrix {
  /** The most objects that get a row. A full matrix of this many takes 400 MB. */
  static final int MOST_ROWS = 10_000;

  private static final int CANDIDATES_PER_PIVOT = 30;

  /** Each candidate costs a scan, so a large table gets fewer for each pivot, down to two. */
  private static final int MANY_CANDIDATES = 480;

  private static final int ROWS_AT_ONCE = 32;

  /** No finite distance exceeds twice the longest from any one object. Infinite ones get this. */
  private static final double FARTHEST = 3;

  final float[][] rows;
  private final int[] candidates;

  private CandidateMatrix(float[][] rows, int[] candidates) {
    this.rows = rows;
    this.candidates = candidates;
    float[] means = new float[candidates.length];
    for (float[] row : rows) {
      addTo(means, row, 1f / rows.length);
    }
    for (float[] row : rows) {
      addTo(row, means, -1);
    }
  }

  /** Returns the complete pivot space, in which every object is a candidate. */
  static CandidateMatrix full(DistanceOracle objects) {
    int[] all = IntStream.range(0, objects.size()).toArray();
    double unit = unit(objects.distances(new int[] {0}, all)[0]);
    float[][] rows = new float[all.length][all.length];
    // Symmetry gives the half above the diagonal.
    for (int from = 0; from < all.length; from += ROWS_AT_ONCE) {
      int to = Math.min(all.length, from + ROWS_AT_ONCE);
      double[][] block =
          objects.distances(Arrays.copyOfRange(all, from, to), Arrays.copyOf(all, to));
      for (int column = 0; column < to; column++) {
        for (int row = from; row < to; row++) {
          rows[row][column] = scaled(block[row - from][column], unit);
          rows[column][row] = rows[row][column];
        }
      }
    }
    return new CandidateMatrix(rows, all);
  }

  /** Returns the space of enough farthest-first candidates to choose {@code pivots} from. */
  static CandidateMatrix ofCorners(DistanceOracle objects, int pivots, RandomGenerator random) {
    long wanted =
        Math.max(2L * pivots, Math.min(MANY_CANDIDATES, (long) CANDIDATES_PER_PIVOT * pivots));
    int count = (int) Math.min(objects.size(), wanted);
    int[] sample = Samples.draw(objects.size(), MOST_ROWS, random);
    float[][] rows = new float[sample.length][count];
    double[] unit = new double[1];
    int[] corners =
        FarthestFirst.traverse(
            objects,
            count,
            count,
            random,
            (distances, column) -> {
              if (column == 0) {
                unit[0] = unit(distances);
              }
              for (int row = 0; row < sample.length; row++) {
                rows[row][column] = scaled(distances[sample[row]], unit[0]);
              }
            });
    return new CandidateMatrix(rows, corners);
  }

  /** Returns a length in which distances of any size fit a float, given those from one object. */
  private static double unit(double[] distances) {
    return Arrays.stream(distances).filter(d -> d > 0 && Double.isFinite(d)).max().orElse(1);
  }

  private static float scaled(double distance, double unit) {
    return (float) Math.min(distance / unit, FARTHEST);
  }

  int columns() {
    return candidates.length;
  }

  /** Returns the objects that some columns stand for. */
  int[] objectsOf(int[] columns) {
    return Arrays.stream(columns).map(column -> candidates[column]).toArray();
  }

  float[] variances() {
    float[] sums = new float[columns()];
    for (float[] row : rows) {
      for (int column = 0; column < sums.length; column++) {
        sums[column] += row[column] * row[column];
      }
    }
    return sums;
  }

  /** Returns each column's covariance with one. A choice needs only a few such rows. */
  float[] covariances(int column) {
    float[] sums = new float[columns()];
    for (float[] row : rows) {
      addTo(sums, row, row[column]);
    }
    return sums;
  }
}
