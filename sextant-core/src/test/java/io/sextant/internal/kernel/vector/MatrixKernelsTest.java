package io.sextant.internal.kernel.vector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.sextant.internal.kernel.RandomInput;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MatrixKernelsTest extends RandomInput {
  @ParameterizedTest
  @ValueSource(ints = {1, 17, 64, 65, 200})
  void productsStayWithinTheStatedRounding(int depth) {
    int rows = 7;
    float[] left = floatArray(rows * depth);
    float[] right = floatArray(depth * 40);
    Panels panels = new Panels(depth, 40, (row, column) -> right[row * 40 + column]);
    for (MatrixKernels kernels : List.of(SimdMatrixKernels.INSTANCE, PlainMatrixKernels.INSTANCE)) {
      float[] out = floatArray(rows * panels.width());
      kernels.multiply(left, rows, panels, out);
      for (int i = 0; i < rows * 40; i++) {
        double sum = 0;
        double size = 0;
        for (int k = 0; k < depth; k++) {
          double term = (double) left[i / 40 * depth + k] * right[k * 40 + i % 40];
          sum += term;
          size += Math.abs(term);
        }
        assertThat((double) out[i / 40 * panels.width() + i % 40])
            .isCloseTo(sum, within(size * MatrixKernels.roundings(depth) * 0x1p-24));
      }
    }
  }
}
