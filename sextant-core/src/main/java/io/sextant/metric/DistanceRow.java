package io.sextant.metric;

import java.util.ArrayList;
import java.util.List;

/**
 * An object that is known only by its distances to the objects of a matrix, for {@link
 * Metrics#precomputed}. It is one of those objects, or a new one such as a query. Arrays are not
 * copied, and nobody may change them.
 */
public final class DistanceRow {
  private static final int OUTSIDE = -1;

  private final int position;
  private final double[] distances;

  private DistanceRow(int position, double[] distances) {
    for (int column = 0; column < distances.length; column++) {
      if (!(distances[column] >= 0 && distances[column] < Double.POSITIVE_INFINITY)) {
        throw new InvalidObjectException(
            ("has " + distances[column] + " as its distance to object " + column)
                + ", but distances must be finite and not negative");
      }
    }
    this.position = position;
    this.distances = distances;
  }

  /**
   * Returns the objects of a square matrix, where {@code matrix[a][b]} is the distance from a to b.
   *
   * @throws InvalidObjectException for a row of another length, or a number that is no distance
   */
  public static List<DistanceRow> ofMatrix(double[][] matrix) {
    List<DistanceRow> rows = new ArrayList<>(matrix.length);
    for (double[] distances : matrix) {
      try {
        DistanceRow row = new DistanceRow(rows.size(), distances);
        row.checkLength(matrix.length);
        rows.add(row);
      } catch (InvalidObjectException fault) {
        throw fault.at("row", rows.size());
      }
    }
    return List.copyOf(rows);
  }

  /** Returns the matrix's object at {@code position}, from 0. */
  public static DistanceRow member(int position, double[] distances) {
    if (position < 0 || position >= distances.length) {
      throw new IllegalArgumentException(
          "a matrix of " + distances.length + " objects has no position " + position);
    }
    return new DistanceRow(position, distances);
  }

  /** Returns a new object, with its distance to each of the matrix's objects in their order. */
  public static DistanceRow outside(double... distances) {
    return new DistanceRow(OUTSIDE, distances);
  }

  /** Returns the object's position in the matrix, or -1 if it is a new one. */
  public int position() {
    return position;
  }

  /** Returns the distances to the matrix's objects. */
  public double[] distances() {
    return distances;
  }

  /** Throws {@link InvalidObjectException} unless the row suits a matrix of so many objects. */
  public void checkLength(int objects) {
    if (distances.length != objects) {
      throw new InvalidObjectException(
          ("has " + distances.length + " distances, but needs one for each of the matrix's ")
              + (objects + " objects"));
    }
  }

  /** Returns the entry for two objects, of which at least one must be in the matrix. */
  public double distanceTo(DistanceRow other) {
    if (other.position == OUTSIDE) {
      if (position == OUTSIDE) {
        throw new InvalidObjectException("is outside the matrix, and so is the other of its pair");
      }
      return other.distanceTo(this);
    }
    checkLength(other.distances.length);
    return distances[other.position] + 0.0; // Turns -0, which sorts apart, into 0.
  }

  @Override
  public String toString() {
    return position == OUTSIDE ? "a new row of distances" : "row " + position;
  }
}
