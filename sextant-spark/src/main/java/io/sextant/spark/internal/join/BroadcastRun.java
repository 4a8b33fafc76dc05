package io.sextant.spark.internal.join;

import io.sextant.spark.Strategy;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/** A join whose small side goes to every executor, while the other stays where it is. */
@SuppressWarnings("serial") // Spark sends its lambdas only to its own executors.
final class BroadcastRun<T> implements Run<T> {
  /** Chunks are dealt to tasks in turn, so each task should get several. */
  private static final int CHUNKS_PER_TASK = 8;

  private final boolean rightIsSmall;
  private final long rows;
  private final long smallRows;
  private final long smallBytes;
  private final Receipts receipts;
  private final JavaRDD<Work<T>> work;

  /** Runs at least so many tasks. In a self-join, the right side counts as the small one. */
  BroadcastRun(
      Question<T> question,
      Side left,
      Side right,
      boolean rightIsSmall,
      int tasks,
      Resources resources) {
    JavaSparkContext context = JavaSparkContext.fromSparkContext(left.items().context());
    Side small = rightIsSmall ? right : left;
    Side large = rightIsSmall ? left : right;
    SmallSide collected = small.collect();
    this.rightIsSmall = rightIsSmall;
    rows = large.sample().rows + (question.self() ? 0 : small.sample().rows);
    smallRows = question.self() ? 0 : small.sample().rows;
    smallBytes = collected.bytes();
    receipts = new Receipts(context.sc());
    Broadcast<SmallSide> shared = context.broadcast(collected);
    JavaRDD<List<Copy>> batches =
        question.self()
            ? slices(context, shared, tasks)
            : batches(large, tasks, resources.blockBytes());
    work =
        work(
            question.withOneWay(false),
            batches,
            shared,
            rightIsSmall,
            left.sample().rows,
            resources.slots(),
            receipts);
  }

  /** Takes every so-manyth item, since the earlier ones have more partners ahead of them. */
  private static JavaRDD<List<Copy>> slices(
      JavaSparkContext context, Broadcast<SmallSide> shared, int tasks) {
    return context
        .parallelize(IntStream.range(0, tasks).boxed().toList(), tasks)
        .map(task -> {
          List<Copy> all = shared.value().copies();
          return IntStream.iterate(task, i -> i < all.size(), i -> i + tasks)
              .mapToObj(all::get)
              .toList();
        });
  }

  /** A side that has too few partitions to keep the cores busy is spread first. */
  private static JavaRDD<List<Copy>> batches(Side side, int tasks, long blockBytes) {
    JavaRDD<Item> items = side.items();
    if (items.getNumPartitions() < tasks) {
      long weight = Math.min(blockBytes, side.sample().weight / tasks / CHUNKS_PER_TASK);
      items =
          side.chunks(weight)
              .repartition(tasks)
              .flatMap(chunk -> Lazy.map(new Chunk(chunk).copies().iterator(), Copy::item));
    }
    return items.mapPartitions(part ->
        Lazy.batches(Lazy.map(part, Copy::new), copy -> Copy.weight(copy.item()), blockBytes));
  }

  private static <T> JavaRDD<Work<T>> work(
      Question<T> question,
      JavaRDD<List<Copy>> batches,
      Broadcast<SmallSide> shared,
      boolean rightIsSmall,
      long queries,
      int slots,
      Receipts receipts) {
    return batches.mapPartitionsWithIndex(
        (task, part) -> {
          long[] received = {0};
          Iterator<List<Copy>> noted =
              Lazy.map(
                  part,
                  batch -> {
                    received[0] += batch.size();
                    receipts.note(0, task, received[0], 0);
                    return batch;
                  });
          Work<T> work =
              rightIsSmall
                  ? shared.value().askedBy(question, noted, queries, Resources.inTask(slots))
                  : shared.value().asking(question, noted, Resources.inTask(1));
          return List.of(work).iterator();
        },
        false);
  }

  @Override
  public JavaRDD<Work<T>> work() {
    return work;
  }

  @Override
  public boolean listsAreFinal() {
    return rightIsSmall;
  }

  @Override
  public RunStatistics statistics() {
    return receipts.statistics(
        Strategy.BROADCAST, work.getNumPartitions(), rows, smallRows, smallBytes);
  }
}
