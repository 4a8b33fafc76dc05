package io.sextant.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.Hit;
import io.sextant.Index;
import io.sextant.IndexBuilder;
import io.sextant.Plan;
import io.sextant.Search;
import io.sextant.duel.Space;
import io.sextant.duel.Spaces;
import io.sextant.duel.TestScale;
import io.sextant.metric.Fact;
import io.sextant.metric.Metric;
import io.sextant.run.Execution;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Every rule against its plain definition, on seeded samples with repeats, keys and any plan. */
class ClusterRulesTest {
  private static final int ROUNDS = Integer.getInteger("sextant.rounds", TestScale.of(3, 10));

  private static final Set<String> SPACES =
      Set.of(
          "levenshtein",
          "tanimoto",
          "jaro-winkler",
          "lambda in double",
          "lambda that is no metric");

  @TestFactory
  Stream<DynamicTest> rulesFollowTheirDefinitions() {
    String wanted = System.getProperty("sextant.spaces");
    Metric<Double> awayFromItself =
        Metric.<Double>nonMetric((a, b) -> Math.abs(a - b) + Math.abs(a) % 3)
            .declaring(Fact.THREAD_SAFE);
    Space<?> odd =
        Spaces.lambda("lambda that is not 0 to itself", awayFromItself, numbers().shapes());
    return Stream.concat(
            Stream.of(Spaces.EUCLIDEAN_FLOATS, odd),
            Spaces.all().stream()
                .filter(s -> wanted == null ? SPACES.contains(s.name()) : s.name().matches(wanted)))
        .map(space -> DynamicTest.dynamicTest(space.name(), () -> check(space)));
  }

  @SuppressWarnings("unchecked")
  private static Space<Double> numbers() {
    return (Space<Double>)
        Spaces.all().stream()
            .filter(s -> s.name().equals("lambda that is no metric"))
            .findFirst()
            .orElseThrow();
  }

  private static <T> void check(Space<T> space) {
    List<T> distinct = space.someItems(200);
    for (int seed = 0; seed < ROUNDS; seed++) {
      try {
        new Trial<>(space, distinct, seed).check();
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("seed " + seed + ": " + e, e);
      }
    }
  }

  private static final class Trial<T> {
    private final Space<T> space;
    private final Random random;
    private final List<T> items;
    private final double[][] matrix;
    private final double radius;
    private final List<Integer> groups;
    private final List<List<Integer>> labels;
    private final IndexBuilder<T> builder;

    Trial(Space<T> space, List<T> distinct, int seed) {
      this.space = space;
      random = new Random(31L * seed + space.name().hashCode());
      int size = random.nextInt(4) == 0 ? random.nextInt(1, 12) : random.nextInt(100, 320);
      int variety = random.nextBoolean() ? distinct.size() : random.nextInt(1, 60);
      int[] picks = random.ints(size, 0, variety).toArray();
      items = Arrays.stream(picks).mapToObj(distinct::get).toList();
      matrix = new double[size][size];
      for (int a = 0; a < size; a++) {
        T from = items.get(a);
        Arrays.setAll(matrix[a], b -> space.metric().distance(from, items.get(b)));
      }
      // A distance that occurs, so that some pairs lie just on the edge.
      double[] sorted = Arrays.stream(matrix[0]).sorted().distinct().toArray();
      radius = sorted[random.nextInt(Math.min(sorted.length, seed % 5 == 4 ? size : 6))];
      groups = seed % 4 < 2 ? null : random.ints(size, 0, 9).map(key -> key / 7).boxed().toList();
      labels =
          Stream.generate(() -> random.ints(size, 0, random.nextInt(1, 5)).boxed().toList())
              .limit(seed % 2 == 0 ? 0 : 1 + seed % 3)
              .toList();
      List<Plan> plans = space.plans();
      builder =
          Index.builder(space.metric())
              .plan(plans.get(random.nextInt(plans.size())))
              .using(Execution.defaults().withThreads(random.nextInt(1, 5)));
      if (random.nextBoolean()) {
        builder.mergeEqual();
      }
    }

    void check() {
      NaiveRules naive =
          new NaiveRules(
              matrix,
              radius,
              (a, b) ->
                  (groups == null || groups.get(a).equals(groups.get(b)))
                      && labels.stream().noneMatch(keys -> keys.get(a).equals(keys.get(b))));
      Search search = Search.within(radius);
      Clustering<T> clustering =
          random.nextBoolean()
              ? Clustering.of(builder.build(items), search)
              : Clustering.of(items, builder, search);
      clustering = restricted(clustering, groups, labels);
      int minPoints = random.nextInt(1, 12);
      long[] counts =
          LongStream.generate(
                  () -> random.nextBoolean() ? 1 : 1 + random.nextInt(1 << random.nextInt(7)))
              .limit(items.size())
              .toArray();
      boolean symmetric = space.metric().facts().contains(Fact.TRIANGLE_INEQUALITY);

      checkRule("leader", clustering, Clustering::leader, naive.leader(), true);
      checkRule("components", clustering, Clustering::components, naive.components(), true);
      checkRule("butina", clustering, Clustering::butina, naive.butina(), symmetric);
      checkRule(
          "directional", clustering, c -> c.directional(counts), naive.directional(counts), false);
      Clusters dense =
          checkRule(
              "dbscan", clustering, c -> c.dbscan(minPoints), naive.dbscan(minPoints), symmetric);
      for (int id = 0; id < items.size(); id++) {
        assertThat(dense.isCore(id)).isEqualTo(naive.isCore(id, minPoints));
      }

      checkHdbscan(minPoints);
      checkPicks();

      double[] scores =
          random.ints(items.size(), -1, 4).mapToDouble(s -> s < 0 ? Double.NaN : s - 2).toArray();
      List<Integer> order =
          ids()
              .boxed()
              .sorted(
                  Comparator.comparingDouble(id -> Double.isNaN(scores[id]) ? 9 : 2 - scores[id]))
              .toList();
      Clustering<T> preferring = clustering.preferring(scores);
      checkRule("preferring leader", preferring, Clustering::leader, naive.leader(order), false);
      Map<Function<Clustering<T>, Clusters>, int[]> others =
          Map.of(
              Clustering::components,
              naive.components(),
              Clustering::butina,
              naive.butina(),
              c -> c.directional(counts),
              naive.directional(counts));
      others.forEach(
          (rule, groups) -> checkRule("preferring", preferring, rule, best(groups, order), false));
      Clusters preferred =
          checkRule(
              "preferring dbscan",
              preferring,
              c -> c.dbscan(minPoints),
              best(naive.dbscan(minPoints), order),
              false);
      assertThat(ids().allMatch(id -> preferred.isNoise(id) == dense.isNoise(id))).isTrue();
    }

    private void checkHdbscan(int minPoints) {
      int least = random.nextInt(2, 12);
      double limit = random.nextInt(3) == 0 ? radius : Double.POSITIVE_INFINITY;
      NaiveHdbscan naive =
          new NaiveHdbscan(
              items.size(),
              (a, b) ->
                  matrix[a][b] <= limit && (groups == null || groups.get(a).equals(groups.get(b)))
                      ? matrix[a][b]
                      : Double.POSITIVE_INFINITY,
              least,
              minPoints);
      if (!naive.isClose) {
        checkRule(
            "hdbscan",
            restricted(Clustering.of(items, builder, Search.within(limit)), groups, List.of()),
            c -> c.hdbscan(least, minPoints),
            naive.representatives,
            false);
      }
    }

    private void checkPicks() {
      int count = random.nextInt(1, items.size() + 3);
      double[] nearest = ids().mapToDouble(_ -> Double.POSITIVE_INFINITY).toArray();
      List<String> expected = new ArrayList<>();
      while (expected.size() < Math.min(count, items.size())) {
        int next = ids().reduce((a, b) -> nearest[b] > nearest[a] ? b : a).orElseThrow();
        expected.add(next + " " + nearest[next]);
        Arrays.setAll(nearest, id -> id == next ? -1 : Math.min(nearest[id], matrix[id][next]));
      }
      List<Hit<T>> picks = Diverse.pick(items, space.metric(), count);
      assertThat(picks.stream().map(pick -> pick.id() + " " + pick.distance())).isEqualTo(expected);
    }

    private static int[] best(int[] groups, List<Integer> order) {
      return Arrays.stream(groups)
          .map(group -> order.stream().filter(id -> groups[id] == group).findFirst().orElseThrow())
          .toArray();
    }

    private Clusters checkRule(
        String name,
        Clustering<T> clustering,
        Function<Clustering<T>, Clusters> rule,
        int[] expected,
        boolean settles) {
      Clusters found = rule.apply(clustering);
      List<Integer> kept = ids().filter(id -> expected[id] == id).boxed().toList();
      long[] sizes = new long[expected.length];
      ids().forEach(id -> sizes[expected[id]]++);
      assertThat(ids().map(id -> (int) found.representative(id)).toArray())
          .as(name)
          .isEqualTo(expected);
      assertThat(ids().mapToDouble(found::distance).toArray())
          .as(name)
          .isEqualTo(
              ids().mapToDouble(id -> expected[id] == id ? 0 : matrix[expected[id]][id]).toArray());
      assertThat(ids().allMatch(id -> found.size(id) == sizes[expected[id]])).isTrue();
      assertThat(ids().allMatch(id -> kept.get((int) found.cluster(id)) == expected[id])).isTrue();
      if (settles) {
        Clustering<T> again =
            restricted(
                Clustering.of(found.kept(items), space.metric(), Search.within(radius)),
                groups == null ? null : found.kept(groups),
                labels.stream().map(found::kept).toList());
        assertThat(rule.apply(again).count())
            .as("a second dedupe by " + name)
            .isEqualTo(kept.size());
      }
      return found;
    }

    private IntStream ids() {
      return IntStream.range(0, items.size());
    }

    private static <T> Clustering<T> restricted(
        Clustering<T> all, List<Integer> groups, List<List<Integer>> labels) {
      Clustering<T> allowed = groups == null ? all : all.same(groups);
      for (List<Integer> keys : labels) {
        allowed = allowed.different(keys);
      }
      return allowed;
    }
  }
}
