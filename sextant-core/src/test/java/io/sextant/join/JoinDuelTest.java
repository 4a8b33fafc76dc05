package io.sextant.join;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.Index;
import io.sextant.IndexBuilder;
import io.sextant.Plan;
import io.sextant.Search;
import io.sextant.duel.Space;
import io.sextant.duel.Spaces;
import io.sextant.duel.TestScale;
import io.sextant.internal.metric.BuiltIn;
import io.sextant.run.Execution;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every join gives what a double loop gives, whatever the plan, the keys and the threads. */
class JoinDuelTest {
  private static final int OBJECTS = TestScale.of(140, 330);
  private static final int ROUNDS = Integer.getInteger("sextant.rounds", 1);
  private static final Set<String> REPRESENTATIVE =
      Set.of(
          "cosine on sparse vectors",
          "levenshtein",
          "normalized-levenshtein",
          "weighted-edit",
          "hamming on bits",
          "tanimoto",
          "tversky on bits",
          "inner-product on doubles",
          Spaces.EUCLIDEAN.name(),
          "weighted sum of fields",
          "lambda with whole numbers",
          "lambda that is no metric");

  private record Found(long left, long right, double distance) {}

  static Stream<Space<?>> representative() {
    return Spaces.all().stream().filter(space -> REPRESENTATIVE.contains(space.name()));
  }

  static Stream<Space<?>> symmetric() {
    return Spaces.all().stream()
        .filter(space -> space.metric() instanceof BuiltIn<?> metric && metric.symmetric());
  }

  @ParameterizedTest
  @MethodSource("symmetric")
  <T> void metricsThatAreMeasuredFromEitherSideGiveTheSameDouble(Space<T> space) {
    List<T> items = space.someItems(16);
    for (T a : items) {
      assertThat(items.stream().map(b -> space.metric().distance(a, b)).toList())
          .isEqualTo(items.stream().map(b -> space.metric().distance(b, a)).toList());
    }
  }

  @ParameterizedTest
  @MethodSource("representative")
  <T> void joinsAgreeWithADoubleLoop(Space<T> space) {
    Random random = new Random(space.name().hashCode());
    List<T> items = new ArrayList<>(space.someItems(OBJECTS));
    for (int i = 0; i < OBJECTS / 8; i++) {
      items.set(random.nextInt(OBJECTS), items.get(random.nextInt(10)));
    }
    double[][] distances = new double[OBJECTS][];
    Arrays.setAll(
        distances,
        i ->
            items.stream()
                .mapToDouble(b -> space.naive().applyAsDouble(items.get(i), b))
                .toArray());
    int kind = 0;
    for (Plan plan : space.plans()) {
      // Every plan meets the plain self-join by radius, and the other kinds go round.
      new Trial<>(space, items, distances, random, 0).check(plan);
      for (int round = 0; round < ROUNDS; round++) {
        new Trial<>(space, items, distances, random, ++kind).check(plan);
      }
    }
  }

  /** One random join. The left side of two is the first of the items. */
  private static final class Trial<T> {
    private final Space<T> space;
    private final List<T> items;
    private final double[][] distances;
    private final Random random;
    private final boolean self;
    private final int lefts;
    private final int k;
    private final boolean ties;
    private final double radius;
    private final List<List<Integer>> same;
    private final List<List<List<Integer>>> different;

    Trial(Space<T> space, List<T> items, double[][] distances, Random random, int kind) {
      this.space = space;
      this.items = items;
      this.distances = distances;
      this.random = random;
      self = kind % 3 < 2;
      lefts = self ? OBJECTS : 60;
      k = kind % 2 == 0 ? 0 : 1 + random.nextInt(4);
      ties = random.nextBoolean();
      double[] sorted = Arrays.stream(distances[random.nextInt(OBJECTS)]).sorted().toArray();
      radius = k > 0 && random.nextBoolean() ? Double.POSITIVE_INFINITY : sorted[random.nextInt(9)];
      same = kind > 0 && random.nextBoolean() ? keys() : List.of();
      different = Stream.generate(this::keys).limit(Math.max(0, random.nextInt(-3, 4))).toList();
    }

    /** Keys for each side, which make two large groups and many small ones. */
    private List<List<Integer>> keys() {
      List<Integer> right = side(OBJECTS);
      return List.of(self ? right : side(lefts), right);
    }

    private List<Integer> side(int count) {
      return random.ints(count, 0, 200).map(key -> key < 170 ? key % 2 : key).boxed().toList();
    }

    void check(Plan plan) {
      Search search = k == 0 ? Search.within(radius) : Search.nearest(k).andWithin(radius);
      Join<T> join =
          start(Index.builder(space.metric()).plan(plan), ties ? search.withTies() : search);
      if (!same.isEmpty()) {
        join = self ? join.same(same.get(0)) : join.same(same.get(0), same.get(1));
      }
      for (List<List<Integer>> keys : different) {
        join = self ? join.different(keys.get(0)) : join.different(keys.get(0), keys.get(1));
      }
      join = join.using(Execution.defaults().withThreads(1 + random.nextInt(3)));
      List<Found> found = new ArrayList<>();
      join.forEachIds((left, right, distance) -> found.add(new Found(left, right, distance)));
      String trial = "%s, self %s, k %d, radius %s".formatted(plan, self, k, radius);
      assertThat(found)
          .as(trial)
          .isEqualTo(IntStream.range(0, lefts).boxed().flatMap(this::expected).toList());
      assertThat(join.count()).as(trial).isEqualTo(found.size());
      List<Long> unmatched = new ArrayList<>();
      join.forEachUnmatched(unmatched::add);
      Set<Long> matched = new HashSet<>();
      for (Found pair : found) {
        matched.addAll(self && k == 0 ? List.of(pair.left, pair.right) : List.of(pair.left));
      }
      assertThat(unmatched)
          .as(trial)
          .isEqualTo(
              LongStream.range(0, lefts).boxed().filter(id -> !matched.contains(id)).toList());
    }

    private Join<T> start(IndexBuilder<T> builder, Search search) {
      List<T> left = items.subList(0, lefts);
      if (random.nextBoolean()) {
        return self
            ? Joins.self(items, builder, search)
            : Joins.between(left, items, builder, search);
      }
      Index<T> index = builder.build(items);
      return self ? Joins.self(index, search) : Joins.between(left, index, search);
    }

    private Stream<Found> expected(int left) {
      List<Found> near =
          IntStream.range(0, OBJECTS)
              .filter(right -> !self || (k == 0 ? right > left : right != left))
              .filter(right -> same.isEmpty() || agree(same, left, right))
              .filter(right -> different.stream().noneMatch(keys -> agree(keys, left, right)))
              .filter(right -> distances[left][right] <= radius)
              .mapToObj(right -> new Found(left, right, distances[left][right]))
              .sorted(Comparator.comparingDouble(Found::distance))
              .toList();
      if (k == 0 || near.size() <= k) {
        return near.stream();
      }
      double last = near.get(k - 1).distance();
      return ties ? near.stream().filter(pair -> pair.distance() <= last) : near.stream().limit(k);
    }

    private static boolean agree(List<List<Integer>> keys, int left, int right) {
      return keys.get(0).get(left).equals(keys.get(1).get(right));
    }
  }
}
