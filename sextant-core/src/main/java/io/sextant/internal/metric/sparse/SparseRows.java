package io.sextant.internal.metric.sparse;

import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Column;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Numbers;
import io.sextant.internal.storage.Saver;
import io.sextant.internal.storage.Sequences;

/**
 * A sparse matrix, row by row.
 *
 * @param values a number for each of the rows' terms, from which its store makes the value
 * @param squares each row's squared length, as a double
 */
record SparseRows(Sequences terms, Numbers values, Column squares) {
  static SparseRows of(
      int[] lengths, Numbers terms, Numbers values, double[] squares, Workers workers) {
    Column column = Column.allocate((long) squares.length * Double.BYTES);
    column.write(0, squares, 0, squares.length);
    return new SparseRows(Sequences.of(lengths, terms, workers), values, column);
  }

  static SparseRows open(Loader in) {
    return new SparseRows(in.readSequences(), in.readNumbers(), in.readColumn());
  }

  void save(Saver out) {
    out.writeSequences(terms);
    out.writeNumbers(values);
    out.writeColumn(squares);
  }

  Sequences valueRows() {
    return new Sequences(terms.size(), terms.starts(), terms.runs(), values);
  }

  /** Reads a little of a row, so that it is on its way to the cache. The result means nothing. */
  int touch(int row) {
    long start = terms.start(row);
    Numbers numbers = terms.values();
    return numbers.column().touch(start * numbers.width())
        + values.column().touch(start * values.width())
        + squares.touch((long) row * Double.BYTES);
  }

  double square(int row) {
    return squares.getDouble((long) row * Double.BYTES);
  }

  SparseRows select(int[] rows, Workers workers) {
    return new SparseRows(
        terms.select(rows, workers),
        valueRows().select(rows, workers).values(),
        squares.select(rows, Double.BYTES, workers));
  }

  long bytes() {
    return terms.bytes() + values.bytes() + squares.bytes();
  }
}
