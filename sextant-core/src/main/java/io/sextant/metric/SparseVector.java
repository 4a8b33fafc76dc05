package io.sextant.metric;

import java.util.Arrays;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A vector as its values that are not 0, each at an index from 0 up. It has no fixed number of
 * dimensions, so any two can be compared. Immutable.
 *
 * {@snippet :
 * SparseVector vector = SparseVector.of(new int[] {7, 90_000}, new double[] {0.5, -2});
 * Index<SparseVector> index = Index.of(List.of(vector), Metrics.sparseCosine());
 * }
 */
public final class SparseVector {
  private final int[] indexes;
  private final double[] values;

  private SparseVector(int[] indexes, double[] values) {
    this.indexes = indexes;
    this.values = values;
  }

  /**
   * Returns the vector with each value at its index. They may come in any order, and are copied.
   *
   * @throws IllegalArgumentException if the arrays differ in length, an index is negative or comes
   *     twice, or a value is not finite
   */
  public static SparseVector of(int[] indexes, double[] values) {
    if (indexes.length != values.length) {
      throw new IllegalArgumentException(
          "there are " + indexes.length + " indexes but " + values.length + " values");
    }
    long[] order = new long[indexes.length];
    for (int i = 0; i < order.length; i++) {
      order[i] = (long) indexes[i] << Integer.SIZE | i;
    }
    Arrays.sort(order);
    int[] ownIndexes = new int[order.length];
    double[] ownValues = new double[order.length];
    int size = 0;
    for (int i = 0; i < order.length; i++) {
      int index = indexes[(int) order[i]];
      double value = values[(int) order[i]];
      if (index < 0) {
        throw new IllegalArgumentException("the index " + index + " is negative");
      } else if (i > 0 && index == indexes[(int) order[i - 1]]) {
        throw new IllegalArgumentException("the index " + index + " comes twice");
      } else if (!Double.isFinite(value)) {
        throw new IllegalArgumentException("the value at index " + index + " is " + value);
      } else if (value != 0) {
        ownIndexes[size] = index;
        ownValues[size++] = value;
      }
    }
    return size == order.length
        ? new SparseVector(ownIndexes, ownValues)
        : new SparseVector(Arrays.copyOf(ownIndexes, size), Arrays.copyOf(ownValues, size));
  }

  /**
   * Returns the vector with these values at the indexes 0, 1, and so on.
   *
   * @throws IllegalArgumentException if a value is not finite
   */
  public static SparseVector ofDense(double... values) {
    return of(IntStream.range(0, values.length).toArray(), values);
  }

  /** Returns the number of values that are not 0. */
  public int size() {
    return indexes.length;
  }

  /** Returns the index of the value at {@code place}, which is below the size. Indexes rise. */
  public int index(int place) {
    return indexes[place];
  }

  /** Returns the value at {@code place}, which is below the size. */
  public double value(int place) {
    return values[place];
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SparseVector that
        && Arrays.equals(indexes, that.indexes)
        && Arrays.equals(values, that.values);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(indexes) + Arrays.hashCode(values);
  }

  /** Returns the pairs as svmlight writes them, as in {@code 7:0.5 90000:-2.0}. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(" ");
    for (int i = 0; i < indexes.length; i++) {
      text.add(indexes[i] + ":" + values[i]);
    }
    return text.toString();
  }
}
