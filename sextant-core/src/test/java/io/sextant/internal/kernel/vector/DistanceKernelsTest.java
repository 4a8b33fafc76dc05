package io.sextant.internal.kernel.vector;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.internal.kernel.RandomInput;
import io.sextant.internal.kernel.vector.DistanceKernels.Norm;
import io.sextant.internal.storage.Column;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DistanceKernelsTest extends RandomInput {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 15, 16, 17, 31, 33, 63, 64, 65, 135, 784})
  void distancesAreTheSameDoubles(int length) {
    double[] query = random.doubles(length, -1e3, 1e3).toArray();
    double[] doubles = random.doubles(length, -1, 1).toArray();
    Column doubleRow = Column.allocate(8L * length + 8);
    doubleRow.write(8, doubles, 0, length);
    Column floatRow = floats(length + 1);
    byte[] queryBytes = bytes(length);
    Column byteRow = column(length + 3);

    DistanceKernels simd = SimdDistanceKernels.INSTANCE;
    DistanceKernels plain = PlainDistanceKernels.INSTANCE;
    double all = Double.POSITIVE_INFINITY;
    for (Norm norm : List.of(Norm.L1, Norm.L2, new Norm(3), new Norm(10), Norm.MAX, Norm.DOT)) {
      assertThat(simd.sumTo(norm, query, new Reals(doubleRow, Double.BYTES, 0), 8, all))
          .isEqualTo(DistanceKernels.sum(norm, query, doubles));
      for (Reals row :
          List.of(
              new Reals(doubleRow, 8, 0), new Reals(floatRow, 4, 0), new Reals(byteRow, 1, 128))) {
        assertThat(simd.sumTo(norm, query, row, row.size(), all))
            .isEqualTo(plain.sumTo(norm, query, row, row.size(), all));
      }
      if (norm.suitsBytes()) {
        assertThat(simd.sumToBytes(norm, queryBytes, byteRow, 3, Long.MAX_VALUE))
            .isEqualTo(plain.sumToBytes(norm, queryBytes, byteRow, 3, Long.MAX_VALUE));
      }
    }
  }

  @Test
  void byteDistancesPassTheRangeOfAnInt() {
    byte[] lows = new byte[70_001];
    byte[] highs = new byte[lows.length];
    Arrays.fill(lows, Byte.MIN_VALUE);
    Arrays.fill(highs, Byte.MAX_VALUE);
    Column row = Column.allocate(highs.length);
    row.write(0, highs, 0, highs.length);
    assertThat(SimdDistanceKernels.INSTANCE.sumToBytes(Norm.L2, lows, row, 0, Long.MAX_VALUE))
        .isEqualTo(255L * 255 * lows.length);
    assertThat(SimdDistanceKernels.INSTANCE.sumToBytes(Norm.L1, lows, row, 0, Long.MAX_VALUE))
        .isEqualTo(255L * lows.length);
  }
}
