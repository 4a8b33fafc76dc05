package io.sextant.internal.pivot;

import io.sextant.internal.algebra.PrincipalAxes;
import io.sextant.internal.run.Workers;
import io.sextant.pivot.DistanceOracle;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;
import org.ejml.data.DMatrixRMaj;

/**
 * Pivot selection as dimension reduction: keeps a few columns of a matrix of distances. The three
 * rules are those of Ma, Liu, Mao et al., "Pivot Selection Methods Based on Covariance and
 * Correlation for Metric-space Indexing".
 */
public final class StatisticalSelection {
  /** With up to this many candidates, all axes are found, and so the leading ones are exact. */
  private static final int FEWEST_AXES = 64;

  private static final int AXIS_ROUNDS = 4;

  private final CandidateMatrix matrix;
  private final boolean[] isTaken;
  private final int[] taken;

  private StatisticalSelection(CandidateMatrix matrix, int count) {
    this.matrix = matrix;
    isTaken = new boolean[matrix.columns()];
    taken = new int[count];
  }

  /** For each principal axis, takes the candidate whose own axis is at the least angle to it. */
  public static int[] byPca(DistanceOracle objects, int count, RandomGenerator random) {
    return new StatisticalSelection(CandidateMatrix.ofCorners(objects, count, random), count).pca();
  }

  /** Takes next the candidate whose largest absolute covariance with any pivot is least. */
  public static int[] byCovariance(DistanceOracle objects, int count, RandomGenerator random) {
    return new StatisticalSelection(fullIfSmall(objects, count, random), count).covariance();
  }

  /**
   * Lets each pivot name its least correlated candidate, and takes the most correlated of those.
   */
  public static int[] byCorrelation(DistanceOracle objects, int count, RandomGenerator random) {
    return new StatisticalSelection(fullIfSmall(objects, count, random), count).correlation();
  }

  /**
   * The non-linear counterpart of {@link #byCovariance}, which that paper leaves as future work:
   * takes next the candidate that keeps most entropy, whichever pivot is known.
   */
  public static int[] byInformation(DistanceOracle objects, int count, RandomGenerator random) {
    return new StatisticalSelection(CandidateMatrix.ofCorners(objects, count, random), count)
        .information();
  }

  private int[] information() {
    takeMostVaried();
    MutualInformation information = new MutualInformation(matrix);
    double[] kept = new double[matrix.columns()];
    Arrays.fill(kept, Double.POSITIVE_INFINITY);
    for (int place = 1; place < taken.length; place++) {
      int last = taken[place - 1];
      Arrays.setAll(kept, column -> Math.min(kept[column], information.entropyGiven(column, last)));
      take(place, least(column -> -kept[column]));
    }
    return matrix.objectsOf(taken);
  }

  private static CandidateMatrix fullIfSmall(
      DistanceOracle objects, int count, RandomGenerator random) {
    return objects.size() <= CandidateMatrix.MOST_ROWS
        ? CandidateMatrix.full(objects)
        : CandidateMatrix.ofCorners(objects, count, random);
  }

  private int[] pca() {
    int wanted = Math.min(matrix.columns(), Math.max(FEWEST_AXES, taken.length));
    Workers thisThread = Workers.ofThisThread();
    DMatrixRMaj axes = PrincipalAxes.fit(matrix.rows, wanted, AXIS_ROUNDS, thisThread);
    for (int place = 0; place < taken.length; place++) {
      int axis = place;
      take(place, least(column -> -Math.abs(axes.get(column, axis))));
    }
    return matrix.objectsOf(taken);
  }

  private int[] covariance() {
    takeMostVaried();
    float[] largest = new float[matrix.columns()];
    for (int place = 1; place < taken.length; place++) {
      float[] covariances = matrix.covariances(taken[place - 1]);
      for (int column = 0; column < largest.length; column++) {
        largest[column] = Math.max(largest[column], Math.abs(covariances[column]));
      }
      take(place, least(column -> largest[column]));
    }
    return matrix.objectsOf(taken);
  }

  private int[] correlation() {
    float[] variances = takeMostVaried();
    float[][] correlations = new float[taken.length][];
    int[] named = new int[taken.length];
    for (int place = 1; place < taken.length; place++) {
      correlations[place - 1] = absoluteCorrelations(taken[place - 1], variances);
      int best = 0;
      for (int pivot = 0; pivot < place; pivot++) {
        float[] withPivot = correlations[pivot];
        if (pivot == place - 1 || isTaken[named[pivot]]) {
          named[pivot] = least(column -> withPivot[column]);
        }
        best = withPivot[named[pivot]] > correlations[best][named[best]] ? pivot : best;
      }
      take(place, named[best]);
    }
    return matrix.objectsOf(taken);
  }

  private float[] absoluteCorrelations(int with, float[] variances) {
    float[] values = matrix.covariances(with);
    for (int column = 0; column < values.length; column++) {
      double spread = Math.sqrt((double) variances[with] * variances[column]);
      // A constant column tells nothing new, like one that is wholly correlated.
      values[column] = spread > 0 ? (float) (Math.abs(values[column]) / spread) : 1;
    }
    return values;
  }

  /** Takes the first pivot, and returns all variances. */
  private float[] takeMostVaried() {
    float[] variances = matrix.variances();
    take(0, least(column -> -variances[column]));
    return variances;
  }

  private void take(int place, int column) {
    taken[place] = column;
    isTaken[column] = true;
  }

  /** Returns the column with the least score among those not yet taken. */
  private int least(IntToDoubleFunction score) {
    int best = -1;
    for (int column = 0; column < isTaken.length; column++) {
      if (!isTaken[column]
          && (best < 0 || score.applyAsDouble(column) < score.applyAsDouble(best))) {
        best = column;
      }
    }
    return best;
  }
}
