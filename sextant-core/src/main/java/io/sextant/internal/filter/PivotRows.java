package io.sextant.internal.filter;

import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntUnaryOperator;

/** The rows that are pivots. A pivot has none if it was removed, or lies in another segment. */
public final class PivotRows {
  /** In place of a row or a pivot. */
  public static final int NONE = -1;

  private final int[] rows;
  private final BitSet isPivot = new BitSet();
  private final Map<Integer, Integer> pivotOfRow = new HashMap<>();

  /** Takes each pivot's row, or {@link #NONE}. */
  public PivotRows(int[] rows) {
    this.rows = rows;
    for (int pivot = 0; pivot < rows.length; pivot++) {
      if (rows[pivot] != NONE) {
        isPivot.set(rows[pivot]);
        pivotOfRow.put(rows[pivot], pivot);
      }
    }
  }

  /** Finds the pivots among {@code size} rows, given the pivot that each is, or {@link #NONE}. */
  public static PivotRows among(int size, int pivots, IntUnaryOperator pivotOf) {
    int[] rows = new int[pivots];
    Arrays.fill(rows, NONE);
    for (int row = 0; row < size; row++) {
      int pivot = pivotOf.applyAsInt(row);
      if (pivot != NONE) {
        rows[pivot] = row;
      }
    }
    return new PivotRows(rows);
  }

  /** Returns the same pivots, where row {@code i} is the present {@code order[i]}. */
  public PivotRows in(int[] order) {
    return among(order.length, rows.length, row -> pivotOf(order[row]));
  }

  public int rowOf(int pivot) {
    return rows[pivot];
  }

  public int pivotOf(int row) {
    return isPivot.get(row) ? pivotOfRow.getOrDefault(row, NONE) : NONE;
  }

  /** Returns the pivots that are none of these rows. */
  public BitSet absent() {
    BitSet absent = new BitSet();
    for (int pivot = 0; pivot < rows.length; pivot++) {
      absent.set(pivot, rows[pivot] == NONE);
    }
    return absent;
  }

  public void save(Saver out) {
    out.writeInts(rows);
  }

  /** Reads the rows of so many pivots, in a segment of {@code size} rows. */
  public static PivotRows open(Loader in, int pivots, int size) {
    int[] rows = in.readInts();
    in.require(
        rows.length == pivots && Arrays.stream(rows).allMatch(row -> row >= NONE && row < size),
        "a pivot's row is out of range");
    return new PivotRows(rows);
  }
}
