package io.sextant.internal.kernel.code;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.sextant.internal.kernel.RandomInput;
import io.sextant.internal.storage.Column;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CodeKernelsTest extends RandomInput {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 16, 24})
  void codeDistancesAgree(int axes) {
    float[] query = floatArray(axes);
    float limit = axes * 0.4f;
    float[] simd = new float[2 * CodeKernels.LEAF];
    float[] plain = new float[simd.length];
    Column points = floats(axes * CodeKernels.LEAF);
    assertThat(SimdCodeKernels.INSTANCE.toPoints(query, points, 0, limit, simd))
        .isEqualTo(PlainCodeKernels.INSTANCE.toPoints(query, points, 0, limit, plain));
    assertThat(simd).containsExactly(plain, within(1e-5f));

    float[] corners = floatArray(2 * axes * CodeKernels.BOXES);
    for (int i = 0; i < corners.length; i++) {
      if (i / CodeKernels.BOXES % 2 == 1) {
        corners[i] = corners[i - CodeKernels.BOXES] + random.nextFloat(0.3f);
      }
    }
    Column boxes = Column.allocate(4L * corners.length);
    boxes.write(0, corners, 0, corners.length);
    assertThat(SimdCodeKernels.INSTANCE.toBoxes(query, boxes, 0, limit, simd))
        .isEqualTo(PlainCodeKernels.INSTANCE.toBoxes(query, boxes, 0, limit, plain));
    assertThat(simd).containsExactly(plain, within(1e-5f));
  }

  @Test
  void lineDistancesAgree() {
    float[] query = floatArray(CodeKernels.LINE);
    float[] scales = floatArray(CodeKernels.LINE);
    Column lines = column(10 * CodeKernels.LINE);
    int[] rows = {9, 0, 4, 4};
    float[] simd = floatArray(rows.length);
    float[] plain = simd.clone();
    SimdCodeKernels.INSTANCE.toLines(query, scales, lines, rows, rows.length, simd);
    PlainCodeKernels.INSTANCE.toLines(query, scales, lines, rows, rows.length, plain);
    assertThat(simd).containsExactly(plain, within(plain[0] * 0x1p-18f));
  }
}
