package io.sextant.join;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.Hit;
import io.sextant.Index;
import io.sextant.IndexBuilder;
import io.sextant.Plan;
import io.sextant.Search;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.VectorType;
import io.sextant.run.Execution;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiPredicate;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Data whose local scale is far from its range, and skewed keys, stay exact and take little work.
 */
class SkewedJoinsTest {
  private static final Metric<double[]> EUCLIDEAN = Metrics.euclidean(VectorType.DOUBLES);

  @SuppressWarnings("ImmutableEnumChecker") // The functions keep no state.
  enum Skew {
    NONE((random, _) -> random.nextDouble()),
    TIMESTAMP(
        (random, axis) -> axis == 0 ? 1.7e18 + 8.64e13 * random.nextInt(3) : random.nextDouble()),
    FAR_CLUSTERS((random, axis) -> random.nextDouble() + (axis == 0 ? 4e6 * random.nextInt(2) : 0)),
    OFFSET((random, _) -> 1e6 + random.nextDouble()),
    GRID((random, _) -> 1.0 + random.nextInt(20)),
    ALL_SCALES((random, _) -> Math.pow(10, random.nextDouble(-200, 140)));

    private final ToDoubleBiFunction<Random, Integer> coordinate;

    Skew(ToDoubleBiFunction<Random, Integer> coordinate) {
      this.coordinate = coordinate;
    }

    List<double[]> points(int count, int dimensions) {
      Random random = new Random(count);
      return IntStream.range(0, count)
          .mapToObj(_ ->
              IntStream.range(0, dimensions)
                  .mapToDouble(axis -> coordinate.applyAsDouble(random, axis))
                  .toArray())
          .toList();
    }
  }

  private record Found(long id, double distance) {}

  @ParameterizedTest
  @CsvSource({
    "TIMESTAMP, euclidean, 3",
    "TIMESTAMP, manhattan, 3",
    "TIMESTAMP, euclidean, 6",
    "FAR_CLUSTERS, euclidean, 2",
    "FAR_CLUSTERS, euclidean, 4",
    "OFFSET, cosine, 3",
    "OFFSET, cosine, 4",
    "OFFSET, angular, 3"
  })
  void eachRowTakesFewDistances(Skew skew, String name, int dimensions) {
    List<double[]> points = skew.points(40_000, dimensions);
    Metric<double[]> metric = Metrics.named(name, VectorType.DOUBLES);
    JoinStatistics run =
        checkSome(
            Joins.self(points, metric, Search.nearest(1)),
            points,
            metric,
            1,
            (a, b) -> !a.equals(b));
    assertThat(run.searchDistanceCalls())
        .isLessThan((name.equals("cosine") ? 120L : 20L) * points.size());
  }

  @ParameterizedTest
  @EnumSource(Skew.class)
  void aTreeOfDoublesFindsWhatAScanFinds(Skew skew, @TempDir Path folder) throws IOException {
    for (String name :
        List.of("euclidean", "manhattan", "chebyshev", "cosine", "angular", "jensen-shannon")) {
      List<double[]> points = new ArrayList<>(skew.points(1200, name.equals("manhattan") ? 2 : 3));
      points.addAll(List.copyOf(points.subList(0, 300)));
      IndexBuilder<double[]> builder = Index.builder(Metrics.named(name, VectorType.DOUBLES));
      Index<double[]> tree = builder.expectedQueries(1_000_000).build(points);
      Index<double[]> scan = builder.plan(Plan.SCAN).build(points);
      assertThat(tree.statistics().plan()).isEqualTo(Plan.PROJECTION);
      tree.save(folder.resolve(name));
      try (Index<double[]> saved = builder.open(folder.resolve(name))) {
        for (int k : new int[] {1, 2, 5, 31, 32, 200}) {
          for (double[] query : points.subList(2 * k, 2 * k + 4)) {
            Search plain = Search.nearest(k);
            double radius = scan.search(query, plain).getLast().distance();
            for (Search search :
                List.of(
                    plain,
                    plain.withTies(),
                    plain.where(id -> id % 7 == 0),
                    Search.within(radius))) {
              List<Found> expected = found(scan.search(query, search));
              assertThat(found(tree.search(query, search))).as(name).isEqualTo(expected);
              assertThat(found(tree.byDistance(query, search).toList()))
                  .as(name)
                  .isEqualTo(expected);
              assertThat(found(saved.search(query, search))).as(name).isEqualTo(expected);
            }
          }
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource(Skew.class)
  void aJoinOverATreeOfDoublesFindsWhatAScanFinds(Skew skew) {
    for (String name : List.of("euclidean", "chebyshev", "cosine")) {
      List<double[]> points = new ArrayList<>(skew.points(500, name.equals("chebyshev") ? 2 : 3));
      points.addAll(List.copyOf(points.subList(0, 60)));
      points.addAll(Collections.nCopies(40, points.get(70)));
      IndexBuilder<double[]> builder = Index.builder(Metrics.named(name, VectorType.DOUBLES));
      Index<double[]> tree = builder.expectedQueries(1_000_000).build(points);
      Index<double[]> scan = builder.plan(Plan.SCAN).build(points);
      double radius = Joins.self(scan, Search.nearest(3)).toList().get(302).distance();
      for (Search search :
          List.of(
              Search.nearest(1),
              Search.nearest(5).andWithin(radius),
              Search.nearest(32),
              Search.within(0),
              Search.within(radius))) {
        List<Pair<double[]>> pairs = new ArrayList<>();
        JoinStatistics run = Joins.self(tree, search).forEach(pairs::add);
        assertThat(run.plan()).isEqualTo(Plan.PROJECTION);
        assertThat(ids(pairs)).as(name).isEqualTo(ids(Joins.self(scan, search).toList()));
      }
    }
  }

  /** The rows of a leaf share the points around it, unless those are too many or too few. */
  @ParameterizedTest
  @ValueSource(strings = {"euclidean", "haversine"})
  void aJoinOfCrowdedAndLonelyPlacesFindsWhatAScanFinds(String name) {
    Random random = new Random(3);
    List<double[]> places = new ArrayList<>();
    for (int i = 0; i < 2400; i++) {
      double spread = i % 2 == 0 ? 0.01 : Math.pow(10, random.nextDouble(-2, 1));
      places.add(new double[] {random.nextGaussian(40, spread), random.nextGaussian(9, spread)});
    }
    IndexBuilder<double[]> builder = Index.builder(Metrics.named(name, VectorType.DOUBLES));
    Index<double[]> tree = builder.expectedQueries(1_000_000).build(places);
    Index<double[]> scan = builder.plan(Plan.SCAN).build(places);
    double degree = name.equals("haversine") ? 111 : 1;
    for (Search search : List.of(Search.nearest(4), Search.within(0.002 * degree))) {
      assertThat(ids(Joins.self(tree, search).toList()))
          .isEqualTo(ids(Joins.self(scan, search).toList()));
    }
    Search crowded = Search.within(0.03 * degree);
    assertThat(Joins.self(tree, crowded).count()).isEqualTo(Joins.self(scan, crowded).count());
  }

  private static List<List<Number>> ids(List<Pair<double[]>> pairs) {
    return pairs.stream()
        .map(pair -> List.<Number>of(pair.leftId(), pair.rightId(), pair.distance()))
        .toList();
  }

  /** A search asks whether it is cancelled for each batch of rows, so that counts rows visited. */
  @ParameterizedTest
  @ValueSource(ints = {0, 3, 10_000})
  void aCommonKeyThatMustDifferIsNotPassedOver(int others) {
    List<double[]> points = new ArrayList<>(Skew.NONE.points(20_000, 2));
    points.sort(Comparator.comparingDouble(point -> point[0]));
    List<Boolean> keys = IntStream.range(0, points.size()).mapToObj(id -> id < others).toList();
    List<Integer> groups = IntStream.range(0, points.size()).mapToObj(id -> id % 2).toList();
    AtomicLong checks = new AtomicLong();
    Join<double[]> join =
        Joins.self(points, EUCLIDEAN, Search.nearest(2))
            .different(keys)
            .using(Execution.defaults().cancelWhen(() -> checks.incrementAndGet() < 0));
    BiPredicate<Integer, Integer> differ = (a, b) -> !keys.get(a).equals(keys.get(b));
    checkSome(join, points, EUCLIDEAN, 2, differ);
    assertThat(checks.get()).isLessThan(6L * points.size());
    checkSome(join.same(groups), points, EUCLIDEAN, 2, differ.and((a, b) -> a % 2 == b % 2));
    assertThat(checks.get()).isLessThan(12L * points.size());
  }

  @Test
  void eachLeftObjectsEqualPartnersAreCountedByMultiplying() {
    List<String> words = Collections.nCopies(200_000, "word");
    List<Integer> keys = IntStream.range(0, words.size()).mapToObj(id -> id % 4 / 3).toList();
    List<Long> counts = new ArrayList<>();
    JoinStatistics run =
        Joins.between(words, words, Metrics.levenshtein(), Search.within(1))
            .same(keys, keys)
            .countEach(counts::add);
    assertThat(counts.subList(0, 4)).containsExactly(150_000L, 150_000L, 150_000L, 50_000L);
    assertThat(run.pairs()).isEqualTo(150_000L * 150_000 + 50_000L * 50_000);
    assertThat(run.searchDistanceCalls()).isLessThanOrEqualTo(words.size());
  }

  /** Runs a join by k, and compares some of its rows with a plain loop. */
  private static JoinStatistics checkSome(
      Join<double[]> join,
      List<double[]> points,
      Metric<double[]> metric,
      int k,
      BiPredicate<Integer, Integer> allowed) {
    List<List<Found>> found = points.stream().<List<Found>>map(_ -> new ArrayList<>()).toList();
    JoinStatistics run =
        join.forEachIds(
            (left, right, distance) -> found.get((int) left).add(new Found(right, distance)));
    for (int id = 0; id < points.size(); id += points.size() / 16 + 1) {
      int left = id;
      assertThat(found.get(left))
          .isEqualTo(
              IntStream.range(0, points.size())
                  .filter(right -> allowed.test(left, right))
                  .mapToObj(right ->
                      new Found(right, metric.distance(points.get(left), points.get(right))))
                  .sorted(Comparator.comparingDouble(Found::distance))
                  .limit(k)
                  .toList());
    }
    return run;
  }

  private static List<Found> found(List<Hit<double[]>> hits) {
    return hits.stream().map(hit -> new Found(hit.id(), hit.distance())).toList();
  }
}
