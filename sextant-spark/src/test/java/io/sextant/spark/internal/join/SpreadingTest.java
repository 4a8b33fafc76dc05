package io.sextant.spark.internal.join;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sextant.metric.Metric;
import io.sextant.metric.MetricViolationException;
import io.sextant.metric.VectorType;
import io.sextant.spark.Strategy;
import io.sextant.spark.internal.item.CopyRole;
import io.sextant.spark.internal.item.Item;
import io.sextant.spark.internal.item.Link;
import io.sextant.spark.internal.measure.Packing;
import io.sextant.spark.internal.measure.PortableMetric;
import io.sextant.spark.internal.plan.ItemSample;
import io.sextant.spark.internal.plan.Tiling;
import io.sextant.spark.internal.plan.TilingPlanner;
import io.sextant.spark.internal.task.JoinDefinition;
import io.sextant.spark.internal.task.JoinLimits;
import io.sextant.spark.internal.task.TileJoin;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What the planner picks, and how many copies and how much memory that takes. */
class SpreadingTest {
  private static final PortableMetric<double[]> EUCLIDEAN = Kind.EUCLIDEAN.measure();
  private static final PortableMetric<String> LEVENSHTEIN = Kind.LEVENSHTEIN.measure();

  @TempDir Path folder;
  private final Random random = new Random(1);
  private Strategy chosen;

  private <T> OnLists<T> self(
      List<Item> items,
      PortableMetric<T> measure,
      JoinLimits limits,
      int partitions,
      long blockBytes) {
    JoinDefinition<T> definition = JoinDefinition.of(measure, limits, true);
    ItemSample sample = ItemSample.of(items.iterator(), definition, 4 << 20);
    Tiling tiling =
        new TilingPlanner<>(definition, sample, sample, partitions).choose(Strategy.AUTO);
    chosen = tiling.layout().strategy();
    return new OnLists<>(definition, items, items, tiling, blockBytes, folder);
  }

  private <T> void assertSpread(
      List<Item> items,
      PortableMetric<T> measure,
      JoinLimits limits,
      Strategy strategy,
      double copies) {
    try (OnLists<T> run = self(items, measure, limits, 64, 1 << 24)) {
      assertThat(chosen).isEqualTo(strategy);
      assertThat((double) run.copies() / items.size()).isLessThan(copies);
      assertThat(run.largestShare()).isLessThan(3.0 / 64);
    }
  }

  @Test
  void pointsInAPlaneAreHardlyCopied() {
    List<Item> items = Trial.plain(10_000, _ -> random.doubles(2).toArray(), EUCLIDEAN);
    assertSpread(items, EUCLIDEAN, JoinLimits.within(0.005), Strategy.PIVOTS, 1.2);
    assertSpread(
        items, EUCLIDEAN, new JoinLimits(3, Double.POSITIVE_INFINITY, false), Strategy.PIVOTS, 2.6);
  }

  @Test
  void textsGoByTheirKeys() {
    List<Item> items =
        Trial.plain(
            5_000, _ -> new String(random.ints(10, 'a', 'z').toArray(), 0, 10), LEVENSHTEIN);
    assertSpread(items, LEVENSHTEIN, JoinLimits.within(1), Strategy.KEYS, 4.1);
  }

  @Test
  void aMeasureWithoutBoundsGetsAGrid() {
    PortableMetric<double[]> measure = Kind.UPHILL.measure();
    assertSpread(
        Trial.plain(5_000, _ -> random.doubles(1).toArray(), measure),
        measure,
        JoinLimits.within(0.01),
        Strategy.GRID,
        16);
  }

  @Test
  void keysThatMustAgreeCostNoCopies() {
    PortableMetric<double[]> measure = Kind.UPHILL.measure();
    List<Item> items =
        Trial.plain(5_000, _ -> random.doubles(1).toArray(), measure).stream()
            .map(item ->
                new Item(
                    item.number(),
                    item.object(),
                    new byte[] {(byte) random.nextInt(), (byte) random.nextInt(8)},
                    item.different()))
            .toList();
    assertSpread(items, measure, JoinLimits.within(0.01), Strategy.GRID, 1.1);
  }

  @Test
  @Timeout(120)
  void oneValueRepeatedIsSplitAndCountedByMultiplying() {
    long size = 150_000;
    List<Item> items = Trial.plain((int) size, _ -> "same", LEVENSHTEIN);
    JoinLimits withTies = new JoinLimits(1, Double.POSITIVE_INFINITY, true);
    try (OnLists<String> run = self(items, LEVENSHTEIN, JoinLimits.within(1), 4, 1 << 22)) {
      assertThat(run.largestShare()).isLessThan(0.4);
      assertThat(OnLists.count(run.tiles, JoinLimits.within(1))).isEqualTo(size * (size - 1) / 2);
      // Billions of pairs would not fit, had they to wait anywhere.
      Iterator<Link> links = run.tiles.getFirst().links();
      assertThat(links.next().distance()).isZero();
    }
    try (OnLists<String> run = self(items, LEVENSHTEIN, withTies, 2, 1 << 26)) {
      assertThat(OnLists.count(run.tiles, withTies)).isEqualTo(size * (size - 1));
    }
    try (OnLists<String> run = self(items, LEVENSHTEIN, JoinLimits.within(1), 4, 1 << 26)) {
      assertThat((long) OnLists.all(run.tiles, TileJoin::forest).size())
          .isBetween(size - 1, run.copies());
    }
  }

  @Test
  void aTileBeyondItsBlockSpillsAndIsReadInBatches() {
    List<Item> items = Trial.plain(3_000, i -> new double[] {i}, EUCLIDEAN);
    try (OnLists<double[]> run = self(items, EUCLIDEAN, JoinLimits.within(1), 1, 16_000)) {
      assertThat(folder).isNotEmptyDirectory();
      assertThat(run.tiles.getFirst().spool().batches(CopyRole.BOTH))
          .allSatisfy(batch -> assertThat(batch.read()).hasSizeLessThan(130));
      assertThat(OnLists.count(run.tiles, JoinLimits.within(1))).isEqualTo(2_999);
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aSampleIsBoundedAndDoesNotDependOnThePartitions() {
    List<Item> items = Trial.plain(20_000, i -> new double[] {i}, EUCLIDEAN);
    JoinDefinition<?> definition = JoinDefinition.of(EUCLIDEAN, JoinLimits.within(1), true);
    ItemSample whole = ItemSample.of(items.iterator(), definition, 50_000);
    ItemSample merged =
        ItemSample.of(items.subList(0, 300).iterator(), definition, 50_000)
            .merge(
                ItemSample.of(items.subList(300, 20_000).iterator(), definition, 50_000), 50_000);
    assertThat(merged.rows).isEqualTo(20_000);
    assertThat(merged.chunk().weight()).isBetween(20_000L, 50_000L);
    assertThat(merged.chunk().bytes()).isEqualTo(whole.chunk().bytes());
  }

  @Test
  void aFunctionThatBreaksItsPromiseIsCaughtBeforePivotsRelyOnIt() {
    Metric<double[]> squared = (Metric<double[]> & Serializable) (a, b) -> Math.pow(a[0] - b[0], 2);
    PortableMetric<double[]> measure = PortableMetric.of(squared, Packing.of(VectorType.DOUBLES));
    List<Item> items = Trial.plain(100, i -> new double[] {i}, measure);
    assertThatThrownBy(() -> self(items, measure, JoinLimits.within(1), 8, 1 << 24))
        .isInstanceOf(MetricViolationException.class);
  }
}
