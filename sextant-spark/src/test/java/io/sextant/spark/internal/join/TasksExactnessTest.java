package io.sextant.spark.internal.join;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.metric.Metrics;
import io.sextant.metric.VectorType;
import io.sextant.spark.Measures;
import io.sextant.spark.Strategy;
import io.sextant.spark.internal.item.Item;
import io.sextant.spark.internal.item.ItemChunk;
import io.sextant.spark.internal.item.ItemCopy;
import io.sextant.spark.internal.item.LazyIterators;
import io.sextant.spark.internal.item.Link;
import io.sextant.spark.internal.layout.TileGrid;
import io.sextant.spark.internal.measure.PortableMetric;
import io.sextant.spark.internal.plan.ItemSample;
import io.sextant.spark.internal.plan.Tiling;
import io.sextant.spark.internal.plan.TilingPlanner;
import io.sextant.spark.internal.task.BroadcastSide;
import io.sextant.spark.internal.task.JoinDefinition;
import io.sextant.spark.internal.task.JoinLimits;
import io.sextant.spark.internal.task.TaskJoin;
import io.sextant.spark.internal.task.TileJoin;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Duels every strategy's planning and tasks against a plain loop, without Spark. */
class TasksExactnessTest {
  private static final long SEED = Long.getLong("sextant.seed", 1);
  private static final int ROUNDS = 12 * Integer.getInteger("sextant.rounds", 1);

  @TempDir Path folder;

  static List<Kind<?>> kinds() {
    return Kind.all();
  }

  @ParameterizedTest
  @MethodSource("kinds")
  <T> void everyStrategyGivesWhatAPlainLoopGives(Kind<T> kind) {
    Set<Strategy> tried = EnumSet.noneOf(Strategy.class);
    for (int round = 0; round < ROUNDS; round++) {
      Random random = new Random(31 * (31 * SEED + kind.name().hashCode()) + round);
      Trial<T> trial =
          Trial.draw(
              kind,
              random,
              round % 3 > 0,
              round % 4 == 3 || round % 12 == 6,
              round == 1 ? 400 : 90);
      List<Link> expected = trial.pairs();
      checkBroadcast(trial, expected, random);
      for (Strategy strategy :
          List.of(Strategy.AUTO, Strategy.GRID, Strategy.PIVOTS, Strategy.KEYS)) {
        if (checkTiles(trial, expected, strategy, random)) {
          tried.add(strategy);
        }
      }
    }
    assertThat(tried).contains(Strategy.AUTO, Strategy.GRID).containsAll(kind.layouts());
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void lengthsNeedAgreeOnlyWithinAKey(boolean vectors) {
    for (int round = 0; round < ROUNDS; round++) {
      Random random = new Random(SEED + round);
      JoinLimits limits = round % 3 == 0 ? new JoinLimits(2, 9, false) : JoinLimits.within(1);
      boolean self = round % 4 > 0;
      if (vectors) {
        checkMixed(
            Measures.of(Metrics.euclidean(VectorType.DOUBLES)),
            length -> random.ints(length, 0, 2).asDoubleStream().toArray(),
            limits,
            self,
            random);
      } else {
        checkMixed(
            Measures.of(Metrics.hamming()),
            length -> new String(random.ints(length, 'a', 'c').toArray(), 0, length),
            limits,
            self,
            random);
      }
    }
  }

  private <T> void checkMixed(
      PortableMetric<T> metric,
      IntFunction<T> ofLength,
      JoinLimits limits,
      boolean self,
      Random random) {
    List<Item> items = new ArrayList<>();
    for (int number = 0; number < 120; number++) {
      // The rare length is one that a sample may miss.
      byte key = (byte) (number % 59 == 0 ? 0 : 1 + random.nextInt(2));
      byte[] object = metric.encode(ofLength.apply(key == 0 ? 3 : 5));
      items.add(new Item(number, object, new byte[] {key}, new byte[0][]));
    }
    List<Item> left = self ? items : items.subList(0, 50);
    Trial<T> trial = new Trial<>(JoinDefinition.of(metric, limits, self), left, items);
    List<Link> expected = trial.pairs();
    assertThat(expected).isNotEmpty();
    checkBroadcast(trial, expected, random);
    assertThat(checkTiles(trial, expected, Strategy.AUTO, random)).isTrue();
    assertThat(checkTiles(trial, expected, Strategy.GRID, random)).isTrue();
    assertThat(checkTiles(trial, expected, Strategy.PIVOTS, random)).isFalse();
    assertThat(checkTiles(trial, expected, Strategy.KEYS, random)).isFalse();
  }

  private static long blockBytes(Random random) {
    return random.nextInt(3) == 0 ? 3_000 : 1 << 24;
  }

  private static <T> void checkBroadcast(Trial<T> trial, List<Link> expected, Random random) {
    JoinDefinition<T> definition = trial.definition().withOneWay(false);
    boolean rightIsSmall = definition.self() || random.nextBoolean();
    BroadcastSide small =
        new BroadcastSide(
            List.of(ItemChunk.of(rightIsSmall ? trial.right() : trial.left()).bytes()));
    long blockBytes = blockBytes(random);
    Supplier<List<TaskJoin<T>>> tasks =
        () -> {
          Iterator<ItemCopy> large =
              (rightIsSmall ? trial.left() : trial.right()).stream().map(ItemCopy::new).iterator();
          Iterator<List<ItemCopy>> batches =
              LazyIterators.batches(large, copy -> ItemCopy.weight(copy.item()), blockBytes);
          return List.of(
              rightIsSmall
                  ? small.probedBy(definition, batches, trial.left().size(), OnLists.ALONE)
                  : small.probing(definition, batches, OnLists.ALONE));
        };
    assertThat(OnLists.pairs(tasks.get(), definition.limits()))
        .as("broadcast, %s", trial)
        .isEqualTo(expected);
    assertThat(OnLists.count(tasks.get(), definition.limits()))
        .as("broadcast, %s", trial)
        .isEqualTo(expected.size());
  }

  /** Returns false if the strategy does not serve the trial. */
  private <T> boolean checkTiles(
      Trial<T> trial, List<Link> expected, Strategy strategy, Random random) {
    JoinDefinition<T> definition = trial.definition();
    Tiling tiling;
    try {
      tiling = plan(trial, definition, strategy, random);
    } catch (IllegalArgumentException refusal) {
      assertThat(refusal).hasMessageContaining("strategy needs");
      return false;
    }
    String name = "%s, %s, %s".formatted(strategy, trial, tiling.split());
    try (OnLists<T> run = run(trial, definition, tiling, random)) {
      assertThat(OnLists.pairs(run.tiles, definition.limits())).as(name).isEqualTo(expected);
      assertThat(OnLists.count(run.tiles, definition.limits())).as(name).isEqualTo(expected.size());
    }
    if (definition.self() && definition.limits().byRadius() && random.nextBoolean()) {
      JoinDefinition<T> oneWay = definition.withOneWay(true);
      DuplicateLinker<T> duplicates =
          new DuplicateLinker<>(definition, random.nextBoolean() ? 1 : blockBytes(random));
      List<Item> kept = OnLists.all(List.of(trial.left().iterator()), duplicates::kept);
      List<Link> forest = OnLists.all(List.of(trial.left().iterator()), duplicates::links);
      Trial<T> rest = new Trial<>(oneWay, kept, kept);
      try (OnLists<T> run = run(rest, oneWay, plan(rest, oneWay, strategy, random), random)) {
        forest.addAll(OnLists.all(run.tiles, TileJoin::forest));
        assertThat(Trial.components(forest)).as("forest, %s", name).isEqualTo(trial.components());
      }
    }
    return true;
  }

  private <T> OnLists<T> run(
      Trial<T> trial, JoinDefinition<T> definition, Tiling tiling, Random random) {
    return new OnLists<>(
        definition, trial.left(), trial.right(), tiling, blockBytes(random), folder);
  }

  /** Plans on a sample that may hold as little as one item, and may split cells at random. */
  private static <T> Tiling plan(
      Trial<T> trial, JoinDefinition<T> definition, Strategy strategy, Random random) {
    long capacity = Trial.pick(random, List.of(1, 4_000, 1 << 20, 1 << 20));
    ItemSample left = ItemSample.of(trial.left().iterator(), definition, capacity);
    ItemSample right = ItemSample.of(trial.right().iterator(), definition, capacity);
    Tiling planned =
        new TilingPlanner<>(definition, left, right, Trial.pick(random, List.of(1, 2, 5, 8, 20)))
            .choose(strategy);
    if (random.nextInt(3) > 0) {
      return planned;
    }
    List<TileGrid> split = new ArrayList<>();
    for (int first = 0; split.size() < planned.split().size(); first += split.getLast().count()) {
      split.add(new TileGrid(first, random.nextInt(1, 5), random.nextInt(1, 3)));
    }
    return new Tiling(planned.layout(), split);
  }
}
