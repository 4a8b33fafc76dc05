package io.sextant.internal.join;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.Index;
import io.sextant.Search;
import io.sextant.duel.Space;
import io.sextant.duel.Spaces;
import io.sextant.duel.TestScale;
import io.sextant.internal.search.SearchGoal;
import io.sextant.join.Join;
import io.sextant.join.JoinStatistics;
import io.sextant.join.Joins;
import io.sextant.join.MatchKeys;
import io.sextant.metric.Metric;
import io.sextant.metric.Metrics;
import io.sextant.metric.VectorType;
import io.sextant.run.Execution;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A join one to one gives what sorting all pairs gives, however short its lists are. */
class MatchingTest {
  private static final Metric<double[]> EUCLIDEAN = Metrics.euclidean(VectorType.DOUBLES);
  private static final double INFINITE = Double.POSITIVE_INFINITY;

  private static final Set<String> QUICK =
      Set.of("levenshtein", "tanimoto", "weighted sum of fields", "lambda that is no metric");

  private record Found(long left, long right, double distance) {}

  static Stream<Space<?>> spaces() {
    return Spaces.all().stream()
        .filter(space -> TestScale.of(0, 1) == 1 || QUICK.contains(space.name()));
  }

  @ParameterizedTest
  @MethodSource("spaces")
  <T> void agreesWithSortingAllPairs(Space<T> space) {
    Random random = new Random(space.name().hashCode());
    List<T> items = space.someItems(24);
    // Each side draws on few objects, so there are many ties.
    List<T> left = random.ints(50, 0, 14).mapToObj(items::get).toList();
    List<T> right = random.ints(40, 10, 24).mapToObj(items::get).toList();
    double near = space.naive().applyAsDouble(left.getFirst(), right.getFirst());
    duel(left, right, space.metric(), space.naive(), near, random);
    duel(left, right, space.metric(), space.naive(), INFINITE, random);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 6})
  void agreesWhereAllWantTheSameAndIndexesAreBuiltAnew(int seed) {
    Random random = new Random(seed);
    List<double[]> left = grid(random, 420, seed % 2 == 0 ? 4 : 40, 0);
    List<double[]> right = grid(random, 380 + 20 * seed, 40, seed % 4 < 2 ? 0 : 50);
    Metric<double[]> uphill = Metric.nonMetric((a, b) -> Math.abs(2 * a[0] - b[0]) + b[1]);
    Metric<double[]> metric = seed < 6 ? EUCLIDEAN : uphill;
    duel(left, right, metric, metric::distance, seed == 1 ? 9 : INFINITE, random);
  }

  private static List<double[]> grid(Random random, int count, int width, int shift) {
    return Stream.generate(
            () -> new double[] {shift + random.nextInt(width), random.nextInt(width)})
        .limit(count)
        .toList();
  }

  private static <T> void duel(
      List<T> left,
      List<T> right,
      Metric<T> metric,
      ToDoubleBiFunction<T, T> naive,
      double radius,
      Random random) {
    boolean same = random.nextInt(3) == 0;
    int different = Math.max(0, random.nextInt(-2, 3));
    MatchKeys leftKeys = keys(random, left.size(), same, different, 4);
    MatchKeys rightKeys = keys(random, right.size(), same, different, 3);
    Restrictions keys = Restrictions.NONE.and(leftKeys, left.size(), rightKeys, right.size());
    List<Found> all = new ArrayList<>();
    for (int l = 0; l < left.size(); l++) {
      for (int r = 0; r < right.size(); r++) {
        double distance = naive.applyAsDouble(left.get(l), right.get(r));
        if (distance <= radius && allow(leftKeys, l, rightKeys, r)) {
          all.add(new Found(l, r, distance));
        }
      }
    }
    List<Found> expected = greedy(all);
    for (int length : new int[] {1, 3}) {
      List<Found> found = new ArrayList<>();
      new Matching<>(
              left,
              Index.builder(metric).joinInput(right),
              keys,
              SearchGoal.EVERYTHING.withRadius(radius).withK(length),
              Execution.defaults().withThreads(length))
          .run((l, r, distance) -> found.add(new Found(l, r, distance)));
      assertThat(found).as("lists of %d", length).isEqualTo(expected);
    }
    Join<T> join =
        Joins.between(left, right, metric, Search.within(radius))
            .oneToOne()
            .keys(leftKeys, rightKeys);
    List<Found> found = new ArrayList<>();
    join.forEachIds((l, r, distance) -> found.add(new Found(l, r, distance)));
    assertThat(found).isEqualTo(expected);
    List<Long> unmatched = new ArrayList<>(LongStream.range(0, left.size()).boxed().toList());
    expected.forEach(pair -> unmatched.remove((Object) pair.left));
    List<Long> listed = new ArrayList<>();
    join.forEachUnmatched(listed::add);
    assertThat(listed).isEqualTo(unmatched);
  }

  private static MatchKeys keys(Random random, int count, boolean same, int different, int kinds) {
    List<List<Integer>> lists =
        Stream.generate(
                () -> random.ints(count, -5, kinds).map(k -> Math.max(0, k)).boxed().toList())
            .limit(different + 1)
            .toList();
    return new MatchKeys(same ? lists.getLast() : null, lists.subList(0, different));
  }

  private static boolean allow(MatchKeys left, int l, MatchKeys right, int r) {
    return (left.same() == null
            || right.same() == null
            || left.same().get(l).equals(right.same().get(r)))
        && IntStream.range(0, left.different().size())
            .noneMatch(i -> left.different().get(i).get(l).equals(right.different().get(i).get(r)));
  }

  /** The pairs come by left and right id, and the sort is stable. */
  private static List<Found> greedy(List<Found> all) {
    all.sort(Comparator.comparingDouble(Found::distance));
    BitSet lefts = new BitSet();
    BitSet rights = new BitSet();
    List<Found> kept = new ArrayList<>();
    for (Found pair : all) {
      if (!lefts.get((int) pair.left) && !rights.get((int) pair.right)) {
        lefts.set((int) pair.left);
        rights.set((int) pair.right);
        kept.add(pair);
      }
    }
    kept.sort(Comparator.comparingLong(Found::left));
    return kept;
  }

  @Test
  void equalObjectsTakeFewDistances() {
    List<String> equal = Collections.nCopies(20_000, "same");
    JoinStatistics run =
        Joins.between(equal, equal, Metrics.levenshtein(), Search.within(1))
            .oneToOne()
            .forEachIds((left, right, _) -> assertThat(right).isEqualTo(left));
    assertThat(run.pairs()).isEqualTo(equal.size());
    assertThat(run.searchDistanceCalls()).isLessThan(3L * equal.size());
  }

  @Test
  void objectsThatAllWantTheSameDoNotAllSearchAfterEachPair() {
    int count = 3000;
    List<double[]> huddled =
        IntStream.range(0, count).mapToObj(i -> new double[] {-i * 0.002}).toList();
    List<double[]> spread = IntStream.range(0, count).mapToObj(i -> new double[] {i}).toList();
    JoinStatistics run =
        Joins.between(huddled, spread, EUCLIDEAN, Search.within(INFINITE))
            .oneToOne()
            .forEachIds((left, right, _) -> assertThat(right).isEqualTo(left));
    assertThat(run.pairs()).isEqualTo(count);
    assertThat(run.searchDistanceCalls()).isLessThan((long) count * count / 4);
  }
}
