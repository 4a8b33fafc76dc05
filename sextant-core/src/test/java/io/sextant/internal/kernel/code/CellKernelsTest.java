package io.sextant.internal.kernel.code;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.internal.kernel.RandomInput;
import io.sextant.internal.storage.Column;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CellKernelsTest extends RandomInput {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 100, 127, 128, 250, 255})
  void sweepsAgree(int low) {
    int rows = 4 * CellKernels.BLOCK;
    var sweep = new CellKernels.Sweep(column(2 * rows), 0, rows, low, Math.min(255, low + 3));
    byte[] simd = bytes(rows);
    byte[] plain = simd.clone();
    int[] blocks = {1, 3, 0};
    SimdCellKernels.INSTANCE.raise(sweep, blocks, 1, 3, simd);
    PlainCellKernels.INSTANCE.raise(sweep, blocks, 1, 3, plain);
    assertThat(simd).isEqualTo(plain);
    assertThat(SimdCellKernels.INSTANCE.atMost(simd, 2, low))
        .isEqualTo(PlainCellKernels.INSTANCE.atMost(simd, 2, low));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 16, 33, 226})
  void rowGapsAndMomentsAgree(int pivots) {
    Column cells = column(5 * pivots);
    short[] lows = new short[256];
    short[] highs = new short[256];
    Arrays.fill(highs, (short) (255 << CellKernels.FINE_BITS));
    for (int pivot = 0; pivot < pivots; pivot++) {
      lows[pivot] = (short) random.nextInt(16_000);
      highs[pivot] = (short) (lows[pivot] + 70);
    }
    long[] starts = {0, 4L * pivots, 2L * pivots};
    for (long start : starts) {
      assertThat(SimdCellKernels.INSTANCE.fineGap(cells, start, pivots, lows, highs))
          .isEqualTo(PlainCellKernels.INSTANCE.fineGap(cells, start, pivots, lows, highs));
    }
    int[][] out = new int[4][256];
    int[] centres = random.ints(256, 0, 256).toArray();
    SimdCellKernels.INSTANCE.moments(cells, starts, 3, pivots, centres, 20, out[0], out[1]);
    PlainCellKernels.INSTANCE.moments(cells, starts, 3, pivots, centres, 20, out[2], out[3]);
    assertThat(out[0]).startsWith(Arrays.copyOf(out[2], pivots));
    assertThat(out[1]).startsWith(Arrays.copyOf(out[3], pivots));
  }
}
