package io.sextant.python;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import io.sextant.io.InputException;
import io.sextant.io.Source;
import io.sextant.io.internal.format.InMemory;
import io.sextant.io.internal.format.vector.ArrayRecords;
import io.sextant.io.internal.format.vector.Element;
import io.sextant.io.internal.format.vector.StreamedVectors;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.metric.DataType;
import io.sextant.metric.SparseVector;
import io.sextant.run.Progress;
import io.sextant.table.Table;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

/** NumPy's arrays and SciPy's sparse matrices, read in place as their files are. */
public final class Matrices {
  /** So many rows are read between two reports of progress. */
  private static final int REPORTED_ROWS = 1 << 12;

  private Matrices() {}

  /** Returns rows that lie one after another, of a NumPy type such as {@code f4}. */
  public static Table dense(
      Call call, String name, long address, long rows, long columns, String code)
      throws InputException {
    Element<?> element = Objects.requireNonNull(Element.of(code));
    int dimensions = StreamedVectors.dimensions(name, rows, columns);
    int rowBytes = dimensions * element.bytes();
    MemorySegment numbers = call.borrow(address, rows * rowBytes);
    InMemory array =
        (file, options, reading) -> {
          DenseRows stored = new DenseRows(numbers, rows, rowBytes, reading);
          return ArrayRecords.of(
              new StreamedVectors<>(file, element, ByteOrder.nativeOrder(), dimensions, 0, stored),
              options);
        };
    return Table.of(Source.of(name, array));
  }

  private record DenseRows(MemorySegment numbers, long rows, int rowBytes, Progress reading)
      implements StreamedVectors.StoredRows {
    @Override
    public int read(long first, int count, byte[] out) {
      MemorySegment some = slice(first, count);
      MemorySegment.copy(some, JAVA_BYTE, 0, out, 0, (int) some.byteSize());
      return (int) some.byteSize() / rowBytes;
    }

    @Override
    public ByteBuffer block(long first, int count, int bytes) {
      return slice(first, count).asByteBuffer();
    }

    private MemorySegment slice(long first, int count) {
      long start = Math.min(first, rows);
      if (start % REPORTED_ROWS == 0) {
        reading.update("reading", start, rows);
      }
      return numbers.asSlice(start * rowBytes, Math.min(count, rows - start) * rowBytes);
    }
  }

  /**
   * Returns a matrix of compressed rows, by the addresses of its longs {@code starts}, its ints
   * {@code columns}, which rise in each row, and its doubles {@code values}.
   */
  public static Table sparse(
      Call call, String name, int rows, long cells, long starts, long columns, long values) {
    MemorySegment startOf = call.borrow(starts, (rows + 1L) * Long.BYTES);
    MemorySegment columnOf = call.borrow(columns, cells * Integer.BYTES);
    MemorySegment valueOf = call.borrow(values, cells * Double.BYTES);
    InMemory matrix =
        (file, _, reading) -> new SparseRows(file, rows, startOf, columnOf, valueOf, reading);
    return Table.of(Source.of(name, matrix));
  }

  private static final class SparseRows implements Records<SparseVector> {
    private final String file;
    private final int rows;
    private final MemorySegment starts;
    private final MemorySegment columns;
    private final MemorySegment values;
    private final Progress reading;
    private int row = -1;

    SparseRows(
        String file,
        int rows,
        MemorySegment starts,
        MemorySegment columns,
        MemorySegment values,
        Progress reading) {
      this.file = file;
      this.rows = rows;
      this.starts = starts;
      this.columns = columns;
      this.values = values;
      this.reading = reading;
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
      if (row % REPORTED_ROWS == 0) {
        reading.update("reading", row, rows);
      }
      return row < rows;
    }

    @Override
    public SparseVector object() throws InputException {
      long start = starts.getAtIndex(JAVA_LONG_UNALIGNED, row);
      int size = (int) (starts.getAtIndex(JAVA_LONG_UNALIGNED, row + 1L) - start);
      int[] indexes = new int[size];
      double[] numbers = new double[size];
      MemorySegment.copy(columns, JAVA_INT_UNALIGNED, start * Integer.BYTES, indexes, 0, size);
      MemorySegment.copy(values, JAVA_DOUBLE_UNALIGNED, start * Double.BYTES, numbers, 0, size);
      try {
        return SparseVector.of(indexes, numbers);
      } catch (IllegalArgumentException e) {
        throw error(file, String.valueOf(e.getMessage()));
      }
    }

    @Override
    public InputException error(String name, String problem) {
      return InputErrors.atRow(name, row, problem);
    }
  }
}
