package io.sextant.internal.kernel.vector;

import static io.sextant.internal.kernel.vector.Panels.STRIP;

import java.util.Arrays;

public final class PlainMatrixKernels implements MatrixKernels {
  public static final MatrixKernels INSTANCE = new PlainMatrixKernels();

  private PlainMatrixKernels() {}

  @Override
  public void multiply(float[] left, int rows, Panels right, float[] out) {
    Arrays.fill(out, 0, rows * right.width, 0);
    float[] sums = new float[STRIP];
    for (int column = 0; column < right.width; column += STRIP) {
      for (int run = 0; run < right.depth; run += RUN) {
        for (int row = 0; row < rows; row++) {
          for (int k = run; k < Math.min(right.depth, run + RUN); k++) {
            addScaled(left[row * right.depth + k], right.values, right.at(k, column), sums);
          }
          for (int i = 0; i < STRIP; i++) {
            out[row * right.width + column + i] += sums[i];
            sums[i] = 0;
          }
        }
      }
    }
  }

  private static void addScaled(float factor, float[] values, int at, float[] sums) {
    for (int i = 0; i < STRIP; i++) {
      sums[i] += factor * values[at + i];
    }
  }
}
