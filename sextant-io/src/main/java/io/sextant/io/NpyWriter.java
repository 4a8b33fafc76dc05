package io.sextant.io;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.function.IntFunction;

/** Writes NumPy's {@code .npy}, version 1, as little-endian doubles in C order. */
public final class NpyWriter {
  /** The format wants the numbers to start at a multiple of 64 bytes. Any shape fits in this. */
  private static final int HEADER_BYTES = 128;

  private static final int BLOCK_BYTES = 1 << 17;

  private NpyWriter() {}

  /**
   * Writes an array, and leaves the stream open.
   *
   * @param rowAt gives each row in turn, with {@code columns} numbers
   */
  public static void write(OutputStream out, int rows, int columns, IntFunction<double[]> rowAt)
      throws IOException {
    ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    header.put(Npy.MAGIC).put(new byte[] {1, 0});
    header.putShort((short) (header.remaining() - Short.BYTES));
    String entries =
        "{'descr': '<f8', 'fortran_order': False, 'shape': (" + rows + ", " + columns + "), }";
    String padding = " ".repeat(header.remaining() - entries.length() - 1);
    header.put((entries + padding + "\n").getBytes(US_ASCII));
    out.write(header.array());
    int blockRows = Math.max(1, BLOCK_BYTES / Double.BYTES / Math.max(1, columns));
    ByteBuffer block = ByteBuffer.allocate(blockRows * columns * Double.BYTES);
    DoubleBuffer numbers = block.order(ByteOrder.LITTLE_ENDIAN).asDoubleBuffer();
    for (int row = 0; row < rows; row++) {
      numbers.put(rowAt.apply(row), 0, columns);
      if (!numbers.hasRemaining() || row == rows - 1) {
        out.write(block.array(), 0, numbers.position() * Double.BYTES);
        numbers.clear();
      }
    }
    out.flush();
  }
}
