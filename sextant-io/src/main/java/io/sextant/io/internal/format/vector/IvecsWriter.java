package io.sextant.io.internal.format.vector;

import io.sextant.io.internal.stream.Limits;
import io.sextant.io.internal.stream.WriteBehind;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Objects;

/**
 * Writes ground truth as TEXMEX {@code ivecs}: for each query, the numbers of its neighbours. Every
 * row has the same length, and -1 fills the places that no neighbour takes.
 */
public final class IvecsWriter {
  /** The most numbers in a row. */
  public static final int MAX_WIDTH = Limits.COLUMNS;

  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  private final WriteBehind blocks;
  private final int width;

  /** Starts a file with {@code width} numbers in each row. */
  public IvecsWriter(OutputStream out, int width) {
    if (width < 1 || width > MAX_WIDTH) {
      throw new IllegalArgumentException("ivecs takes 1 to " + MAX_WIDTH + " numbers in a row");
    }
    this.width = width;
    blocks = new WriteBehind(out, new byte[0], (1 + width) * Integer.BYTES);
  }

  /** Adds the next query's row, whose neighbours are the first {@code count} of these. */
  public void add(int[] neighbours, int count) throws IOException {
    Objects.checkFromToIndex(0, count, Math.min(width, neighbours.length));
    byte[] block = blocks.block();
    int start = blocks.rowStart();
    INT.set(block, start, width);
    for (int i = 0; i < width; i++) {
      INT.set(block, start + (1 + i) * Integer.BYTES, i < count ? neighbours[i] : -1);
    }
    blocks.endRow();
  }

  /** Writes the rows that remain, and leaves the stream open. */
  public void finish() throws IOException {
    blocks.finish();
  }
}
