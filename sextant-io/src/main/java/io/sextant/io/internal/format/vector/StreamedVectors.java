package io.sextant.io.internal.format.vector;

import io.sextant.internal.storage.CompactList;
import io.sextant.io.InputException;
import io.sextant.io.internal.record.Records;
import io.sextant.io.internal.stream.InputErrors;
import io.sextant.io.internal.stream.Limits;
import io.sextant.metric.DataType;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Binary vectors that lie one after another in a stream. They are read a block at a time and kept
 * as the file's bytes, and a vector is decoded only when it is asked for.
 */
public final class StreamedVectors<T> implements Records<T> {
  /** A block stays in the processor's cache from being cleared to being filled. */
  private static final int BLOCK_BYTES = 1 << 17;

  public interface StoredRows {
    /**
     * Puts up to {@code count} rows, as they are stored, in {@code out}. It returns how many, which
     * is fewer only at the end.
     *
     * @param first the number of the first of them
     */
    int read(long first, int count, byte[] out) throws IOException;

    /** As {@link #read}, but returns just those rows, in memory that the caller may keep. */
    default ByteBuffer block(long first, int count, int rowBytes) throws IOException {
      byte[] block = new byte[count * rowBytes];
      return ByteBuffer.wrap(block, 0, read(first, count, block) * rowBytes);
    }
  }

  final String file;
  final Element<T> element;
  private final ByteOrder order;
  private final int dimensions;
  private final int prefixBytes;
  private final int rowBytes;
  private final StoredRows source;

  /** The row that the cursor is on, as it is stored, and its numbers. */
  private final byte[] stored;

  private final ByteBuffer numbers;
  private long row = -1;
  private @Nullable String metric;

  /** Each stored row has {@code prefixBytes} before its numbers. */
  public StreamedVectors(
      String file,
      Element<T> element,
      ByteOrder order,
      int dimensions,
      int prefixBytes,
      StoredRows source) {
    this.file = file;
    this.element = element;
    this.order = order;
    this.dimensions = dimensions;
    this.prefixBytes = prefixBytes;
    this.rowBytes = prefixBytes + dimensions * element.bytes();
    this.source = source;
    stored = new byte[rowBytes];
    numbers = ByteBuffer.wrap(stored).slice(prefixBytes, rowBytes - prefixBytes).order(order);
  }

  /** Returns the numbers in each row of an array, all of whose axes but the first are flattened. */
  public static int dimensions(String file, long... shape) throws InputException {
    long numbers = 1;
    for (int axis = 1; axis < shape.length; axis++) {
      numbers = shape[axis] > Limits.COLUMNS ? shape[axis] : numbers * shape[axis];
      if (shape[axis] < 1 || numbers > Limits.COLUMNS) {
        long claimed = shape[axis] < 1 ? shape[axis] : numbers;
        throw new InputException(
            file,
            ("it claims vectors of " + claimed + " numbers, but 1 to " + Limits.COLUMNS)
                + " are allowed; check `input_format`");
      }
    }
    return (int) numbers;
  }

  /** Returns the rows that lie one after another in {@code in}. */
  static StoredRows rowsOf(String file, InputStream in, int rowBytes) {
    return (first, count, out) -> {
      int rows = in.readNBytes(out, 0, count * rowBytes) / rowBytes;
      if (rows < count) {
        throw cutShort(file, first + rows);
      }
      return rows;
    };
  }

  /** Returns the first {@code rows} of {@code stored}, with which {@code in} must end. */
  static StoredRows counted(String file, InputStream in, long rows, StoredRows stored) {
    return (first, count, out) -> {
      int read = stored.read(first, Math.clamp(rows - first, 0, count), out);
      // Reading to the end also makes a decompressor test its checksum.
      if (read < count && in.read() >= 0) {
        throw new InputException(file, "more bytes follow the array; save one array a file");
      }
      return read;
    };
  }

  @Override
  public DataType<T> type() {
    return element.type();
  }

  @Override
  public boolean next() throws IOException {
    return source.read(++row, 1, stored) == 1;
  }

  @Override
  public T object() throws InputException {
    try {
      return element.decoder().decode(numbers, 0, dimensions);
    } catch (ArithmeticException e) {
      throw inexact(row, e);
    }
  }

  /** Returns the vector that the cursor is on. */
  public double[] doubles() throws InputException {
    return element.type().toDoubles(object());
  }

  /** Returns that vector, which must hold integers or booleans. */
  long[] integers() {
    return element.integers(numbers, dimensions);
  }

  @Override
  public InputException error(String file, String problem) {
    return InputErrors.atRow(file, row, problem);
  }

  public void noteMetric(@Nullable String name) {
    metric = name;
  }

  @Override
  public @Nullable String metric() {
    return metric;
  }

  public static InputException cutShort(String file, long row) {
    return InputErrors.atRow(file, row, InputErrors.CUT_SHORT);
  }

  /**
   * Reads up to {@code most} vectors, in place of as many calls of {@link #next}. Memory is taken
   * as bytes arrive, so a false claim in a header costs none.
   *
   * @param before how many were read so far
   */
  public CompactList<T> take(long before, int most) throws IOException {
    Taken taken = new Taken();
    for (boolean more = true; more && taken.size < most; ) {
      int wanted = Math.min(1 << taken.shift, most - taken.size);
      ByteBuffer block = source.block(before + taken.size, wanted, rowBytes);
      int count = block.limit() / rowBytes;
      taken.blocks.add(block.order(order));
      taken.size += count;
      if (element.mayRefuse()) {
        checkLast(taken, count, before);
      }
      more = count == wanted;
    }
    return taken;
  }

  private void checkLast(Taken taken, int count, long before) throws InputException {
    for (int i = taken.size - count; i < taken.size; i++) {
      try {
        var _ = taken.get(i);
      } catch (ArithmeticException e) {
        throw inexact(before + i, e);
      }
    }
  }

  private InputException inexact(long row, ArithmeticException cause) {
    return new InputException(
        InputErrors.place(file, row),
        cause.getMessage() + "; save the array as floats, or pass `as=integer` for hashes");
  }

  private final class Taken extends CompactList<T> {
    /** A block has two to this power rows. */
    private final int shift =
        Integer.numberOfTrailingZeros(Integer.highestOneBit(Math.max(1, BLOCK_BYTES / rowBytes)));

    private final List<ByteBuffer> blocks = new ArrayList<>();
    private int size;

    @Override
    public int size() {
      return size;
    }

    @Override
    public T get(int row) {
      int block = Objects.checkIndex(row, size) >> shift;
      int start = (row - (block << shift)) * rowBytes + prefixBytes;
      return element.decoder().decode(blocks.get(block), start, dimensions);
    }
  }
}
