package io.sextant.io;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Writes ground truth as TEXMEX {@code ivecs}: for each query, the numbers of its neighbours. Every
 * row has the same length, and -1 fills the places that no neighbour takes.
 */
public final class IvecsWriter {
  /** The most numbers in a row. */
  public static final int MAX_WIDTH = Limits.COLUMNS;

  private static final int BUFFER_NUMBERS = 1 << 14;

  private final OutputStream out;
  private final int width;
  private final int[] numbers;
  private final ByteBuffer bytes;
  private long row;

  /** Where the open row starts in {@link #numbers}. */
  private int start;

  private int filled;

  /** Starts a file with {@code width} numbers in each row. */
  public IvecsWriter(OutputStream out, int width) {
    if (width < 1 || width > MAX_WIDTH) {
      throw new IllegalArgumentException("ivecs takes 1 to " + MAX_WIDTH + " numbers in a row");
    }
    this.out = out;
    this.width = width;
    numbers = new int[Math.ceilDiv(BUFFER_NUMBERS, width + 1) * (width + 1)];
    bytes = ByteBuffer.allocate(numbers.length * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Adds a query's next neighbour. Queries are numbered from 0, and must come in order. */
  public void add(long query, int neighbour) throws IOException {
    endRowsBefore(query);
    if (query != row || filled == width) {
      throw new IllegalStateException("the row of query " + query + " takes no more");
    }
    numbers[start + 1 + filled++] = neighbour;
  }

  /** Writes what remains of the rows of {@code queries} queries, and leaves the stream open. */
  public void finish(long queries) throws IOException {
    endRowsBefore(queries);
    drain();
    out.flush();
  }

  private void endRowsBefore(long query) throws IOException {
    for (; row < query; row++) {
      numbers[start] = width;
      Arrays.fill(numbers, start + 1 + filled, start + 1 + width, -1);
      filled = 0;
      start += 1 + width;
      if (start == numbers.length) {
        drain();
      }
    }
  }

  private void drain() throws IOException {
    bytes.asIntBuffer().put(numbers, 0, start);
    out.write(bytes.array(), 0, start * Integer.BYTES);
    start = 0;
  }
}
