package io.sextant.spark.internal.join;

import io.sextant.spark.Strategy;
import io.sextant.spark.internal.item.Item;
import io.sextant.spark.internal.item.ItemChunk;
import io.sextant.spark.internal.item.ItemCopy;
import io.sextant.spark.internal.item.LazyIterators;
import io.sextant.spark.internal.task.BroadcastSide;
import io.sextant.spark.internal.task.JoinDefinition;
import io.sextant.spark.internal.task.TaskJoin;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/** A join whose small side goes to every executor, while the other stays where it is. */
@SuppressWarnings("serial") // Spark sends its lambdas only to its own executors.
final class BroadcastRun<T> implements JoinRun<T> {
  /** Chunks go to the tasks in turn, so each task should get several. */
  private static final int CHUNKS_PER_TASK = 8;

  private final boolean rightIsSmall;
  private final long rows;
  private final long smallRows;
  private final long smallBytes;
  private final TaskCounters counters;
  private final JavaRDD<TaskJoin<T>> work;

  /** Runs at least so many tasks. In a self-join, the right side counts as the small one. */
  BroadcastRun(
      JoinDefinition<T> definition,
      SampledSide left,
      SampledSide right,
      boolean rightIsSmall,
      int tasks,
      Resources resources) {
    JavaSparkContext context = JavaSparkContext.fromSparkContext(left.items().context());
    SampledSide small = rightIsSmall ? right : left;
    SampledSide large = rightIsSmall ? left : right;
    BroadcastSide collected = small.collect();
    this.rightIsSmall = rightIsSmall;
    rows = large.sample().rows + (definition.self() ? 0 : small.sample().rows);
    smallRows = definition.self() ? 0 : small.sample().rows;
    smallBytes = collected.bytes();
    counters = new TaskCounters(context.sc());
    Broadcast<BroadcastSide> shared = context.broadcast(collected);
    JavaRDD<List<ItemCopy>> batches =
        definition.self()
            ? roundRobin(context, shared, tasks)
            : batches(large, tasks, resources.blockBytes());
    work =
        work(definition.withOneWay(false), batches, shared, left.sample().rows, resources.slots());
  }

  /** Gives out the items round-robin, since earlier ones have more later partners. */
  private static JavaRDD<List<ItemCopy>> roundRobin(
      JavaSparkContext context, Broadcast<BroadcastSide> shared, int tasks) {
    return context
        .parallelize(IntStream.range(0, tasks).boxed().toList(), tasks)
        .map(task -> {
          List<ItemCopy> all = shared.value().copies();
          return IntStream.iterate(task, i -> i < all.size(), i -> i + tasks)
              .mapToObj(all::get)
              .toList();
        });
  }

  /** A side that has too few partitions to keep the cores busy is spread first. */
  private static JavaRDD<List<ItemCopy>> batches(SampledSide side, int tasks, long blockBytes) {
    JavaRDD<Item> items = side.items();
    if (items.getNumPartitions() < tasks) {
      long weight = Math.min(blockBytes, side.sample().weight / tasks / CHUNKS_PER_TASK);
      items =
          side.chunks(weight)
              .repartition(tasks)
              .flatMap(chunk ->
                  LazyIterators.map(new ItemChunk(chunk).copies().iterator(), ItemCopy::item));
    }
    return items.mapPartitions(part ->
        LazyIterators.batches(
            LazyIterators.map(part, ItemCopy::new),
            copy -> ItemCopy.weight(copy.item()),
            blockBytes));
  }

  private JavaRDD<TaskJoin<T>> work(
      JoinDefinition<T> definition,
      JavaRDD<List<ItemCopy>> batches,
      Broadcast<BroadcastSide> shared,
      long queries,
      int slots) {
    // The tasks get these, and not the run, which cannot be serialised.
    boolean rightIsSmall = this.rightIsSmall;
    TaskCounters counters = this.counters;
    return batches.mapPartitionsWithIndex(
        (task, part) -> {
          long[] received = {0};
          Iterator<List<ItemCopy>> noted =
              LazyIterators.map(
                  part,
                  batch -> {
                    received[0] += batch.size();
                    counters.note(0, task, received[0], 0);
                    return batch;
                  });
          TaskJoin<T> work =
              rightIsSmall
                  ? shared.value().probedBy(definition, noted, queries, Resources.inTask(slots))
                  : shared.value().probing(definition, noted, Resources.inTask(1));
          return List.of(work).iterator();
        },
        false);
  }

  @Override
  public JavaRDD<TaskJoin<T>> work() {
    return work;
  }

  @Override
  public boolean listsAreFinal() {
    return rightIsSmall;
  }

  @Override
  public RunStatistics statistics() {
    return counters.statistics(
        Strategy.BROADCAST, work.getNumPartitions(), rows, smallRows, smallBytes);
  }
}
