package io.sextant.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.sextant.join.Joins;
import io.sextant.join.MatchKeys;
import io.sextant.metric.Fact;
import io.sextant.metric.InvalidObjectException;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.Part;
import io.sextant.quality.Distribution.Bin;
import io.sextant.quality.Profile.Breach;
import io.sextant.quality.Profile.Example;
import io.sextant.quality.Profile.Radius;
import io.sextant.quality.Profile.Rule;
import io.sextant.run.Execution;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProfilerTest {
  private static final Metric<double[]> EUCLIDEAN = Metrics.euclidean();

  private final Random random = new Random(1);

  private List<double[]> uniform(int count, int dimensions) {
    return Stream.generate(() -> random.doubles(dimensions).toArray()).limit(count).toList();
  }

  private List<String> words(int count, int length, int letters) {
    return Stream.generate(
            () -> new String(random.ints(length, 'a', 'a' + letters).toArray(), 0, length))
        .limit(count)
        .toList();
  }

  private static <T> void assertExact(List<T> items, Metric<T> metric) {
    Profile profile = Profiler.of(items, metric).including(2.5).run();
    assertThat(profile.radii()).extracting(Radius::radius).isSorted().contains(0.0, 2.5);
    double below = -1;
    for (Radius row : profile.radii()) {
      long pairs = 0;
      long matched = 0;
      for (int a = 0; a < items.size(); a++) {
        boolean near = false;
        for (int b = 0; b < items.size(); b++) {
          boolean hit = a != b && metric.distance(items.get(a), items.get(b)) <= row.radius();
          near |= hit;
          pairs += hit && a < b ? 1 : 0;
        }
        matched += near ? 1 : 0;
      }
      assertThat(row.pairs()).isEqualTo(pairs);
      assertThat(row.margin()).isZero();
      assertThat(row.matched()).isEqualTo((double) matched / items.size());
      for (Example pair : row.examples()) {
        assertThat(pair.leftId()).isLessThan(pair.rightId());
        assertThat(metric.distance(items.get((int) pair.leftId()), items.get((int) pair.rightId())))
            .isEqualTo(pair.distance())
            .isGreaterThan(below)
            .isLessThanOrEqualTo(row.radius());
      }
      below = row.radius();
    }
    assertThat(profile.radii()).flatExtracting(Radius::examples).isNotEmpty();
  }

  @Test
  void smallDataIsCountedExactly() {
    assertExact(words(300, 5, 4), Metrics.levenshtein());
    assertExact(uniform(300, 3), EUCLIDEAN);
    List<Double> heights = random.doubles(200, 0, 50).boxed().toList();
    assertExact(heights, Metric.nonMetric((a, b) -> b > a ? 3 * (b - a) : a - b));
  }

  private static <T> void assertEstimates(List<T> items, Metric<T> metric) {
    Profile profile = Profiler.of(items, metric).sample(1000).run();
    for (Radius row : profile.radii()) {
      long pairs = Joins.within(items, metric, row.radius()).count();
      assertThat(row.pairs()).isCloseTo(pairs, within(row.margin() * 3 / 2));
      assertThat(row.margin()).isPositive().isLessThan(pairs / 5 + 50);
    }
    assertThat(profile.radii()).hasSizeGreaterThan(3);
    assertThat(profile.breaches()).isEmpty();
    assertThat(profile.suggestion().radius()).isEmpty();
  }

  @Test
  void estimatesAgreeWithTheJoins() {
    assertEstimates(words(2500, 8, 5), Metrics.levenshtein());
    assertEstimates(uniform(2500, 4), EUCLIDEAN);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 5})
  void findsTheDimensionOfACubeInALargerSpace(int dimensions) {
    List<double[]> points =
        uniform(5000, dimensions).stream().map(point -> Arrays.copyOf(point, 8)).toList();
    Profile profile = Profiler.of(points, Metrics.manhattan()).sample(1000).run();
    assertThat(profile.localDimension().orElseThrow()).isCloseTo(dimensions, withinPercentage(12));
    // Each axis adds 1/3 to the mean and 1/18 to the variance.
    assertThat(profile.dimension().orElseThrow()).isCloseTo(dimensions, withinPercentage(10));
    assertThat(profile.suggestion().radius()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {40, 1700})
  void theSuggestionFindsPlantedPairsAndNoOthers(int planted) {
    List<double[]> points = new ArrayList<>(uniform(2000, 12));
    List<String> words = new ArrayList<>(words(2000, 14, 26));
    for (int i = 0; i < planted; i++) {
      points.add(Arrays.stream(points.get(i)).map(x -> x + 0.01 * random.nextGaussian()).toArray());
      int edits = i % 3;
      words.add("#".repeat(edits) + words.get(i).substring(edits));
    }
    assertThat(pairsAtSuggestion(points, EUCLIDEAN)).isEqualTo(planted);
    assertThat(pairsAtSuggestion(words, Metrics.levenshtein())).isEqualTo(planted);
  }

  private static <T> long pairsAtSuggestion(List<T> items, Metric<T> metric) {
    Profile profile = Profiler.of(items, metric).sample(1000).run();
    double radius = profile.suggestion().radius().orElseThrow();
    assertThat(profile.radii()).extracting(Radius::radius).contains(radius);
    return Joins.within(items, metric, radius).count();
  }

  @Test
  void exactDuplicatesAloneSuggestNothing() {
    List<double[]> points = new ArrayList<>(uniform(300, 12));
    points.addAll(List.copyOf(points.subList(0, 100)));
    Profile profile = Profiler.of(points, EUCLIDEAN).run();
    assertThat(profile.duplicates()).isEqualTo(0.5);
    assertThat(profile.suggestion().radius()).isEmpty();
  }

  /** Empty fields put duplicates at a few distances, with gaps between. */
  @Test
  void aValleyAmongTheDuplicatesIsNotSuggested() {
    List<Part<List<Object>, ?>> parts = new ArrayList<>();
    List<List<Object>> rows = new ArrayList<>();
    for (int field = 0; field < 5; field++) {
      parts.add(Part.ofField(1, field, Metrics.normalizedLevenshtein()).ifMissing(0.4));
    }
    for (int person = 0; person < 400; person++) {
      List<String> cells = words(5, 12, 26);
      for (int copy = 0; copy < 2; copy++) {
        int empty = copy * person % 3;
        rows.add(
            IntStream.range(0, 5)
                .<Object>mapToObj(field -> field < empty ? "" : cells.get(field))
                .toList());
      }
    }
    assertThat(Profiler.of(rows, Metrics.sum(parts)).run().suggestion().radius()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void countsWhatAJoinUnderKeysFinds(boolean self) {
    // The lengths differ between keys, and one key of the left is not on the right.
    List<String> left = new ArrayList<>(words(150, 4, 3));
    left.addAll(words(150, 5, 3));
    List<String> right = self ? left : words(200, 4, 3);
    Function<List<String>, MatchKeys> keys =
        side ->
            new MatchKeys(
                side.stream().map(String::length).toList(),
                List.of(IntStream.range(0, side.size()).mapToObj(id -> id % 3).toList()));
    Metric<String> metric = Metrics.hamming();
    Profile profile =
        (self ? Profiler.of(left, metric) : Profiler.between(left, right, metric))
            .keys(keys.apply(left), keys.apply(right))
            .run();
    assertThat(profile.radii()).hasSizeGreaterThan(2);
    for (Radius row : profile.radii()) {
      List<Example> pairs = new ArrayList<>();
      Set<Integer> matched = new HashSet<>();
      for (int a = 0; a < left.size(); a++) {
        for (int b = 0; b < right.size(); b++) {
          if (left.get(a).length() == right.get(b).length() && a % 3 != b % 3) {
            double distance = metric.distance(left.get(a), right.get(b));
            if (distance <= row.radius()) {
              matched.add(a);
              pairs.addAll(self && b < a ? List.of() : List.of(new Example(a, b, distance)));
            }
          }
        }
      }
      assertThat(row.pairs()).isEqualTo(pairs.size());
      assertThat(row.matched()).isEqualTo((double) matched.size() / left.size());
      assertThat(row.examples()).isNotEmpty().allMatch(pairs::contains);
    }
  }

  @Test
  void gapsBetweenEvenDistancesAreNoValley() {
    List<String> words = words(300, 10, 8);
    assertThat(Profiler.of(words, Metrics.indel()).run().suggestion().radius()).isEmpty();
  }

  @Test
  void onlyTheSeedChangesTheFigures() {
    Profiler<String> profiler = Profiler.of(words(600, 6, 5), Metrics.levenshtein()).sample(300);
    List<Object> first = figures(profiler.run());
    assertThat(figures(profiler.using(Execution.defaults().withThreads(1)).run())).isEqualTo(first);
    assertThat(figures(profiler.seed(1).run())).isNotEqualTo(first);
  }

  private static List<Object> figures(Profile profile) {
    return List.of(
        profile.pairs(),
        profile.nearest(),
        profile.suggestion(),
        profile.radii().stream()
            .map(row -> List.of(row.radius(), row.pairs(), row.examples()))
            .toList());
  }

  private static List<Rule> broken(Metric<Integer> metric, boolean searchable) {
    Profile profile =
        Profiler.of(IntStream.range(0, 400).boxed().toList(), metric).including(1).run();
    assertThat(profile.radii().isEmpty()).isEqualTo(!searchable);
    return profile.breaches().stream().map(Breach::rule).toList();
  }

  @Test
  void brokenRulesAreReportedAndNotThrown() {
    assertThat(broken((a, b) -> Math.abs(a - b), true)).isEmpty();
    assertThat(broken((a, b) -> Math.abs(a - b) + 5, true)).containsExactly(Rule.IDENTITY);
    assertThat(broken((a, b) -> Math.max(a - b, 2 * (b - a)), true)).containsExactly(Rule.SYMMETRY);
    assertThat(broken((a, b) -> a - b, false)).containsExactly(Rule.NON_NEGATIVITY);
    Metric<Integer> halves = (a, b) -> Math.abs(a - b) / 2.0;
    assertThat(broken(halves.declaring(Fact.WHOLE_NUMBERS), false)).containsExactly(Rule.PROMISES);
    assertThat(broken((a, b) -> a + b == 797 ? Double.NaN : Math.abs(a - b), false)).hasSize(1);
  }

  @Test
  void aBrokenTriangleHasAWitnessAndLosesNoPair() {
    List<Double> numbers = random.doubles(300, 0, 100).boxed().toList();
    Metric<Double> squared = (a, b) -> (a - b) * (a - b);
    assertExact(numbers, squared);
    Breach breach = Profiler.of(numbers, squared).run().breaches().getFirst();
    assertThat(breach.rule()).isEqualTo(Rule.TRIANGLE_INEQUALITY);
    List<Double> corners = breach.ids().stream().map(id -> numbers.get(id.intValue())).toList();
    assertThat(squared.distance(corners.get(0), corners.get(2)))
        .isGreaterThan(
            squared.distance(corners.get(0), corners.get(1))
                + squared.distance(corners.get(1), corners.get(2)));
  }

  @Test
  void degenerateData() {
    for (List<String> few : List.of(List.<String>of(), List.of("a"))) {
      assertThat(Profiler.of(few, Metrics.levenshtein()).run().radii()).isEmpty();
    }
    assertExact(List.of("a", "ab"), Metrics.levenshtein());
    Profile equal = Profiler.of(Collections.nCopies(70_000, "a"), Metrics.levenshtein()).run();
    assertThat(equal.radii()).extracting(Radius::pairs).containsExactly(2_449_965_000L);
    assertThat(equal.duplicates()).isEqualTo(1);
    assertThat(equal.dimension()).isEmpty();
    Metric<Integer> islands = (a, b) -> a / 2 == b / 2 ? Math.abs(a - b) : Double.POSITIVE_INFINITY;
    assertExact(IntStream.range(0, 41).boxed().toList(), islands);
  }

  @Test
  void namesABadItemAndCanBeCancelled() {
    List<double[]> points = new ArrayList<>(uniform(100, 2));
    Execution cancelled = Execution.defaults().cancelWhen(() -> true);
    assertThatThrownBy(Profiler.of(points, EUCLIDEAN).using(cancelled)::run)
        .isInstanceOf(CancellationException.class);
    points.set(70, new double[3]);
    assertThatThrownBy(Profiler.of(points, EUCLIDEAN)::run)
        .isInstanceOfSatisfying(
            InvalidObjectException.class, fault -> assertThat(fault.position()).isEqualTo(70));
  }

  @Test
  void aHistogramHoldsEveryDistanceOnce() {
    assertThat(Distribution.of(0, 0.1, 0.15, 0.3).histogram(3))
        .containsExactly(
            new Bin(-0.1, 0, 1), new Bin(0, 0.1, 1), new Bin(0.1, 0.2, 1), new Bin(0.2, 0.3, 1));
    for (double scale : new double[] {0, Double.MIN_VALUE, 1e-200, 1, 1e300, Double.MAX_VALUE}) {
      double[] distances = random.doubles(500).map(x -> x * scale).toArray();
      distances[0] = Double.POSITIVE_INFINITY;
      List<Bin> bins = Distribution.of(distances).histogram(20);
      assertThat(bins).hasSizeLessThan(24);
      assertThat(bins.stream().mapToInt(Bin::count).sum()).isEqualTo(500);
    }
  }
}
