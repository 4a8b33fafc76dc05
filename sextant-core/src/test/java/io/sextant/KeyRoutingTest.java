package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.metric.Metrics;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An index adds a key table when queries repay it, and not otherwise. */
class KeyRoutingTest {
  private static final List<String> WORDS = words();
  private static final Search ONE_EDIT = Search.within(1);

  private static List<String> words() {
    Random random = new Random(0);
    return Stream.generate(() -> new String(random.ints(10, 'a', 'g').toArray(), 0, 10))
        .limit(60_000)
        .toList();
  }

  private static IndexBuilder<String> builder() {
    return Index.builder(Metrics.levenshtein());
  }

  @Test
  void loneQueriesEarnATableAndKeepTheirAnswers() {
    Index<String> index = builder().build(WORDS);
    long before = index.statistics().bytes();
    List<List<Hit<String>>> first = index.searchAll(WORDS.subList(0, 10), ONE_EDIT);
    assertThat(index.statistics().plan()).isEqualTo(Plan.OVERLAP);
    assertThat(index.statistics().bytes()).isEqualTo(before);

    for (int i = 0; i < WORDS.size() && index.statistics().plan() != Plan.KEYS; i++) {
      index.within(WORDS.get(i), 1);
    }
    assertThat(index.searchAll(WORDS.subList(0, 10), ONE_EDIT)).isEqualTo(first);
    assertThat(index.statistics().plan()).isEqualTo(Plan.KEYS);
    assertThat(index.statistics().bytes()).isGreaterThan(before);

    index.nearest(WORDS.getFirst(), 3);
    assertThat(index.statistics().plan()).isEqualTo(Plan.OVERLAP);
  }

  @Test
  void anExpectedSearchGetsItsTableInTheBuild() {
    Index<String> index = builder().expectedSearch(ONE_EDIT).build(WORDS);
    long built = index.statistics().bytes();
    index.within(WORDS.getFirst(), 1);
    assertThat(index.statistics().plan()).isEqualTo(Plan.KEYS);
    assertThat(index.statistics().bytes()).isEqualTo(built);
  }

  @Test
  void aHandfulOfQueriesIsScanned() {
    Index<String> index = builder().expectedSearch(ONE_EDIT).expectedQueries(3).build(WORDS);
    index.searchAll(WORDS.subList(0, 3), ONE_EDIT);
    assertThat(index.statistics().plan()).isEqualTo(Plan.SCAN);
  }

  @Test
  void tablesStayWithinTheBudget() {
    long objects = builder().plan(Plan.SCAN).build(WORDS).statistics().bytes();
    long budget = 3_000_000;
    Index<String> index = builder().plan(Plan.KEYS).memoryBudget(budget).build(WORDS);
    for (int radius = 0; radius < 4; radius++) {
      assertThat(index.within(WORDS.getFirst(), radius)).isNotEmpty();
    }
    assertThat(index.statistics().bytes()).isBetween(objects + 1, objects + budget);
  }

  @Test
  void segmentsShareTheBudget(@TempDir Path folder) throws IOException {
    long budget = 300_000;
    IndexBuilder<String> builder =
        builder().plan(Plan.KEYS).memoryBudget(budget).segmentMemory(1_000_000);
    try (Index<String> index = builder.create(folder)) {
      index.addAll(WORDS);
      assertThat(index.info().segments()).isGreaterThan(5);
      long objects = index.statistics().bytes();
      index.countAll(WORDS.subList(0, 500), ONE_EDIT);
      assertThat(index.statistics().bytes()).isBetween(objects + 1, objects + budget);
    }
  }
}
