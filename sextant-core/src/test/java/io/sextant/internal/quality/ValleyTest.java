package io.sextant.internal.quality;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.quality.Distribution;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Among uniform points in d dimensions, the nearest distance to the power of d is exponential. */
class ValleyTest {
  private static final int TRIALS = 100;

  private final Random random = new Random(0);

  private long suggestions(int dimensions, int count, int planted) {
    return IntStream.range(0, TRIALS)
        .mapToObj(_ -> nearest(dimensions, count, planted))
        .filter(nearest -> Valley.suggest(nearest, false, _ -> true).radius().isPresent())
        .count();
  }

  /** Half the objects are their neighbour's neighbour, so their distance comes twice. */
  private Distribution nearest(int dimensions, int count, int planted) {
    double[] distances = new double[count];
    for (int i = 0; i < count; i++) {
      double drawn = Math.pow(random.nextExponential(), 1.0 / dimensions) / (i < planted ? 100 : 1);
      distances[i] = i % 4 == 1 ? distances[i - 1] : drawn;
    }
    return Distribution.of(distances);
  }

  @Test
  void exactCopiesAloneMakeNoValley() {
    double[] distances = new double[2000];
    Arrays.setAll(distances, i -> i < 100 ? 0 : Math.sqrt(random.nextExponential()));
    assertThat(Valley.suggest(Distribution.of(distances), false, _ -> true).radius()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"1, 50", "1, 300", "1, 2000", "2, 50", "2, 2000", "10, 300"})
  void chanceSeldomMakesAValley(int dimensions, int count) {
    assertThat(suggestions(dimensions, count, 0)).isLessThanOrEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({"2, 2000, 200", "5, 2000, 40", "10, 2000, 20", "10, 50, 16"})
  void nearDuplicatesMakeOne(int dimensions, int count, int planted) {
    assertThat(suggestions(dimensions, count, planted)).isGreaterThanOrEqualTo(95);
  }
}
