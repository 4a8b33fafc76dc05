package io.sextant.spark.internal.join;

import static org.assertj.core.api.Assertions.assertThat;

import io.sextant.spark.LocalSpark;
import io.sextant.spark.Strategy;
import io.sextant.spark.internal.item.Item;
import io.sextant.spark.internal.item.Link;
import io.sextant.spark.internal.measure.PortableMetric;
import io.sextant.spark.internal.task.JoinDefinition;
import io.sextant.spark.internal.task.JoinLimits;
import java.util.List;
import java.util.Random;
import org.apache.spark.api.java.JavaRDD;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Checks the wiring to Spark. {@link TasksExactnessTest} tries far more cases without it. */
class SpreadJoinTest {
  private static JavaRDD<Item> spread(List<Item> items, int partitions) {
    return LocalSpark.context().parallelize(items, partitions);
  }

  private static <T> SpreadJoin<T> join(Trial<T> trial, Tuning tuning) {
    JoinDefinition<T> definition = trial.definition();
    return definition.self()
        ? SpreadJoin.self(
            spread(trial.left(), 2), definition.measure(), definition.limits(), tuning)
        : SpreadJoin.between(
            spread(trial.left(), 2),
            spread(trial.right(), 1),
            definition.measure(),
            definition.limits(),
            tuning);
  }

  private static Trial<String> words(boolean self, JoinLimits limits) {
    Random random = new Random(5);
    Kind<String> kind = Kind.LEVENSHTEIN;
    List<Item> left = Trial.plain(200, _ -> kind.objects().apply(random), kind.measure());
    List<Item> right =
        self
            ? left
            : Trial.plain(
                limits.byRadius() ? 100 : 900, _ -> kind.objects().apply(random), kind.measure());
    return new Trial<>(JoinDefinition.of(kind.measure(), limits, self), left, right);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "AUTO")
  void eachStrategyGivesWhatAPlainLoopGives(Strategy strategy) {
    Tuning tuning = Tuning.DEFAULTS.withStrategy(strategy).withPartitions(3).withBlockBytes(2_000);
    for (JoinLimits limits :
        List.of(JoinLimits.within(1), new JoinLimits(3, 2, strategy == Strategy.KEYS))) {
      for (boolean self : new boolean[] {true, false}) {
        Trial<String> trial = words(self, limits);
        SpreadJoin<String> join = join(trial, tuning);
        List<Link> expected = trial.pairs();
        assertThat(Trial.sorted(join.pairs().collect()))
            .as("%s", trial)
            .isNotEmpty()
            .isEqualTo(expected);
        RunStatistics once = join.statistics();
        assertThat(once.strategy()).isEqualTo(strategy);
        assertThat(once.copiesPerRow()).isBetween(1.0, 6.0);
        if (self) {
          assertThat(join.count()).isEqualTo(expected.size());
          assertThat(join.statistics()).as("tasks that ran twice").isEqualTo(once);
        }
      }
    }
  }

  @Test
  void theForestConnectsWhatThePairsConnect() {
    Trial<String> trial = words(true, JoinLimits.within(1));
    List<Link> forest = join(trial, Tuning.DEFAULTS.withPartitions(3)).forest().collect();
    assertThat(Trial.components(forest)).isEqualTo(trial.components());
  }

  @Test
  void aRepeatedValueIsNotCopiedForTheForest() {
    PortableMetric<String> measure = Kind.LEVENSHTEIN.measure();
    List<Item> items = Trial.plain(5_000, i -> i % 100 == 0 ? "far from it" : "same", measure);
    SpreadJoin<String> join =
        SpreadJoin.self(spread(items, 2), measure, JoinLimits.within(1), Tuning.DEFAULTS);
    assertThat(Trial.components(join.forest().collect()))
        .hasSize(4_998)
        .allSatisfy((number, least) -> assertThat(least).isEqualTo(number % 100 == 0 ? 0 : 1));
    assertThat(join.statistics().copies()).isLessThan(10);
  }

  @Test
  void aSideIsBroadcastOnlyUpToTheLimit() {
    Trial<String> trial = words(false, JoinLimits.within(1));
    for (long limit : new long[] {1_000, 1 << 20}) {
      SpreadJoin<String> join = join(trial, Tuning.DEFAULTS.withBroadcastBytes(limit));
      assertThat(join.count()).isEqualTo(trial.pairs().size());
      assertThat(join.statistics().strategy() == Strategy.BROADCAST).isEqualTo(limit > 1_000);
    }
  }

  @Test
  void anEmptySideHasNoPairs() {
    Trial<String> trial = words(false, JoinLimits.within(1));
    SpreadJoin<String> join =
        SpreadJoin.between(
            spread(trial.left(), 2),
            LocalSpark.context().emptyRDD(),
            trial.definition().measure(),
            JoinLimits.within(1),
            Tuning.DEFAULTS);
    assertThat(join.count()).isZero();
    assertThat(join.pairs().collect()).isEmpty();
  }
}
