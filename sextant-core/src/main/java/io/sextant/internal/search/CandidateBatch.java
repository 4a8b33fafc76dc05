package io.sextant.internal.search;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;

/** Rows that a filter could not rule out, each with a lower bound on its distance. */
public final class CandidateBatch {
  int[] rows = new int[256];
  double[] bounds = new double[256];
  int size;

  /** Whether the bounds are the distances themselves. */
  boolean measured;

  public int size() {
    return size;
  }

  public int row(int place) {
    return rows[place];
  }

  public double bound(int place) {
    return bounds[place];
  }

  public void add(int row, double bound) {
    makeRoom();
    rows[size] = row;
    bounds[size++] = bound;
  }

  /** Adds the row {@code first + i} for each set bit {@code i}, all with one bound. */
  public void addAll(int first, long bits, double bound) {
    makeRoom();
    int end = size + Long.bitCount(bits);
    // Two at a time, maybe one too many: a loop that seldom repeats is easy to predict.
    for (int i = size; i < end; i += 2) {
      rows[i] = first + Long.numberOfTrailingZeros(bits);
      bits &= bits - 1;
      rows[i + 1] = first + Long.numberOfTrailingZeros(bits);
      bits &= bits - 1;
      bounds[i] = bound;
      bounds[i + 1] = bound;
    }
    size = end;
  }

  private void makeRoom() {
    if (size + Long.SIZE > rows.length) {
      rows = Arrays.copyOf(rows, 2 * rows.length);
      bounds = Arrays.copyOf(bounds, rows.length);
    }
  }

  /** Adds a row that the filter has measured itself. A batch holds one kind or the other. */
  public void addMeasured(int row, double distance) {
    add(row, distance);
    measured = true;
  }

  /**
   * Adds a row that is proved to be within the cut-off, when only a count is wanted. It goes with
   * measured rows.
   */
  public void addWithin(int row) {
    addMeasured(row, 0);
  }

  /** Replaces each bound by what it proves of another distance. The rows are then unmeasured. */
  public void mapBounds(DoubleUnaryOperator map) {
    for (int i = 0; i < size; i++) {
      bounds[i] = map.applyAsDouble(bounds[i]);
    }
    measured = false;
  }

  /** Removes the rows whose bits are set. */
  public void removeAll(long[] bits) {
    int kept = 0;
    for (int i = 0; i < size; i++) {
      int row = rows[i];
      rows[kept] = row;
      bounds[kept] = bounds[i];
      kept += (int) (~bits[row >>> 6] >>> row) & 1;
    }
    size = kept;
  }

  /** Puts a short batch in rising order of bound, so that a cut-off falls sooner. */
  public void sort() {
    for (int i = 1; i < size; i++) {
      int row = rows[i];
      double bound = bounds[i];
      int place = i;
      for (; place > 0 && bounds[place - 1] > bound; place--) {
        rows[place] = rows[place - 1];
        bounds[place] = bounds[place - 1];
      }
      rows[place] = row;
      bounds[place] = bound;
    }
  }

  /** Counts the rows whose bounds rule nothing out. */
  public int unbounded() {
    int count = 0;
    for (int i = 0; i < size; i++) {
      count += bounds[i] <= 0 ? 1 : 0;
    }
    return count;
  }

  public void clear() {
    size = 0;
    measured = false;
  }
}
