package io.sextant.internal.kernel.vector;

import static io.sextant.internal.kernel.Lanes.FLOATS;
import static io.sextant.internal.kernel.Lanes.multiplyAdd;
import static io.sextant.internal.kernel.vector.Panels.STRIP;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;

public final class SimdMatrixKernels implements MatrixKernels {
  public static final MatrixKernels INSTANCE = new SimdMatrixKernels();

  private static final int WIDTH = FLOATS.length();

  private SimdMatrixKernels() {}

  @Override
  public void multiply(float[] left, int rows, Panels right, float[] out) {
    int depth = right.depth;
    int width = right.width;
    Arrays.fill(out, 0, rows * width, 0);
    for (int run = 0; run < depth; run += RUN) {
      int terms = Math.min(RUN, depth - run);
      for (int column = 0; column < width; column += 2 * WIDTH) {
        int at = right.at(run, column);
        int row = 0;
        for (; row + 4 <= rows; row += 4) {
          fourRows(left, row * depth + run, right, at, terms, out, row * width + column);
        }
        for (; row < rows; row++) {
          oneRow(left, row * depth + run, right.values, at, terms, out, row * width + column);
        }
      }
    }
  }

  /** Eight sums in registers hide the latency of the multiply-add. */
  private static void fourRows(
      float[] left, int from, Panels right, int at, int terms, float[] out, int to) {
    float[] values = right.values;
    int second = from + right.depth;
    int third = second + right.depth;
    int fourth = third + right.depth;
    FloatVector a0 = FloatVector.zero(FLOATS);
    FloatVector a1 = a0;
    FloatVector b0 = a0;
    FloatVector b1 = a0;
    FloatVector c0 = a0;
    FloatVector c1 = a0;
    FloatVector d0 = a0;
    FloatVector d1 = a0;
    for (int k = 0; k < terms; k++) {
      FloatVector low = FloatVector.fromArray(FLOATS, values, at + k * STRIP);
      FloatVector high = FloatVector.fromArray(FLOATS, values, at + k * STRIP + WIDTH);
      FloatVector a = FloatVector.broadcast(FLOATS, left[from + k]);
      a0 = multiplyAdd(a, low, a0);
      a1 = multiplyAdd(a, high, a1);
      FloatVector b = FloatVector.broadcast(FLOATS, left[second + k]);
      b0 = multiplyAdd(b, low, b0);
      b1 = multiplyAdd(b, high, b1);
      FloatVector c = FloatVector.broadcast(FLOATS, left[third + k]);
      c0 = multiplyAdd(c, low, c0);
      c1 = multiplyAdd(c, high, c1);
      FloatVector d = FloatVector.broadcast(FLOATS, left[fourth + k]);
      d0 = multiplyAdd(d, low, d0);
      d1 = multiplyAdd(d, high, d1);
    }
    addInto(a0, out, to);
    addInto(a1, out, to + WIDTH);
    addInto(b0, out, to + right.width);
    addInto(b1, out, to + right.width + WIDTH);
    addInto(c0, out, to + 2 * right.width);
    addInto(c1, out, to + 2 * right.width + WIDTH);
    addInto(d0, out, to + 3 * right.width);
    addInto(d1, out, to + 3 * right.width + WIDTH);
  }

  private static void oneRow(
      float[] left, int from, float[] values, int at, int terms, float[] out, int to) {
    FloatVector low = FloatVector.zero(FLOATS);
    FloatVector high = low;
    for (int k = 0; k < terms; k++) {
      FloatVector factor = FloatVector.broadcast(FLOATS, left[from + k]);
      low = multiplyAdd(factor, FloatVector.fromArray(FLOATS, values, at + k * STRIP), low);
      high =
          multiplyAdd(factor, FloatVector.fromArray(FLOATS, values, at + k * STRIP + WIDTH), high);
    }
    addInto(low, out, to);
    addInto(high, out, to + WIDTH);
  }

  private static void addInto(FloatVector sums, float[] out, int at) {
    sums.add(FloatVector.fromArray(FLOATS, out, at)).intoArray(out, at);
  }
}
