package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.join.Joins;
import io.sextant.metric.DataType;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Searches for the nearest take a key table once they have mostly ended near, and stay exact. */
class NearestByKeysTest {
  private static final int LENGTH = 16;

  @ParameterizedTest
  @CsvSource({"levenshtein, 0", "levenshtein, 1", "damerau, 1", "indel, 1", "hamming, 2"})
  void agreesWithAScan(String name, int usualEdits) {
    Random random = new Random(1);
    List<String> texts = new ArrayList<>();
    while (texts.size() < 30_000) {
      // Some rows are near or equal to others, so that distances tie.
      boolean copy = texts.size() % 4 == 3;
      texts.add(
          copy
              ? changed(texts.get(random.nextInt(texts.size())), 1, random)
              : changed("A".repeat(LENGTH), 5 * LENGTH, random));
    }
    Metric<String> metric = Metrics.named(name, DataType.TEXT);
    Index<String> scan = Index.builder(metric).plan(Plan.SCAN).build(texts);
    Index<String> index = Index.of(texts, metric);
    long withoutTable = index.statistics().bytes();
    for (int i = 0; i < 30_000 && index.statistics().bytes() == withoutTable; i++) {
      index.search(changed(texts.get(i), usualEdits, random), Search.nearest(1));
    }
    assertThat(index.statistics().bytes()).isGreaterThan(withoutTable);

    // These are fewer than the queries after which the table would be given up.
    Search one = Search.nearest(1);
    for (int i = 0; i < 40; i++) {
      String query = changed(texts.get(random.nextInt(texts.size())), i % 6, random);
      for (Search search :
          List.of(one, Search.nearest(4), one.withTies(), one.where(id -> id % 3 == 0))) {
        assertThat(index.search(query, search)).isEqualTo(scan.search(query, search));
      }
      assertThat(index.byDistance(query).limit(3).toList())
          .isEqualTo(scan.search(query, Search.nearest(3)));
    }
  }

  @Test
  void joinsAsTheOverlapFilterAloneDoes() {
    Random random = new Random(1);
    List<String> texts = new ArrayList<>();
    while (texts.size() < 24_000) {
      boolean copy = texts.size() % 4 > 0;
      texts.add(
          changed(copy ? texts.getLast() : "A".repeat(LENGTH), copy ? 2 : 5 * LENGTH, random));
    }
    Index<String> index = Index.of(texts, Metrics.levenshtein());
    long withoutTable = index.statistics().bytes();
    assertThat(nearestPairs(index))
        .isEqualTo(
            nearestPairs(Index.builder(Metrics.levenshtein()).plan(Plan.OVERLAP).build(texts)));
    assertThat(index.statistics().bytes()).isGreaterThan(withoutTable);
  }

  private static List<String> nearestPairs(Index<String> index) {
    List<String> pairs = new ArrayList<>();
    Joins.nearest(index, 1)
        .forEachIds((left, right, distance) -> pairs.add(left + " " + right + " " + distance));
    return pairs;
  }

  private static String changed(String text, int edits, Random random) {
    char[] letters = text.toCharArray();
    for (int edit = 0; edit < edits; edit++) {
      letters[random.nextInt(letters.length)] = "ACGT".charAt(random.nextInt(4));
    }
    return new String(letters);
  }
}
