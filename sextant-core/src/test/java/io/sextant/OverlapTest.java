package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.metric.Bits;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The overlap filter on more rows than the duel can afford, beside the scan that it checks. */
class OverlapTest {
  private final Random random = new Random(3);

  @Test
  void hashesInSizesOfSeveralSteps() {
    Index<Bits> index = check(Metrics.bitHamming(), 100_000, () -> Bits.of(random.nextLong()), 18);
    assertThat(index.statistics().bytes()).isLessThan(100_000 * (2 * 8 + 64));
  }

  @Test
  void fingerprintsOfManySizes() {
    Supplier<Bits> source =
        () -> {
          BitSet bits = new BitSet();
          random.ints(random.nextInt(1500), 0, 1024).forEach(bits::set);
          return Bits.of(bits, 1024);
        };
    Index<Bits> index = check(Metrics.tanimoto(), 3000, source, 0.5);
    assertThat(index.statistics().bytes()).isLessThan(3000 * (2 * 128 + 64));
  }

  @Test
  void rareTokensInListsThatSpanManyBlocks() {
    Supplier<Set<Integer>> source =
        () ->
            random
                .doubles(random.nextInt(1, 12))
                .mapToObj(share -> (int) Math.pow(20_000, share))
                .collect(Collectors.toSet());
    check(Metrics.jaccardOfSets(), 50_000, source, 0.8);
  }

  private static <T> Index<T> check(Metric<T> metric, int rows, Supplier<T> source, double radius) {
    List<T> items = Stream.generate(source).limit(rows).toList();
    List<T> queries = Stream.generate(source).limit(6).toList();
    Index<T> scan = Index.builder(metric).plan(Plan.SCAN).build(items);
    Index<T> overlap = Index.builder(metric).plan(Plan.OVERLAP).build(items);

    // A stream measures little more than it gives.
    assertThat(overlap.byDistance(items.getLast()).limit(1))
        .isEqualTo(scan.nearest(items.getLast(), 1));
    assertThat(overlap.statistics().searchDistanceCalls()).isLessThan(100);

    for (Search search :
        List.of(
            Search.within(radius),
            Search.nearest(1),
            Search.nearest(10).withTies(),
            Search.nearest(700),
            Search.nearest(5).andWithin(radius),
            Search.nearest(5).where(id -> id % 97 == 0))) {
      assertThat(overlap.searchAll(queries, search)).isEqualTo(scan.searchAll(queries, search));
    }
    return overlap;
  }

  @Test
  void findsTextsWhoseLettersRepeatMoreThanInAnySampledRow() {
    List<String> items = new ArrayList<>();
    for (int i = 0; i < 10_000; i++) {
      items.add(i % 1000 == 1 ? "z".repeat(6 + i / 1000) : Integer.toString(i));
    }
    Index<String> index = Index.builder(Metrics.levenshtein()).plan(Plan.OVERLAP).build(items);
    assertThat(index.within("z".repeat(9), 1))
        .extracting(Hit::id)
        .containsExactly(3001L, 2001L, 4001L);
    assertThat(index.nearest("z".repeat(30), 1)).extracting(Hit::id).containsExactly(9001L);
  }
}
