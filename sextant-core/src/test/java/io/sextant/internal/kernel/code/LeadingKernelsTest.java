package io.sextant.internal.kernel.code;

import static io.sextant.internal.kernel.code.BlockKernels.QUERIES;
import static io.sextant.internal.kernel.code.BlockKernels.ROWS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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

  /** The longer codes get smaller factors, so that each group's sum fits. */
  @ParameterizedTest
  @CsvSource({"64, 127", "128, 63", "832, 9"})
  void productsAreThoseOfTheBytes(int length, int greatestFactor) {
    int words = length / Integer.BYTES;
    int[] codes = new int[3 * words];
    int[] queries = new int[3 * 2 * words];
    int[] pairs = {ROWS + 2, 0, 2 * ROWS + 1, 2 * ROWS + 2};
    int[] expected = new int[pairs.length];
    for (int axis = 0; axis < length; axis++) {
      int[] bytes = random.ints(3, -127, 128).toArray();
      int[] factors = random.ints(3, -greatestFactor, greatestFactor + 1).toArray();
      int place = axis / words;
      for (int i = 0; i < 3; i++) {
        codes[i * words + axis % words] |= (bytes[i] & 0xFF) << (24 - Byte.SIZE * place);
        queries[(2 * i + place % 2) * words + axis % words] |=
            (factors[i] & 0xFFFF) << (place < 2 ? 16 : 0);
      }
      for (int pair = 0; pair < pairs.length; pair++) {
        expected[pair] += factors[pairs[pair] / ROWS] * bytes[pairs[pair] % ROWS];
      }
    }
    for (LeadingKernels kernels : BOTH) {
      int[] products = {-1, -1, -1, -1};
      kernels.products(queries, codes, words, pairs, pairs.length, products);
      assertThat(products).isEqualTo(expected);
    }
  }
}
