package io.sextant.internal.kernel.code;

import static io.sextant.internal.kernel.code.BlockKernels.QUERIES;
import static io.sextant.internal.kernel.code.BlockKernels.ROWS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Both implementations give what plain loops over ints give. */
class LeadingKernelsTest {
  private static final List<LeadingKernels> BOTH =
      List.of(PlainLeadingKernels.INSTANCE, SimdLeadingKernels.INSTANCE);

  private final Random random = new Random(0);

  @ParameterizedTest
  @ValueSource(ints = {1, 4, 51, 259})
  void wrappedProductsAreComparedWithTheLimits(int axes) {
    short[] block = new short[axes * ROWS];
    for (int i = 0; i < block.length; i++) {
      block[i] = (short) random.nextInt();
    }
    int[] factors = new int[(axes + 1) * QUERIES];
    Arrays.setAll(factors, _ -> BlockKernels.factor(random.nextInt()));
    long[] expected = new long[1 + QUERIES];
    for (int query = 0; query < QUERIES; query++) {
      short[] sums = new short[ROWS];
      for (int i = 0; i < block.length; i++) {
        sums[i % ROWS] = (short) (sums[i % ROWS] + block[i] * factors[i / ROWS * QUERIES + query]);
      }
      short limit = sums[random.nextInt(ROWS)];
      factors[axes * QUERIES + query] = BlockKernels.factor(limit);
      for (int row = 0; row < ROWS; row++) {
        expected[1 + query] |= sums[row] <= limit ? 1L << row : 0;
      }
    }
    for (LeadingKernels kernels : BOTH) {
      long[] near = {0, -1, -1, -1, -1};
      kernels.test(factors, block, axes, near, 1);
      assertThat(near).isEqualTo(expected);
    }
  }

  /** All numbers are small and whole, so no float rounds. */
  @ParameterizedTest
  @ValueSource(ints = {64, 128, 832})
  void squaresAreThoseOfTheBytes(int length) {
    int words = length / Integer.BYTES;
    int[] codes = new int[3 + words];
    float[] point = new float[length];
    int expected = 0;
    for (int axis = 0; axis < length; axis++) {
      int code = random.nextInt(-127, 128);
      int gap = random.nextInt(-90, 90);
      codes[3 + axis % words] |= (code & 0xFF) << (24 - Byte.SIZE * (axis / words));
      point[axis] = (float) (2 * code + gap);
      expected += gap * gap;
    }
    for (LeadingKernels kernels : BOTH) {
      assertThat(kernels.square(point, codes, 3, 2)).isEqualTo((float) expected);
    }
  }
}
