package io.sextant.spark.internal.join;

import io.sextant.spark.Strategy;
import io.sextant.spark.internal.item.Item;
import io.sextant.spark.internal.item.Link;
import io.sextant.spark.internal.measure.PortableMetric;
import io.sextant.spark.internal.plan.Tiling;
import io.sextant.spark.internal.plan.TilingPlanner;
import io.sextant.spark.internal.task.JoinDefinition;
import io.sextant.spark.internal.task.JoinLimits;
import io.sextant.spark.internal.task.NearestList;
import io.sextant.spark.internal.task.TaskJoin;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * A join that is ready to run. Making one takes a Spark job for each side, which samples the items.
 * They are read again later, and must be the same, in the same order, each time: persist them.
 */
@SuppressWarnings("serial") // Spark sends its lambdas only to its own executors.
public final class SpreadJoin<T> {
  /** The right side is indexed, so it is broadcast unless it is this many times larger. */
  private static final int RIGHT_PREFERENCE = 4;

  private final JoinDefinition<T> definition;
  private final Tuning tuning;
  private final JavaSparkContext context;
  private final Resources resources;
  private final SampledSide left;
  private final SampledSide right;
  private final long rows;
  private final int partitions;
  private @Nullable JoinRun<T> planned;
  private @Nullable JoinRun<T> latest;

  private SpreadJoin(
      JavaRDD<Item> leftItems,
      JavaRDD<Item> rightItems,
      JoinDefinition<T> definition,
      Tuning tuning) {
    this.definition = definition;
    this.tuning = tuning;
    context = JavaSparkContext.fromSparkContext(leftItems.context());
    resources = Resources.of(context, tuning);
    left = SampledSide.survey(leftItems, definition, resources.sampleBytes());
    right =
        definition.self()
            ? left
            : SampledSide.survey(rightItems, definition, resources.sampleBytes());
    rows = left.sample().rows + (definition.self() ? 0 : right.sample().rows);
    partitions = resources.partitions(tuning, rows, left.sample().weight + right.sample().weight);
  }

  /** By radius, each pair comes once with the lower number on the left; by k, self is left out. */
  public static <T> SpreadJoin<T> self(
      JavaRDD<Item> items, PortableMetric<T> measure, JoinLimits limits, Tuning tuning) {
    return new SpreadJoin<>(items, items, JoinDefinition.of(measure, limits, true), tuning);
  }

  public static <T> SpreadJoin<T> between(
      JavaRDD<Item> left,
      JavaRDD<Item> right,
      PortableMetric<T> measure,
      JoinLimits limits,
      Tuning tuning) {
    return new SpreadJoin<>(left, right, JoinDefinition.of(measure, limits, false), tuning);
  }

  /** Returns the pairs, in no order. They are not looked for until they are read. */
  public JavaRDD<Link> pairs() {
    if (isEmpty()) {
      return context.emptyRDD();
    }
    return definition.limits().byRadius()
        ? run().work().flatMap(TaskJoin::links)
        : nearest(false).flatMap(NearestList::links);
  }

  /** Counts the pairs without listing them. Equal objects are counted by multiplying. */
  public long count() {
    if (isEmpty()) {
      return 0;
    }
    JoinLimits limits = definition.limits();
    JavaRDD<Long> counts =
        limits.byRadius()
            ? run().work().map(TaskJoin::count)
            : nearest(true).map(list -> list.count(limits));
    return counts.fold(0L, Math::addExact);
  }

  /**
   * Returns links that connect the items of a self-join just as its radius does, in either
   * direction if the measure is asymmetric. They number about as many as the copies, however many
   * pairs there are. Their distances are NaN, and either number may be the lower.
   */
  public JavaRDD<Link> forest() {
    if (isEmpty()) {
      return context.emptyRDD();
    }
    DuplicateLinker<T> duplicates = new DuplicateLinker<>(definition, resources.blockBytes());
    if (!duplicates.areCommonIn(left.sample())) {
      return forestOfTiles();
    }
    JavaRDD<Item> kept = left.items().mapPartitions(duplicates::kept);
    SpreadJoin<T> rest = self(kept, definition.measure(), definition.limits(), tuning);
    JavaRDD<Link> forest = rest.forestOfTiles();
    latest = rest.latest;
    return forest.union(left.items().mapPartitions(duplicates::links));
  }

  private JavaRDD<Link> forestOfTiles() {
    TiledRun<T> run = tiled(definition.withOneWay(true));
    latest = run;
    return run.forest();
  }

  /** Returns how the work was spread, once the pairs have been read or counted. */
  public RunStatistics statistics() {
    return latest == null
        ? new RunStatistics(tuning.strategy(), 0, rows, 0, 0, 0)
        : latest.statistics();
  }

  private boolean isEmpty() {
    return left.sample().rows == 0 || right.sample().rows == 0;
  }

  private JavaRDD<NearestList> nearest(boolean counted) {
    JoinLimits limits = definition.limits();
    JavaRDD<NearestList> lists = run().work().flatMap(work -> work.nearest(counted));
    if (run().listsAreFinal()) {
      return lists;
    }
    return lists
        .mapToPair(list -> new Tuple2<>(list.left(), list.entries()))
        .reduceByKey(
            (a, b) ->
                new NearestList(0, counted, a)
                    .merge(new NearestList(0, counted, b), limits)
                    .entries(),
            partitions)
        .map(merged -> new NearestList(merged._1(), counted, merged._2()));
  }

  private JoinRun<T> run() {
    if (planned == null) {
      planned = plan();
    }
    latest = planned;
    return planned;
  }

  private JoinRun<T> plan() {
    long leftWeight = left.sample().weight;
    long rightWeight = right.sample().weight;
    long limit = resources.broadcastBytes();
    boolean rightIsSmall =
        rightWeight <= leftWeight || rightWeight <= Math.min(limit, RIGHT_PREFERENCE * leftWeight);
    // In a one-way join, tiles look at each pair once, and a broadcast index would do so twice.
    boolean fits = !definition.oneWay() && (rightIsSmall ? rightWeight : leftWeight) <= limit;
    if (tuning.strategy() == Strategy.BROADCAST || (tuning.strategy() == Strategy.AUTO && fits)) {
      int tasks =
          tuning.partitions() > 0 || definition.self()
              ? partitions
              : Math.min(partitions, resources.cores());
      return new BroadcastRun<>(definition, left, right, rightIsSmall, tasks, resources);
    }
    return tiled(definition);
  }

  private TiledRun<T> tiled(JoinDefinition<T> join) {
    Tiling tiling =
        new TilingPlanner<>(join, left.sample(), right.sample(), partitions)
            .choose(tuning.strategy());
    return new TiledRun<>(join, left, right, tiling, resources);
  }
}
