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
  /**
   * The right side is the one to broadcast until it is so many times the left, as it is indexed.
   */
  private static final int RIGHT_PREFERENCE = 4;

  private final JoinDefinition<T> question;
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
      JoinDefinition<T> question,
      Tuning tuning) {
    this.question = question;
    this.tuning = tuning;
    context = JavaSparkContext.fromSparkContext(leftItems.context());
    resources = Resources.of(context, tuning);
    left = SampledSide.survey(leftItems, question, resources.sampleBytes());
    right =
        question.self() ? left : SampledSide.survey(rightItems, question, resources.sampleBytes());
    rows = left.sample().rows + (question.self() ? 0 : right.sample().rows);
    partitions = resources.partitions(tuning, rows, left.sample().weight + right.sample().weight);
  }

  /** By radius, each pair comes once with the lower number on the left; by k, self is left out. */
  public static <T> SpreadJoin<T> self(
      JavaRDD<Item> items, PortableMetric<T> measure, JoinLimits wanted, Tuning tuning) {
    return new SpreadJoin<>(items, items, JoinDefinition.of(measure, wanted, true), tuning);
  }

  public static <T> SpreadJoin<T> between(
      JavaRDD<Item> left,
      JavaRDD<Item> right,
      PortableMetric<T> measure,
      JoinLimits wanted,
      Tuning tuning) {
    return new SpreadJoin<>(left, right, JoinDefinition.of(measure, wanted, false), tuning);
  }

  /** Returns the pairs, in no order. They are not looked for until they are read. */
  public JavaRDD<Link> pairs() {
    if (isEmpty()) {
      return context.emptyRDD();
    }
    return question.wanted().byRadius()
        ? run().work().flatMap(TaskJoin::links)
        : nearest(false).flatMap(NearestList::links);
  }

  /** Counts the pairs without listing them. Equal objects are counted by multiplying. */
  public long count() {
    if (isEmpty()) {
      return 0;
    }
    JoinLimits wanted = question.wanted();
    JavaRDD<Long> counts =
        wanted.byRadius()
            ? run().work().map(TaskJoin::count)
            : nearest(true).map(list -> list.count(wanted));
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
    DuplicateLinker<T> repeats = new DuplicateLinker<>(question, resources.blockBytes());
    if (!repeats.areCommonIn(left.sample())) {
      return forestOfTiles();
    }
    SpreadJoin<T> rest =
        self(
            left.items().mapPartitions(repeats::kept),
            question.measure(),
            question.wanted(),
            tuning);
    JavaRDD<Link> forest = rest.forestOfTiles();
    latest = rest.latest;
    return forest.union(left.items().mapPartitions(repeats::links));
  }

  private JavaRDD<Link> forestOfTiles() {
    TiledRun<T> run = tiled(question.withOneWay(true));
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
    JoinLimits wanted = question.wanted();
    JavaRDD<NearestList> lists = run().work().flatMap(work -> work.nearest(counted));
    if (run().listsAreFinal()) {
      return lists;
    }
    return lists
        .mapToPair(list -> new Tuple2<>(list.left(), list.entries()))
        .reduceByKey(
            (a, b) ->
                new NearestList(0, counted, a)
                    .merge(new NearestList(0, counted, b), wanted)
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
    // One way, tiles look at each pair once, where a broadcast index would be asked from both ends.
    boolean pays = !question.oneWay() && (rightIsSmall ? rightWeight : leftWeight) <= limit;
    if (tuning.strategy() == Strategy.BROADCAST || (tuning.strategy() == Strategy.AUTO && pays)) {
      int tasks =
          tuning.partitions() > 0 || question.self()
              ? partitions
              : Math.min(partitions, resources.cores());
      return new BroadcastRun<>(question, left, right, rightIsSmall, tasks, resources);
    }
    return tiled(question);
  }

  private TiledRun<T> tiled(JoinDefinition<T> asked) {
    Tiling tiling =
        new TilingPlanner<>(asked, left.sample(), right.sample(), partitions)
            .choose(tuning.strategy());
    return new TiledRun<>(asked, left, right, tiling, resources);
  }
}
