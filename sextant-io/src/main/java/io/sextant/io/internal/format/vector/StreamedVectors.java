package io.sextant.io.internal.format.vector;

import io.sextant.internal.storage.CompactList;
import io.sextant.io.InputException;
import io.sextant.io.internal.stream.InputErrors;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Binary vectors that lie one after another in a stream. They are read a block at a time and kept
 * as the file's bytes, and a vector is decoded only when it is asked for.
 */
public final class StreamedVectors<T> extends BinaryRecords<T> {
  /** A block stays in the processor's cache from being cleared to being filled. */
  private static final int BLOCK_BYTES = 1 << 17;

  public interface Blocks {
    /**
     * Puts up to {@code count} rows, as they are stored, in {@code out}. It returns how many, which
     * is fewer only at the end.
     *
     * @param first the number of the first of them
     */
    int read(long first, int count, byte[] out) throws IOException;
  }

  private final String file;
  private final Element<T> element;
  private final ByteOrder order;
  private final int dimensions;
  private final int prefixBytes;
  private final int rowBytes;
  private final Blocks source;

  /** Each stored row has {@code prefixBytes} before its numbers. */
  public StreamedVectors(
      String file,
      Element<T> element,
      ByteOrder order,
      int dimensions,
      int prefixBytes,
      Blocks source) {
    super(file, element, order, dimensions, oneByOne(source, prefixBytes));
    this.file = file;
    this.element = element;
    this.order = order;
    this.dimensions = dimensions;
    this.prefixBytes = prefixBytes;
    this.rowBytes = prefixBytes + dimensions * element.bytes();
    this.source = source;
  }

  private static Filler oneByOne(Blocks source, int prefixBytes) {
    return (row, out) -> {
      byte[] stored = new byte[prefixBytes + out.length];
      boolean found = source.read(row, 1, stored) == 1;
      System.arraycopy(stored, prefixBytes, out, 0, out.length);
      return found;
    };
  }

  public static InputException cutShort(String file, long row) {
    return new InputException(InputErrors.place(file, row), InputErrors.CUT_SHORT);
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
      byte[] block = new byte[wanted * rowBytes];
      int count = source.read(before + taken.size, wanted, block);
      taken.blocks.add(block);
      taken.size += count;
      if (element.mayRefuse()) {
        checkLast(taken, count, before);
      }
      more = count == wanted;
    }
    return taken;
  }

  private void checkLast(Taken taken, int count, long before) throws InputException {
    for (int row = taken.size - count; row < taken.size; row++) {
      try {
        var _ = taken.get(row);
      } catch (ArithmeticException e) {
        throw inexact(InputErrors.place(file, before + row), e);
      }
    }
  }

  private final class Taken extends CompactList<T> {
    /** A block has two to this power rows. */
    private final int shift =
        Integer.numberOfTrailingZeros(Integer.highestOneBit(Math.max(1, BLOCK_BYTES / rowBytes)));

    private final List<byte[]> blocks = new ArrayList<>();
    private int size;

    @Override
    public int size() {
      return size;
    }

    @Override
    public T get(int row) {
      int block = Objects.checkIndex(row, size) >> shift;
      int start = (row - (block << shift)) * rowBytes + prefixBytes;
      ByteBuffer numbers = ByteBuffer.wrap(blocks.get(block)).slice(start, rowBytes - prefixBytes);
      return element.decoder().decode(numbers.order(order), dimensions);
    }
  }
}
