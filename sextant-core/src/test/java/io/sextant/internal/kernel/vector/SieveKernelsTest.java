package io.sextant.internal.kernel.vector;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.internal.kernel.vector.DistanceKernels.Norm;
import io.sextant.internal.storage.Column;
import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A sieve passes every row within the limit, and none that is clearly beyond it. */
class SieveKernelsTest {
  private static final int ROWS = 70;

  @ParameterizedTest
  @CsvSource({"1, 0", "1, 128", "4, 0", "8, 0"})
  void passesTheNearRows(int size, int offset) {
    Random random = new Random(size + offset);
    for (int length : new int[] {1, 3, 8, 17, 64, 65, 300}) {
      for (double scale : new double[] {1, 1e-42, 1e36}) {
        Reals rows = rows(random, size, offset, length, scale);
        double[] member = row(rows, length, random.nextInt(ROWS));
        double[] between = member.clone();
        double[] far = member.clone();
        for (int i = 0; i < length; i++) {
          between[i] += random.nextGaussian() * (size == 1 ? 100 : scale);
        }
        far[0] = -1e150;
        for (Norm norm : new Norm[] {Norm.L1, Norm.MAX}) {
          check(norm, member, rows, true);
          check(norm, between, rows, false);
          check(norm, far, rows, false);
        }
      }
    }
  }

  private static void check(Norm norm, double[] query, Reals rows, boolean tight) {
    double[] distances = new double[ROWS];
    for (int row = 0; row < ROWS; row++) {
      distances[row] = DistanceKernels.sum(norm, query, row(rows, query.length, row));
    }
    for (double limit : new double[] {0, distances[5], distances[66], Double.POSITIVE_INFINITY}) {
      long[] words = new long[2];
      SimdSieveKernels.INSTANCE.sift(norm, query, rows, 0, ROWS, limit, words);
      BitSet passed = BitSet.valueOf(words);
      assertThat(passed.length()).isLessThanOrEqualTo(ROWS);
      for (int row = 0; row < ROWS; row++) {
        if (distances[row] <= limit) {
          assertThat(passed.get(row)).as("row %d at %s", row, limit).isTrue();
        } else if (tight && distances[row] > 1.001 * limit + 1e-44 && limit < 1e38) {
          assertThat(passed.get(row)).as("row %d at %s", row, limit).isFalse();
        }
      }
    }
  }

  private static Reals rows(Random random, int size, int offset, int length, double scale) {
    Column column = Column.allocate((long) ROWS * length * size);
    for (long i = 0; i < (long) ROWS * length; i++) {
      double value = random.nextGaussian() * scale;
      switch (size) {
        case 1 -> column.write(i, new byte[] {(byte) random.nextInt()}, 0, 1);
        case 4 -> column.write(4 * i, new float[] {(float) value}, 0, 1);
        default -> column.write(8 * i, new double[] {value}, 0, 1);
      }
    }
    return new Reals(column, size, offset);
  }

  private static double[] row(Reals rows, int length, int row) {
    double[] numbers = new double[length];
    for (int i = 0; i < length; i++) {
      numbers[i] = rows.get((long) row * length * rows.size(), i);
    }
    return numbers;
  }
}
