package io.sextant.spark.internal.plan;

import io.sextant.run.Execution;
import io.sextant.spark.Strategy;
import io.sextant.spark.internal.item.Item;
import io.sextant.spark.internal.item.ItemCopy;
import io.sextant.spark.internal.item.LazyIterators;
import io.sextant.spark.internal.layout.CellLoads;
import io.sextant.spark.internal.layout.CellSet;
import io.sextant.spark.internal.layout.GroupLayout;
import io.sextant.spark.internal.layout.KeyLayout;
import io.sextant.spark.internal.layout.Layout;
import io.sextant.spark.internal.layout.TileGrid;
import io.sextant.spark.internal.layout.TreeLayout;
import io.sextant.spark.internal.task.BlockProbe;
import io.sextant.spark.internal.task.IndexedBlock;
import io.sextant.spark.internal.task.JoinDefinition;
import io.sextant.spark.internal.task.JoinLimits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Tries each layout that the metric allows on a sample, and takes the one that costs least. */
public final class TilingPlanner<T> {
  private static final int SAMPLED_PER_TILE = 64;
  private static final int FEWEST_SAMPLED = 1024;
  private static final int MOST_SAMPLED = 1 << 17;

  /** The sample that signatures are fitted to is sent to every task. */
  private static final int SIGNATURE_SAMPLE_BYTES = 1 << 19;

  /** So many sampled items bound the radius of a search for the nearest. */
  private static final int MOST_INDEXED = 1 << 13;

  private record Costed(Tiling tiling, double cost) {}

  private final JoinDefinition<T> definition;
  private final ItemSample left;
  private final ItemSample right;
  private final int partitions;
  private final List<Item> rightItems;
  private final List<Item> leftItems;

  /** Plans for two sides that are not empty, and are the same in a self-join. */
  public TilingPlanner(
      JoinDefinition<T> definition, ItemSample left, ItemSample right, int partitions) {
    this.definition = definition;
    this.left = left;
    this.right = right;
    this.partitions = partitions;
    int most = Math.clamp((long) SAMPLED_PER_TILE * partitions, FEWEST_SAMPLED, MOST_SAMPLED);
    rightItems = right.take(most);
    leftItems = definition.self() ? rightItems : left.take(most);
  }

  /** Returns the best tiling, or throws if the strategy asked for cannot be exact. */
  public Tiling choose(Strategy requested) {
    // The other layouts compare items of different keys with one sample.
    boolean gridOnly = left.hasMixedShapes(right);
    if (gridOnly && (requested == Strategy.KEYS || requested == Strategy.PIVOTS)) {
      throw new IllegalArgumentException(
          "this strategy needs objects of one length, also across keys; use the grid strategy");
    }
    boolean free = requested == Strategy.AUTO && partitions > 1 && !gridOnly;
    List<ItemCopy> queries = leftItems.stream().map(ItemCopy::new).toList();
    List<Costed> estimates = new ArrayList<>();
    if (requested != Strategy.KEYS && requested != Strategy.PIVOTS) {
      estimates.add(estimate(new GroupLayout(right.isGrouped() ? partitions : 1), queries));
    }
    if (free || requested == Strategy.KEYS) {
      List<Item> few =
          LazyIterators.batches(rightItems.iterator(), ItemCopy::weight, SIGNATURE_SAMPLE_BYTES)
              .next();
      KeyLayout.of(definition.measure(), objects(few), radius(), definition.oneWay(), partitions)
          .ifPresent(layout -> estimates.add(estimate(layout, queries)));
    }
    if (free || requested == Strategy.PIVOTS) {
      List<Layout> trees =
          TreeLayout.fit(
              definition.measure(), objects(rightItems), definition.oneWay(), partitions);
      List<ItemCopy> bounded =
          trees.isEmpty() || definition.limits().byRadius() ? queries : bounded(queries);
      trees.forEach(layout -> estimates.add(estimate(layout, bounded)));
    }
    return estimates.stream()
        .min(Comparator.comparingDouble(Costed::cost))
        .orElseThrow(() -> refusal(requested))
        .tiling();
  }

  private static IllegalArgumentException refusal(Strategy requested) {
    return new IllegalArgumentException(
        requested == Strategy.KEYS
            ? "the keys strategy needs a small radius, under a built-in count of edits, differing"
                + " places or shared tokens"
            : "the pivots strategy needs the triangle inequality, or vectors under a metric other"
                + " than inner-product");
  }

  private static List<byte[]> objects(List<Item> items) {
    return items.stream().map(Item::object).toList();
  }

  private double radius() {
    return definition.limits().radius();
  }

  /** Guesses what the first round would find. In a sparse sample, it errs on the far side. */
  private List<ItemCopy> bounded(List<ItemCopy> queries) {
    List<ItemCopy> indexed = rightItems.stream().limit(MOST_INDEXED).map(ItemCopy::new).toList();
    List<ItemCopy> some = queries.subList(0, Math.min(queries.size(), MOST_INDEXED));
    long k = Math.ceilDiv(definition.limits().k() * indexed.size(), right.rows);
    JoinDefinition<T> scaled =
        new JoinDefinition<>(
            definition.measure(), new JoinLimits(k, radius(), false), definition.self(), false);
    Execution execution = Execution.defaults();
    IndexedBlock<T> block = new IndexedBlock<>(scaled, indexed, some.size(), execution);
    List<ItemCopy> bounded = new ArrayList<>();
    new BlockProbe<>(block, some, execution).bounded().forEachRemaining(bounded::add);
    return bounded;
  }

  private Costed estimate(Layout layout, List<ItemCopy> queries) {
    CellLoads loads = new CellLoads(layout.cells(), definition.oneWay());
    Layout.Router router = layout.newRouter();
    CellSet place = new CellSet();
    for (ItemCopy query : queries) {
      place.clear();
      router.place(
          query.item().object(), query.item().same(), Math.min(radius(), query.bound()), place);
      loads.addLeft(place, (double) left.rows / queries.size());
      if (definition.self()) {
        loads.addRight(place, (double) right.rows / queries.size());
      }
    }
    for (Item item : definition.self() ? List.<Item>of() : rightItems) {
      place.clear();
      router.place(item.object(), item.same(), Layout.AT_HOME, place);
      loads.addRight(place, (double) right.rows / rightItems.size());
    }
    List<TileGrid> split = loads.split(partitions);
    Tiling tiling = new Tiling(layout, split);
    // Work mostly grows with the copies, but with the pairs where a tile's index prunes little.
    double allPairs = (double) left.rows * right.rows / (definition.oneWay() ? 2 : 1);
    double firstRound = tiling.takesTwoRounds(definition.limits()) ? left.rows : 0;
    return new Costed(tiling, (loads.copies(split) + firstRound) * (1 + loads.pairs() / allPairs));
  }
}
