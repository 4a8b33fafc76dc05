package io.sextant.io;

import io.sextant.io.internal.stream.NumberText;
import io.sextant.metric.DistanceRow;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.VectorType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;

/** Checks that a file's vectors are distances, and makes them rows for {@code precomputed}. */
final class DistanceMatrix {
  private DistanceMatrix() {}

  /**
   * Returns the objects of a square matrix.
   *
   * @param whole false if a limit may have cut the last rows off
   */
  static Dataset<DistanceRow> square(Dataset<?> vectors, boolean whole) throws InputException {
    Dataset<double[]> table = vectors.as(VectorType.DOUBLES);
    List<double[]> rows = table.objects();
    if (rows.size() < table.records()) {
      int empty = 0;
      while (empty < rows.size() && table.recordOf(empty) == empty) {
        empty++;
      }
      throw new InputException(table.place(empty), "the row has a label but no distances");
    }
    int width = rows.isEmpty() ? 0 : rows.getFirst().length;
    if (rows.size() > width || (whole && rows.size() < width)) {
      throw new InputException(
          table.name(),
          ("a distance matrix must be square, but this has " + rows.size() + " rows of " + width)
              + (rows.size() == width + 1
                  ? ". If the first row holds labels, pass `header=true`"
                  : "")
              + (rows.size() == width - 1 ? ". If the first column holds labels, pass `id=1`" : "")
              + (width == 1 ? ". SciPy's squareform unfolds a condensed one" : ""));
    }
    Dataset<DistanceRow> matrix = convert(table, true);
    for (int row = 0; row < rows.size(); row++) {
      double own = rows.get(row)[row];
      // Distances worked out in floats leave small numbers on the diagonal.
      if (own > 0 && own > Arrays.stream(rows.get(row)).sum() / width) {
        throw new InputException(
            table.place(row),
            ("the distance to itself, " + NumberText.format(own) + ", is above the row's mean.")
                + " Turn similarities into distances, as 1 - s does");
      }
    }
    checkOrder(table, table.ids());
    return matrix;
  }

  /** Returns new objects, whose columns stand for the matrix's objects with these ids. */
  static Dataset<DistanceRow> outside(Dataset<?> vectors, List<String> ids) throws InputException {
    Dataset<double[]> table = vectors.as(VectorType.DOUBLES);
    checkOrder(table, ids);
    return convert(table, false);
  }

  private static Dataset<DistanceRow> convert(Dataset<double[]> table, boolean members)
      throws InputException {
    List<DistanceRow> rows = new ArrayList<>();
    for (double[] distances : table.objects()) {
      try {
        rows.add(
            members ? DistanceRow.member(rows.size(), distances) : DistanceRow.outside(distances));
      } catch (InvalidObjectException fault) {
        throw table.locate(fault.at("row", rows.size()));
      }
    }
    return table.withRows(rows);
  }

  /** Columns go by position, so the same labels in another order would give wrong distances. */
  private static void checkOrder(Dataset<?> table, List<String> labels) throws InputException {
    List<String> names = table.comparedNames();
    List<String> ids = labels.stream().map(String::strip).toList();
    if (names.size() == ids.size()
        && !names.equals(ids)
        && new HashSet<>(names).equals(new HashSet<>(ids))) {
      throw new InputException(
          table.name(), "its columns are not in the order of the matrix's rows; sort both alike");
    }
  }
}
