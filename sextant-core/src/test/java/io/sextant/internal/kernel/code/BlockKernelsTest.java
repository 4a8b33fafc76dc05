package io.sextant.internal.kernel.code;

import static io.sextant.internal.kernel.code.BlockKernels.PAIR_BYTES;
import static io.sextant.internal.kernel.code.BlockKernels.QUERIES;
import static io.sextant.internal.kernel.code.BlockKernels.ROWS;
import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.internal.storage.Column;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Both implementations give the sums of a plain loop over ints, wrapped to shorts. */
class BlockKernelsTest {
  private static final List<BlockKernels> BOTH =
      List.of(PlainBlockKernels.INSTANCE, SimdBlockKernels.INSTANCE);

  private final Random random = new Random(0);

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 13, 64})
  void productsAreExactModuloAShort(int pairs) {
    int[][] rows = codes(ROWS, 2 * pairs);
    int[][] queries = codes(QUERIES, 2 * pairs);
    short[] words = new short[pairs * ROWS];
    int[] factors = new int[QUERIES * (1 + 2 * pairs)];
    short[] expected = new short[QUERIES * ROWS];
    for (int row = 0; row < ROWS; row++) {
      int place = BlockKernels.place(row);
      for (int axis = 0; axis < 2 * pairs; axis++) {
        words[axis / 2 * ROWS + place] =
            BlockKernels.word(rows[row][axis & -2], rows[row][axis | 1]);
        for (int query = 0; query < QUERIES; query++) {
          factors[(1 + axis) * QUERIES + query] = BlockKernels.factor(queries[query][axis]);
          int at = query * ROWS + place;
          expected[at] = (short) (expected[at] + rows[row][axis] * queries[query][axis]);
        }
      }
    }
    Column block = Column.allocate((pairs + 1L) * PAIR_BYTES);
    block.write(PAIR_BYTES, words, 0, words.length);

    for (BlockKernels kernels : BOTH) {
      short[] alone = new short[expected.length];
      for (int query = 0; query < QUERIES; query++) {
        kernels.multiplyOne(
            factors, QUERIES + query, block, PAIR_BYTES, pairs, alone, query * ROWS);
      }
      short[] unpacked = new short[2 * pairs * ROWS];
      short[] together = new short[expected.length];
      kernels.unpack(block, PAIR_BYTES, pairs, unpacked);
      kernels.multiplyGroup(factors, QUERIES, unpacked, 2 * pairs, together, 0);
      assertThat(alone).isEqualTo(expected);
      assertThat(together).isEqualTo(expected);
    }
  }

  /** All numbers are small and whole, so no float rounds and ties are real. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7})
  void rowsWithinReachAreFound(int runs) {
    short[] sums = new short[runs * QUERIES * ROWS];
    for (int i = 0; i < sums.length; i++) {
      sums[i] = (short) random.nextInt();
    }
    int step = 2;
    int square = 900;
    int reach = 30;
    float[] measures = new float[3 * ROWS];
    long expected = 0;
    for (int row = 0; row < ROWS; row++) {
      int ownStep = random.nextInt(1, 4);
      int error = random.nextInt(5);
      int excess = random.nextInt(-1, 2);
      int product = 0;
      for (int run = 0; run < runs; run++) {
        product += sums[(run * QUERIES + 1) * ROWS + BlockKernels.place(row)];
      }
      int distanceSquare = (reach + error) * (reach + error) + excess;
      measures[row] = (float) ownStep;
      measures[ROWS + row] =
          (float) (distanceSquare - square + 2 * step * ownStep * product - error * error);
      measures[2 * ROWS + row] = (float) error;
      expected |= excess <= 0 ? 1L << row : 0;
    }
    for (BlockKernels kernels : BOTH) {
      assertThat(kernels.within(sums, ROWS, measures, (float) step, (float) square, (float) reach))
          .isEqualTo(expected);
    }
  }

  private int[][] codes(int count, int axes) {
    int[][] codes = new int[count][];
    Arrays.setAll(codes, _ -> random.ints(axes, -127, 128).toArray());
    Arrays.fill(codes[0], -127);
    Arrays.fill(codes[1], 127);
    return codes;
  }
}
