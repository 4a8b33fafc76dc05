package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.duel.Landmarks;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What segments gain by sharing a fitted model, counted in calls of a user's function. */
class SharedModelTest {
  enum Model {
    TABLE,
    SIMPLEX,
    EMBEDDING
  }

  private static final int PIVOTS = 8;

  private final Random random = new Random(1);

  /** How often each two objects have been measured. Arrays are equal only to themselves. */
  private final Map<List<double[]>, Integer> measured = new HashMap<>();

  private final Metric<double[]> metric =
      Metric.of((a, b) -> {
        measured.merge(List.of(a, b), 1, Integer::sum);
        return distance(a, b);
      });

  private static double distance(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += (a[i] - b[i]) * (a[i] - b[i]);
    }
    return Math.sqrt(sum);
  }

  private double[] point(double centre) {
    return random.doubles(4, centre - 1, centre + 1).toArray();
  }

  private List<double[]> points(int count, double centre) {
    return Stream.generate(() -> point(centre)).limit(count).toList();
  }

  private Index<double[]> build(Model model, List<double[]> items) {
    IndexBuilder<double[]> builder =
        switch (model) {
          case TABLE -> Index.builder(metric).pivots(PIVOTS);
          case SIMPLEX ->
              Index.builder(metric.declaring(Fact.EMBEDS_IN_HILBERT_SPACE)).pivots(PIVOTS);
          case EMBEDDING -> Index.builder(new Landmarks<>(metric, points(PIVOTS, 0), 1));
        };
    return builder.build(items);
  }

  private int takeCalls() {
    int calls = measured.values().stream().mapToInt(count -> count).sum();
    measured.clear();
    return calls;
  }

  private int callsOfQueries(Index<double[]> index, List<double[]> queries) {
    takeCalls();
    index.searchAll(queries, Search.nearest(3));
    return takeCalls();
  }

  private static void assertExact(Index<double[]> index, double[] query) {
    List<Double> nearest =
        index
            .ids()
            .mapToObj(id -> distance(query, index.entry(id).orElseThrow().item()))
            .sorted()
            .limit(5)
            .toList();
    assertThat(index.search(query, Search.nearest(5)).stream().map(Hit::distance))
        .isEqualTo(nearest);
    assertThat(index.count(query, Search.within(nearest.getLast()))).isEqualTo(5);
  }

  @ParameterizedTest
  @EnumSource
  void anAddMeasuresItsOwnObjectsAndAMergeNone(Model model) {
    try (Index<double[]> index = build(model, points(400, 0))) {
      takeCalls();
      for (int add = 0; add < 40; add++) {
        index.addAll(points(20, 0));
      }
      assertThat(measured.values()).containsOnly(1);
      assertThat(takeCalls()).isBetween(800, 800 * PIVOTS);

      // These came after the pivots were chosen, so none of them is one.
      index.removeAll(LongStream.range(400, 500).toArray());
      index.compact();
      assertThat(takeCalls()).isZero();
      assertThat(index.info().segments()).isOne();
      assertThat(index.info().hasDrifted()).isFalse();
      assertExact(index, point(0));
    }
  }

  @ParameterizedTest
  @EnumSource
  void aQueryMeasuresASharedPivotOnce(Model model) {
    try (Index<double[]> index = build(model, points(4000, 0))) {
      index.addAll(points(400, 0));
      index.addAll(points(40, 0));
      takeCalls();
      long before = index.statistics().searchDistanceCalls();
      for (int turn = 0; turn < 5; turn++) {
        index.search(point(0), Search.nearest(3));
        index.count(point(0), Search.within(0.3));
        assertThat(index.byDistance(point(0)).limit(9)).hasSize(9);
      }
      assertThat(index.info().segments()).isEqualTo(3);
      assertThat(measured.values()).containsOnly(1);
      if (model != Model.EMBEDDING) {
        assertThat(index.statistics().searchDistanceCalls() - before).isEqualTo(takeCalls());
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void pivotsOutliveTheirRowsAndFindOutliers(Model model) {
    try (Index<double[]> index = build(model, points(200, 0))) {
      for (double centre : new double[] {0, 30, -1e4, 1e9}) {
        index.addAll(points(60, centre));
      }
      index.removeAll(LongStream.range(0, 200).toArray());
      for (double centre : new double[] {0, 30, -1e4, 1e9, 5}) {
        assertExact(index, point(centre));
      }
    }
  }

  @Tag("full")
  @Test
  void anIndexThatStartedEmptyPrunesLikeAFreshOne() {
    List<double[]> items = points(1500, 0);
    List<double[]> queries = points(50, 0);
    IndexBuilder<double[]> builder = Index.builder(metric).plan(Plan.PIVOTS).expectedQueries(200);
    try (Index<double[]> grown = builder.build(List.of());
        Index<double[]> fresh = builder.build(items)) {
      items.forEach(grown::add);
      assertThat(callsOfQueries(grown, queries)).isLessThan(2 * callsOfQueries(fresh, queries));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"TABLE", "SIMPLEX"})
  void driftShowsWhenDataMovesAndCompactingRefits(Model model) {
    // The first objects lie in a plane, and the later ones spread out far from it.
    List<double[]> flat = points(500, 0);
    flat.forEach(point -> Arrays.fill(point, 2, 4, 0));
    List<double[]> moved = points(1050, 20);
    moved.forEach(point -> Arrays.fill(point, 0, 2, 0));
    try (Index<double[]> index = build(model, flat)) {
      assertThat(index.info().drift()).isOne();
      index.addAll(moved.subList(50, 1050));
      assertThat(index.info().hasDrifted()).isTrue();
      int drifted = callsOfQueries(index, moved.subList(0, 50));

      index.compact();
      assertThat(index.info().drift()).isOne();
      assertThat(callsOfQueries(index, moved.subList(0, 50))).isLessThan(drifted / 2);
      assertExact(index, moved.getFirst());
    }
  }

  @Test
  void principalAxesDriftToo() {
    List<double[]> items = new ArrayList<>();
    for (int item = 0; item < 900; item++) {
      double[] vector = new double[64];
      System.arraycopy(random.doubles(12, -1, 1).toArray(), 0, vector, item < 600 ? 0 : 40, 12);
      items.add(vector);
    }
    try (Index<double[]> index =
        Index.builder(Metrics.euclidean()).plan(Plan.PROJECTION).build(items.subList(0, 550))) {
      index.addAll(items.subList(550, 600));
      assertThat(index.info().hasDrifted()).isFalse();
      index.removeAll(LongStream.range(0, 500).toArray());
      index.addAll(items.subList(600, 900));
      assertThat(index.info().hasDrifted()).isTrue();
      index.compact();
      assertThat(index.info().hasDrifted()).isFalse();
    }
  }
}
