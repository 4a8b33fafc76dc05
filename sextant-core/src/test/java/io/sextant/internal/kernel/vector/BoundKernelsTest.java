package io.sextant.internal.kernel.vector;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.internal.storage.Column;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each estimate is a bound, and a close one. Rows repeat one term, so none can hide another. */
class BoundKernelsTest {
  private static final double NO_LIMIT = Double.POSITIVE_INFINITY;
  private static final List<BoundKernels> BOTH =
      List.of(SimdBoundKernels.INSTANCE, PlainBoundKernels.INSTANCE);

  @ParameterizedTest
  @ValueSource(doubles = {0.05, 0.5, 1.5, 2.5})
  void powersAreNearlyTheTrueOnes(double p) {
    Random random = new Random(0);
    for (int round = 0; round < 300; round++) {
      double gap = Math.scalb(random.nextDouble(), random.nextInt(-50, 50));
      double truth = 11 * Math.pow(gap * 3, p);
      for (BoundKernels kernels : BOTH) {
        assertThat(kernels.powers(p, new double[11], row(gap), 0, 3, NO_LIMIT))
            .isBetween(truth * Math.pow(0.94, p), truth * 1.062);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-9, 0.5})
  void theDivergenceIsBoundedFromBelow(double p) {
    for (int step = 0; step < 300; step++) {
      double q = p * Math.pow(step / 300.0, 3);
      double own = q == 0 ? 0 : q * Math.log(2 * q / (p + q));
      double truth = 11 * 2 * (p * Math.log(2 * p / (p + q)) + own);
      for (BoundKernels kernels : BOTH) {
        assertThat(kernels.divergence(repeated(p), row(2 * q), 0, 0.5, NO_LIMIT))
            .isBetween(truth * 0.99, truth * (1 + 1e-10));
      }
    }
  }

  private static double[] repeated(double value) {
    double[] values = new double[11];
    Arrays.fill(values, value);
    return values;
  }

  private static Reals row(double value) {
    Column column = Column.allocate(11L * Double.BYTES);
    column.write(0, repeated(value), 0, 11);
    return new Reals(column, Double.BYTES, 0);
  }
}
