package io.sextant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.sextant.cluster.Clusters;
import io.sextant.duel.Landmarks;
import io.sextant.duel.TestScale;
import io.sextant.join.Joins;
import io.sextant.metric.Codec;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.metric.MetricViolationException;
import io.sextant.metric.Metrics;
import io.sextant.metric.Part;
import io.sextant.metric.VectorType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A function that is a metric on the indexed objects, but not for the queries, is refused. */
class QueryViolationTest {
  private static final Metric<String> EDITS = Metrics.levenshtein();

  /** Each is a name, a comma and a street. */
  private static final List<String> PEOPLE = people(1200);

  private static final List<String> STREETLESS =
      PEOPLE.subList(100, TestScale.of(104, 120)).stream()
          .map(person -> name(person) + ",")
          .toList();

  private static final Metric<String> STREETS =
      (a, b) -> a.isEmpty() || b.isEmpty() ? 0 : EDITS.distance(a, b);
  private static final Metric<String> SKIPPING =
      (a, b) -> EDITS.distance(name(a), name(b)) + STREETS.distance(street(a), street(b));

  /** Each is six coordinates and a weight, which is 1. */
  private static final List<double[]> POINTS = points(1200);

  private static final Metric<double[]> WEIGHTED =
      (a, b) -> {
        double sum = 0;
        for (int i = 0; i < 6; i++) {
          sum += Double.isNaN(a[i] - b[i]) ? 0 : (a[i] - b[i]) * (a[i] - b[i]);
        }
        return Math.sqrt(sum) * a[6] * b[6];
      };

  record Case<T>(String name, Supplier<IndexBuilder<T>> builder, List<T> items, List<T> queries) {
    @Override
    public String toString() {
      return name;
    }
  }

  static Stream<Case<?>> cases() {
    Metric<String> sum =
        Metrics.sum(
            List.of(
                new Part<>(1, QueryViolationTest::name, EDITS),
                new Part<>(1, QueryViolationTest::street, STREETS)));
    Metric<String> bounded =
        Metric.nonMetric(SKIPPING).withLowerBound((a, b) -> Math.abs(a.length() - b.length()));
    Metric<double[]> hilbert = WEIGHTED.declaring(Fact.EMBEDS_IN_HILBERT_SPACE);
    UnaryOperator<double[]> light = point -> changed(point, 6, 7, 0.2);
    UnaryOperator<double[]> gaps = point -> changed(point, 0, 5, Double.NaN);
    return Stream.of(
        onPeople("auto", () -> Index.builder(SKIPPING).expectedQueries(100)),
        onPeople("pivots", () -> Index.builder(SKIPPING).plan(Plan.PIVOTS)),
        onPeople("whole", () -> Index.builder(SKIPPING.declaring(Fact.WHOLE_NUMBERS)).pivots(9)),
        onPeople("mvp", () -> Index.builder(SKIPPING).plan(Plan.MVP)),
        onPeople("embedding", () -> Index.builder(landmarks(SKIPPING, PEOPLE))),
        onPeople("sum", () -> Index.builder(sum).pivots(16)),
        onPeople("lower bound", () -> Index.builder(bounded)),
        onPoints("light, pivots", () -> Index.builder(WEIGHTED).pivots(16), light),
        onPoints("light, mvp", () -> Index.builder(WEIGHTED).plan(Plan.MVP), light),
        onPoints("light, embedding", () -> Index.builder(landmarks(WEIGHTED, POINTS)), light),
        onPoints("light, simplex", () -> Index.builder(hilbert).plan(Plan.PIVOTS), light),
        onPoints("NaN, simplex", () -> Index.builder(hilbert).plan(Plan.PIVOTS), gaps));
  }

  @ParameterizedTest
  @MethodSource("cases")
  <T> void everyKindOfSearchRefusesEachSuchQuery(Case<T> given, @TempDir Path folder)
      throws IOException {
    try (Index<T> built = given.builder.get().build(given.items.subList(0, 1100))) {
      assertRefusals(built, given);
      built.addAll(given.items.subList(1100, 1200));
      assertRefusals(built, given);
      built.save(folder);
    }
    try (Index<T> opened = given.builder.get().open(folder)) {
      assertRefusals(opened, given);
    }
  }

  private static <T> void assertRefusals(Index<T> index, Case<T> given) {
    double radius = 0.05;
    for (T query : given.queries) {
      assertRefused(() -> index.count(query, radius));
      assertRefused(() -> index.within(query, radius));
      assertRefused(() -> index.nearest(query, 1));
      assertRefused(() -> assertThat(index.byDistance(query).findFirst()).isPresent());
    }
    List<T> mixed = List.of(given.items.get(0), given.items.get(1), given.queries.getFirst());
    assertRefused(() -> index.searchAll(mixed, Search.within(radius)));
    assertRefused(() -> index.countAll(mixed, Search.within(radius)));
    assertRefused(() -> Joins.between(mixed, index, Search.within(radius)).count());
    assertThat(index.count(given.items.getFirst(), 0)).isOne();
  }

  @ParameterizedTest
  @EnumSource(names = {"PIVOTS", "MVP"})
  void anAddedObjectIsRefusedByJoinsAndClustersUntilItIsRemoved(Plan plan) {
    Index<String> index = Index.builder(SKIPPING).plan(plan).build(PEOPLE.subList(0, 300));
    long id = index.add(STREETLESS.getFirst());
    assertRefused(() -> Joins.within(index, 1).count());
    assertRefused(() -> Clusters.components(index, 1));
    index.removeAll(id);
    assertThat(Clusters.components(index, 1).count()).isEqualTo(300);
  }

  @Test
  void aQueryTakesTwoMoreCallsOrTwoPercentInAllSegmentsTogether() {
    AtomicLong calls = new AtomicLong();
    Metric<Integer> metric =
        Metric.<Integer>nonMetric(
                (a, b) -> {
                  calls.incrementAndGet();
                  return Math.abs(a - b);
                })
            .withLowerBound((a, b) -> Math.abs(a - b));
    Index<Integer> index = Index.of(Stream.iterate(0, i -> i + 1).limit(2000).toList(), metric);
    index.addAll(List.of(-7, -8, -9));
    assertThat(index.info().segments()).isEqualTo(2);

    assertThat(index.count(1000, 3)).isEqualTo(7);
    assertThat(calls.getAndSet(0)).isEqualTo(7 + 2);
    assertThat(index.count(1000, 200)).isEqualTo(401);
    assertThat(calls.get()).isEqualTo(401 + 8);
    assertThat(index.statistics().searchDistanceCalls()).isEqualTo(9 + 409);
  }

  @Test
  void aBuiltInMetricTakesNoMoreCalls() {
    Index<String> builtIn = Index.builder(EDITS).pivots(8).build(PEOPLE);
    Metric<String> lambda =
        Metric.<String>of((a, b) -> EDITS.distance(a, b)).declaring(Fact.WHOLE_NUMBERS);
    Index<String> own = Index.builder(lambda).pivots(8).build(PEOPLE);
    assertThat(own.within(PEOPLE.get(5), 1)).isEqualTo(builtIn.within(PEOPLE.get(5), 1));
    assertThat(builtIn.statistics().searchDistanceCalls())
        .isEqualTo(own.statistics().searchDistanceCalls() - 2);
  }

  private static Case<String> onPeople(String name, Supplier<IndexBuilder<String>> builder) {
    return new Case<>(name, () -> builder.get().codec(Codec.text()), PEOPLE, STREETLESS);
  }

  private static Case<double[]> onPoints(
      String name, Supplier<IndexBuilder<double[]>> builder, UnaryOperator<double[]> spoil) {
    return new Case<>(
        name,
        () -> builder.get().codec(Codec.vectors(VectorType.DOUBLES)),
        POINTS,
        POINTS.subList(100, TestScale.of(104, 120)).stream().map(spoil).toList());
  }

  private static <T> Landmarks<T> landmarks(Metric<T> metric, List<T> items) {
    return new Landmarks<>(metric, items.subList(0, 8), 1);
  }

  private static double[] changed(double[] point, int from, int to, double value) {
    double[] copy = point.clone();
    Arrays.fill(copy, from, to, value);
    return copy;
  }

  private static List<double[]> points(int count) {
    Random random = new Random(1);
    return Stream.generate(() -> changed(random.doubles(7).toArray(), 6, 7, 1))
        .limit(count)
        .toList();
  }

  private static List<String> people(int count) {
    Random random = new Random(1);
    return Stream.generate(() -> word(random, 8, 14) + "," + word(random, 12, 24))
        .limit(count)
        .toList();
  }

  private static String word(Random random, int shortest, int longest) {
    int[] letters = random.ints(random.nextInt(shortest, longest + 1), 'a', 'q').toArray();
    return new String(letters, 0, letters.length);
  }

  private static String name(String person) {
    return person.substring(0, person.indexOf(','));
  }

  private static String street(String person) {
    return person.substring(person.indexOf(',') + 1);
  }

  private static void assertRefused(ThrowingCallable call) {
    assertThatExceptionOfType(MetricViolationException.class).isThrownBy(call);
  }
}
