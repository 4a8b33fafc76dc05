package io.sextant.io.internal.format.vector;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.sextant.io.internal.stream.WriteBehind;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.IntFunction;

/** Writes NumPy's {@code .npy}, version 1, as little-endian doubles in C order. */
public final class NpyWriter {
  /** The format wants the numbers to start at a multiple of 64 bytes. Any shape fits in this. */
  private static final int HEADER_BYTES = 128;

  private static final VarHandle DOUBLE =
      MethodHandles.byteArrayViewVarHandle(double[].class, ByteOrder.LITTLE_ENDIAN);

  private NpyWriter() {}

  /**
   * Writes an array, and leaves the stream open.
   *
   * @param rowAt gives each row in turn, with {@code columns} numbers; it may reuse its array
   */
  public static void write(OutputStream out, int rows, int columns, IntFunction<double[]> rowAt)
      throws IOException {
    try (WriteBehind blocks = new WriteBehind(out, header(rows, columns), columns * Double.BYTES)) {
      for (int row = 0; row < rows; row++) {
        put(rowAt.apply(row), columns, blocks.block(), blocks.rowStart());
        blocks.endRow();
      }
      blocks.finish();
    }
  }

  private static void put(double[] numbers, int count, byte[] block, int at) {
    for (int i = 0; i < count; i++) {
      DOUBLE.set(block, at + i * Double.BYTES, numbers[i]);
    }
  }

  private static byte[] header(int rows, int columns) {
    ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    header.put(Npy.MAGIC).put(new byte[] {1, 0});
    header.putShort((short) (header.remaining() - Short.BYTES));
    String entries =
        "{'descr': '<f8', 'fortran_order': False, 'shape': (" + rows + ", " + columns + "), }";
    String padding = " ".repeat(header.remaining() - entries.length() - 1);
    header.put((entries + padding + "\n").getBytes(US_ASCII));
    return header.array();
  }
}
