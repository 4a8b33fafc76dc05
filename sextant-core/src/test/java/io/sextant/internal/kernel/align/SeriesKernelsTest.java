package io.sextant.internal.kernel.align;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.sextant.internal.kernel.align.StepCosts.CostRule;
import io.sextant.internal.storage.Column;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The SIMD kernels for series against the plain ones. */
class SeriesKernelsTest {
  private static final SeriesKernels SIMD = SimdSeriesKernels.INSTANCE;
  private static final SeriesKernels PLAIN = PlainSeriesKernels.INSTANCE;

  private final Random random = new Random(0);

  @ParameterizedTest
  @EnumSource
  void diagonalsAreTheSameDoubles(CostRule rule) {
    StepCosts costs = new StepCosts(rule, 4.5, 0.7, 0.01);
    Diagonal d = new Diagonal();
    for (int last = 2; last < 70; last++) {
      d.a = axes(rule == CostRule.FRECHET ? 3 : 1);
      d.b = axes(d.a.length);
      d.before = numbers();
      d.last = numbers();
      d.before[1] = d.last[1] = Double.POSITIVE_INFINITY;
      d.number = last;
      d.shift = 3;
      double[] plain = numbers();
      d.next = plain;
      PLAIN.fill(costs, d, 2, last);
      d.next = plain.clone();
      Arrays.fill(d.next, 2, last + 1, -1);
      SIMD.fill(costs, d, 2, last);
      assertThat(d.next).startsWith(Arrays.copyOf(plain, last + 1));
    }
  }

  @Test
  void nearestPointsAreTheSame() {
    double[][] a = axes(3);
    double[][] b = axes(3);
    for (int i = 0; i < 50; i++) {
      assertThat(Math.max(2, SIMD.nearestSquare(a, i, b, 3, 67, 2)))
          .isEqualTo(Math.max(2, PLAIN.nearestSquare(a, i, b, 3, 67, 2)));
    }
  }

  @Test
  void boundsAgree() {
    Column column = Column.allocate(100 * Double.BYTES);
    column.write(0, numbers(), 0, 100);
    double[] lows = numbers();
    double[] highs = Arrays.stream(lows).map(low -> low + 1).toArray();
    Arrays.fill(lows, 37, 100, -Double.MAX_VALUE);
    Arrays.fill(highs, 37, 100, Double.MAX_VALUE);
    assertThat(SIMD.squaresOutside(column, 8, 37, lows, highs))
        .isCloseTo(PLAIN.squaresOutside(column, 8, 37, lows, highs), withinPercentage(1e-10));
    double[] plain = numbers();
    double[] simd = plain.clone();
    PLAIN.raiseToGaps(2.5, column, 8, 37, plain);
    SIMD.raiseToGaps(2.5, column, 8, 37, simd);
    assertThat(simd).startsWith(Arrays.copyOf(plain, 37));
  }

  private double[] numbers() {
    return random.doubles(100, 0, 9).toArray();
  }

  private double[][] axes(int count) {
    double[][] axes = new double[count][];
    Arrays.setAll(axes, _ -> numbers());
    return axes;
  }
}
