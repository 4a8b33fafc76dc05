package io.sextant.io.internal.format.vector;

import io.sextant.io.InputException;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.Input;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.stream.Limits;
import io.sextant.metric.DataType;
import io.sextant.metric.SparseVector;
import java.io.IOException;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows of a matrix from {@code scipy.sparse.save_npz}. As in SciPy, repeated cells add up. */
final class SparseNpz implements Records<SparseVector> {
  /** Opens the arrays of the zip by name. */
  interface Members {
    Input open(String name) throws IOException;
  }

  private final String file;
  private final int rows;
  private final int[] columns;
  private final double[] values;

  /** For each stored cell, its row above its place among the values, in rising order. */
  private final long[] cells;

  private int row = -1;
  private int from;
  private int to;

  SparseNpz(String file, Set<String> names, Members members) throws IOException {
    this.file = file;
    String layout = Npy.readWord(members.open("format"));
    if (!Set.of("csr", "csc", "coo").contains(layout)) {
      throw new InputException(
          file,
          ("this sparse matrix is laid out as " + InputErrors.quote(layout))
              + "; save matrix.tocsr(), or csc or coo");
    }
    double[] shape = Npy.readNumbers(members.open("shape"));
    if (shape.length != 2) {
      throw new InputException(
          file, "this sparse array is not a matrix; reshape it to one vector a row");
    } else if (shape[0] > Limits.SPARSE_ROWS) {
      throw new InputException(
          file, "it claims " + (long) shape[0] + " rows, past " + Limits.ofSparseRows());
    }
    rows = (int) shape[0];
    values = Npy.readNumbers(members.open("data"));
    int[] rowOf;
    if (!layout.equals("coo")) {
      boolean byRows = layout.equals("csr");
      int[] major = expand(Npy.readNumbers(members.open("indptr")), shape[byRows ? 0 : 1]);
      int[] minor = indexes(Npy.readNumbers(members.open("indices")), shape[byRows ? 1 : 0]);
      require(minor.length == values.length);
      rowOf = byRows ? major : minor;
      columns = byRows ? minor : major;
    } else {
      double[] both = names.contains("coords") ? Npy.readNumbers(members.open("coords")) : null;
      rowOf = indexes(axis(members, both, "row", 0), shape[0]);
      columns = indexes(axis(members, both, "col", 1), shape[1]);
      require(rowOf.length == values.length && columns.length == values.length);
    }
    cells = new long[Math.min(rowOf.length, columns.length)];
    Arrays.setAll(cells, cell -> (long) rowOf[cell] << Integer.SIZE | cell);
    Arrays.sort(cells);
  }

  private static double[] axis(Members members, double @Nullable [] both, String name, int axis)
      throws IOException {
    return both == null
        ? Npy.readNumbers(members.open(name))
        : Arrays.copyOfRange(both, axis * (both.length / 2), (axis + 1) * (both.length / 2));
  }

  /** Returns each cell's row or column, from where the cells of each start. */
  private int[] expand(double[] starts, double count) throws InputException {
    require(starts.length == count + 1 && starts.length > 0 && starts[0] == 0);
    int[] checked = indexes(starts, values.length + 1.0);
    int[] owners = new int[checked[checked.length - 1]];
    for (int i = 1; i < checked.length; i++) {
      require(checked[i - 1] <= checked[i] && checked[i] <= owners.length);
      Arrays.fill(owners, checked[i - 1], checked[i], i - 1);
    }
    return owners;
  }

  private int[] indexes(double[] numbers, double end) throws InputException {
    int[] indexes = new int[numbers.length];
    for (int i = 0; i < indexes.length; i++) {
      require(numbers[i] >= 0 && numbers[i] < end);
      if (numbers[i] > Integer.MAX_VALUE) {
        throw new InputException(
            file, "it has the column " + (long) numbers[i] + ", past " + Integer.MAX_VALUE);
      }
      indexes[i] = (int) numbers[i];
    }
    return indexes;
  }

  private void require(boolean sound) throws InputException {
    if (!sound) {
      throw new InputException(
          file, "the arrays of this sparse matrix do not fit each other; save it again");
    }
  }

  @Override
  public DataType<SparseVector> type() {
    return DataType.SPARSE;
  }

  @Override
  public FirstIndex firstIndex() {
    return FirstIndex.ZERO;
  }

  @Override
  public boolean next() {
    row = Math.min(row + 1, rows);
    from = to;
    while (to < cells.length && cells[to] >>> Integer.SIZE == row) {
      to++;
    }
    return row < rows;
  }

  @Override
  public SparseVector object() throws InputException {
    long[] byColumn = new long[to - from];
    for (int i = 0; i < byColumn.length; i++) {
      int cell = (int) cells[from + i];
      byColumn[i] = (long) columns[cell] << Integer.SIZE | cell;
    }
    Arrays.sort(byColumn);
    int[] indexes = new int[byColumn.length];
    double[] sums = new double[byColumn.length];
    int size = 0;
    for (long entry : byColumn) {
      int cell = (int) entry;
      if (size == 0 || indexes[size - 1] != columns[cell]) {
        indexes[size++] = columns[cell];
      }
      sums[size - 1] += values[cell];
    }
    try {
      return SparseVector.of(Arrays.copyOf(indexes, size), Arrays.copyOf(sums, size));
    } catch (IllegalArgumentException e) {
      throw error(file, String.valueOf(e.getMessage()));
    }
  }

  @Override
  public InputException error(String name, String problem) {
    return InputErrors.atRow(name, row, problem);
  }
}
