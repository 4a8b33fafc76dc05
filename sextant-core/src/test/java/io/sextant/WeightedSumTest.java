package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.join.JoinStatistics;
import io.sextant.join.Joins;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.Part;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Sums are searched through their fields. The work is counted in distance calls. */
class WeightedSumTest {
  private static final int ROWS = 4000;

  private static final Metric<List<Object>> PLACES =
      Metrics.sum(
          List.of(
              Part.ofField(1, 0, Metrics.jaroWinkler()),
              Part.ofField(1, 1, Metrics.normalizedLevenshtein()),
              Part.ofField(0.01, 2, Metrics.haversine())));

  private static String word(Random random) {
    int length = 4 + random.nextInt(5);
    return new String(random.ints(length, 'a', 'z').toArray(), 0, length);
  }

  /** Two words of a few dozen each and a place, and for every tenth row a copy with a typo. */
  private static List<List<Object>> rows() {
    Random random = new Random(1);
    List<String> words = Stream.generate(() -> word(random)).limit(80).toList();
    List<List<Object>> rows = new ArrayList<>();
    while (rows.size() < ROWS) {
      String name = words.get(random.nextInt(words.size()));
      String region = words.get(random.nextInt(words.size()));
      double[] place = {random.nextDouble(40, 50), random.nextDouble(20)};
      rows.add(List.of(name, region, place));
      if (rows.size() % 10 == 1) {
        rows.add(List.of(name + "s", region, new double[] {place[0] + 0.05, place[1]}));
      }
    }
    return rows;
  }

  private static void joinsWithFewCalls(Metric<List<Object>> sum, double radius) {
    List<List<Object>> rows = rows();
    Index<List<Object>> scan = Index.builder(sum).plan(Plan.SCAN).build(rows);
    JoinStatistics work = Joins.within(rows, sum, radius).countWithStatistics();
    assertThat(work.plan()).isEqualTo(Plan.FIELDS);
    assertThat(work.searchDistanceCalls()).isLessThan(10L * ROWS);
    assertThat(Joins.within(rows, sum, radius).toList())
        .isNotEmpty()
        .isEqualTo(Joins.within(scan, radius).toList());
  }

  @Test
  void aJoinOfNamesAndPlacesMeasuresFewPairs() {
    joinsWithFewCalls(PLACES, 0.2);
  }

  @Test
  void twoFieldsOfCommonValuesAreSelectiveTogether() {
    Metric<String> edits = Metrics.levenshtein();
    joinsWithFewCalls(
        Metrics.sum(List.of(Part.ofField(1, 0, edits), Part.ofField(1, 1, edits))), 1);
  }

  @Test
  void aUsersPartIsCalledOnlyForWhatTheOtherFieldsOffer() {
    Metric<String> lengths = (a, b) -> Math.pow(a.length() - b.length(), 2) / 100;
    joinsWithFewCalls(
        Metrics.sum(
            List.of(Part.ofField(1, 0, lengths), Part.ofField(0.01, 2, Metrics.haversine()))),
        0.1);
  }

  private static final Metric<List<Object>> WITH_GAPS =
      Metrics.sum(
          List.of(
              Part.ofField(1, 0, Metrics.jaroWinkler()).ifMissing(0.1),
              Part.ofField(1, 1, Metrics.normalizedLevenshtein()).ifMissing(0.15),
              Part.ofField(0.01, 2, Metrics.haversine()).ifMissing(20)));

  @Test
  void rowsThatLackFieldsAreJoinedThroughTheOthers() {
    Random random = new Random(2);
    List<List<Object>> rows =
        rows().stream()
            .map(row -> row.stream().map(field -> random.nextInt(8) == 0 ? "" : field).toList())
            .toList();
    Index<List<Object>> scan = Index.builder(WITH_GAPS).plan(Plan.SCAN).build(rows);
    JoinStatistics work = Joins.within(rows, WITH_GAPS, 0.3).countWithStatistics();
    assertThat(work.plan()).isEqualTo(Plan.FIELDS);
    assertThat(work.searchDistanceCalls()).isLessThan(ROWS * ROWS / 20L);
    assertThat(Joins.within(rows, WITH_GAPS, 0.3).toList())
        .isNotEmpty()
        .isEqualTo(Joins.within(scan, 0.3).toList());
  }

  @ParameterizedTest
  @EnumSource(names = {"SCAN", "FIELDS"})
  void rowsWithNoFieldInCommonNeverMatch(Plan plan, @TempDir Path folder) throws IOException {
    List<List<Object>> rows =
        List.of(List.of("ann", "", ""), List.of("", "kent", ""), List.of("ann", "kent", ""));
    assertThat(WITH_GAPS.distance(rows.get(0), rows.get(1))).isInfinite();
    assertThat(WITH_GAPS.distance(rows.get(0), rows.get(2))).isEqualTo(0.15 + 0.01 * 20);
    Index<List<Object>> built = Index.builder(WITH_GAPS).plan(plan).build(rows);
    built.save(folder);
    try (Index<List<Object>> opened = Index.builder(WITH_GAPS).open(folder)) {
      for (Index<List<Object>> index : List.of(built, opened)) {
        List<Object> query = Arrays.asList("ann", null, new double[] {1, 2});
        assertThat(index.nearest(query, 3)).extracting(Hit::id).containsExactly(0L, 2L);
        assertThat(index.byDistance(query)).hasSize(2);
        assertThat(Joins.within(index, Double.POSITIVE_INFINITY).count()).isEqualTo(2);
        assertThat(Joins.self(index, Search.nearest(2)).count()).isEqualTo(4);
      }
    }
  }

  @Test
  void aBadValueIsNamedByItsOwnRow() {
    List<List<Object>> rows =
        List.of(List.of("a", "b", ""), List.of("a", "b", new double[] {99, 0}));
    assertThatThrownBy(() -> Index.of(rows, WITH_GAPS))
        .isInstanceOfSatisfying(
            InvalidObjectException.class, e -> assertThat(e.position()).isOne());
  }

  @Test
  void anOpenedIndexFindsTheNearestThroughItsFields(@TempDir Path folder) throws IOException {
    List<List<Object>> rows = rows();
    Index<List<Object>> scan = Index.builder(PLACES).plan(Plan.SCAN).build(rows);
    Index.builder(PLACES).build(rows).save(folder);
    try (Index<List<Object>> opened = Index.builder(PLACES).open(folder)) {
      for (int row = 0; row < ROWS; row += 10) {
        assertThat(opened.nearest(rows.get(row), 2).stream().map(Hit::id))
            .isEqualTo(scan.nearest(rows.get(row), 2).stream().map(Hit::id).toList());
      }
      assertThat(opened.statistics().searchDistanceCalls()).isLessThan(ROWS / 10L * ROWS / 8);
    }
  }
}
