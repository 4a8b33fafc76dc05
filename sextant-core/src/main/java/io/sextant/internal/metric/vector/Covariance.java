package io.sextant.internal.metric.vector;

import io.sextant.metric.TrainingData;
import io.sextant.metric.VectorType;
import java.util.Arrays;

/** Estimates a covariance matrix, in plain sums that are the same on every machine. */
public final class Covariance {
  /** Factoring takes cubic time, and each vector quadratic time. */
  private static final int MOST_DIMENSIONS = 4096;

  private Covariance() {}

  /** Returns the covariance of the objects, with n − 1 as the divisor. */
  @SuppressWarnings("serial") // The steps expose nothing but arithmetic.
  public static <T> double[][] of(VectorType<T> type, TrainingData<T> data) {
    long size = data.size();
    int dimensions = size == 0 ? 1 : type.length(data.first());
    checkSize(dimensions);
    if (size <= dimensions) {
      // After whitening, so few vectors would all be equally far apart.
      throw new IllegalArgumentException(
          "estimating a covariance needs more vectors than each has numbers, but there are "
              + (size + " of " + dimensions));
    }
    // Sums start from the first vector, so that a constant axis has a variance of exactly 0.
    double[] first = new double[dimensions];
    type.toDoubles(data.first(), first);
    double[] offset = new double[dimensions];
    double[] sum =
        data.fold(
            new double[dimensions],
            (sums, object) -> {
              Vectors.widen(type, object, offset);
              addMultiple(offset, -1, first, 0);
              addMultiple(sums, 1, offset, 0);
            });
    double[][] covariance =
        data.fold(
            new double[dimensions][dimensions],
            (sums, object) -> {
              Vectors.widen(type, object, offset);
              addMultiple(offset, -1, first, 0);
              addMultiple(offset, -1.0 / size, sum, 0);
              for (int j = 0; j < dimensions; j++) {
                addMultiple(sums[j], offset[j] / (size - 1), offset, j);
              }
            });
    for (int j = 0; j < dimensions; j++) {
      for (int i = 0; i < j; i++) {
        covariance[j][i] = covariance[i][j];
      }
    }
    return covariance;
  }

  /** Reads a matrix that {@link #toText} wrote. */
  public static double[][] parse(String text) {
    double[] numbers;
    try {
      numbers = Arrays.stream(text.split("\\s+")).mapToDouble(Double::parseDouble).toArray();
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException("a covariance is numbers with blanks between them", e);
    }
    return square(numbers);
  }

  /** Cuts numbers into the rows of a square. */
  public static double[][] square(double[] numbers) {
    int size = (int) Math.sqrt(numbers.length);
    if (size * size != numbers.length) {
      throw new IllegalArgumentException(numbers.length + " numbers are no square covariance");
    }
    double[][] matrix = new double[size][];
    Arrays.setAll(matrix, row -> Arrays.copyOfRange(numbers, row * size, (row + 1) * size));
    return matrix;
  }

  /** Writes a matrix's numbers row after row, with blanks between them. */
  public static String toText(double[][] matrix) {
    return String.join(
        " ",
        Arrays.stream(matrix).flatMapToDouble(Arrays::stream).mapToObj(Double::toString).toList());
  }

  /** Adds {@code weight * values} to {@code sums} from {@code from} on. The JIT makes this SIMD. */
  static void addMultiple(double[] sums, double weight, double[] values, int from) {
    for (int i = from; i < sums.length; i++) {
      sums[i] += weight * values[i];
    }
  }

  static void checkSize(int dimensions) {
    if (dimensions < 1 || dimensions > MOST_DIMENSIONS) {
      throw new IllegalArgumentException(
          "mahalanobis takes vectors of 1 to " + MOST_DIMENSIONS + " numbers, not " + dimensions);
    }
  }
}
