package io.sextant.io;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.IntFunction;

/** Writes NumPy's {@code .npy}, version 1, as little-endian doubles in C order. */
public final class NpyWriter {
  /** The format wants the numbers to start at a multiple of 64 bytes. Any shape fits in this. */
  private static final int HEADER_BYTES = 128;

  /** A file that is too small to repay a second thread goes through a block in the cache. */
  private static final int SMALL_BLOCK_BYTES = 1 << 17;

  private static final int LARGE_FILE_BYTES = 1 << 24;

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
    int rowBytes = columns * Double.BYTES;
    boolean large = (long) rows * rowBytes >= LARGE_FILE_BYTES;
    int blockBytes = large ? WriteBehind.BLOCK_BYTES : SMALL_BLOCK_BYTES;
    byte[] block = Arrays.copyOf(header(rows, columns), blockBytes + rowBytes);
    int filled = HEADER_BYTES;
    try (WriteBehind behind = new WriteBehind(out)) {
      for (int row = 0; row < rows; row++) {
        put(rowAt.apply(row), columns, block, filled);
        filled += rowBytes;
        if (filled >= blockBytes) {
          // Linux takes whole, aligned blocks a quarter sooner than ones that straddle its own.
          int whole = filled - filled % blockBytes;
          byte[] next = behind.swap(block, whole);
          filled -= whole;
          System.arraycopy(block, whole, next, 0, filled);
          block = next;
        }
      }
    }
    out.write(block, 0, filled);
    out.flush();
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
