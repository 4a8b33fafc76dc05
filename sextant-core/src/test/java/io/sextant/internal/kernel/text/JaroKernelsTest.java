package io.sextant.internal.kernel.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.sextant.Hit;
import io.sextant.Index;
import io.sextant.Plan;
import io.sextant.duel.NaiveEdits;
import io.sextant.metric.Metrics;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** These kernels have no plain twin, so they meet the naive distance, through an index. */
class JaroKernelsTest {
  private static final int[] EDGES = {0, 1, 3, 4, 15, 16, 63, 64, 65, 128, 129, 193, 256, 257, 300};

  private final Random random = new Random(1);

  /** With 400 letters a symbol takes two bytes. */
  @ParameterizedTest
  @CsvSource({"2, SCAN", "2, OVERLAP", "26, SCAN", "26, OVERLAP", "400, SCAN", "400, OVERLAP"})
  void everyLengthGetsTheNaiveDistance(int letters, Plan plan) {
    String stem = text(300, letters);
    List<String> items = lengths(200).map(length -> variant(stem, length, letters)).toList();
    try (Index<String> index = Index.builder(Metrics.jaroWinkler()).plan(plan).build(items)) {
      // The queries have one more letter, which no text has.
      for (String query : lengths(20).map(length -> variant(stem, length, letters + 1)).toList()) {
        double[] naive =
            items.stream().mapToDouble(t -> NaiveEdits.jaroWinkler(query, t)).toArray();
        List<Hit<String>> all = index.nearest(query, items.size());
        assertThat(all).hasSameSizeAs(items);
        for (Hit<String> hit : all) {
          assertThat(hit.distance()).isCloseTo(naive[(int) hit.id()], within(1e-14));
        }
        assertThat(index.nearest(query, 3)).isEqualTo(all.subList(0, 3));
      }
    }
  }

  private Stream<Integer> lengths(int others) {
    return IntStream.concat(IntStream.of(EDGES), random.ints(others, 0, 270)).boxed();
  }

  /** Returns the stem's start, with a stretch of it replaced. */
  private String variant(String stem, int length, int letters) {
    int from = random.nextInt(length + 1);
    String other = text(random.nextInt(length + 1), letters);
    return (stem.substring(0, from) + other + stem.substring(from)).substring(0, length);
  }

  private String text(int length, int letters) {
    return new String(random.ints(length, 0x4E00, 0x4E00 + letters).toArray(), 0, length);
  }
}
