package io.sextant.spark.internal.group;

import io.sextant.spark.internal.group.MessageBuffer.Message;
import io.sextant.spark.internal.group.RangeMembers.Answer;
import io.sextant.spark.internal.group.RowRanges.Stretch;
import io.sextant.spark.internal.item.Item;
import io.sextant.spark.internal.item.LazyIterators;
import io.sextant.spark.internal.item.Link;
import io.sextant.spark.internal.measure.PortableMetric;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/**
 * The clusters that one machine's {@code components} rule finds. A task holds one range of the
 * rows, however large a cluster is, and the driver holds a few numbers for each range.
 */
@SuppressWarnings("serial") // Spark sends its lambdas only to its own executors.
public final class Components {
  private static final long RANGE_BYTES = 32 << 20;

  private Components() {}

  /**
   * Returns one member for each item, in the order of their numbers. It runs two or three jobs at
   * once, and a few more on a large graph. Nothing is cached, and the result reads only shuffles.
   *
   * @param items read twice, and the same each time. They should come in long runs of rising
   *     numbers, since the driver lists the runs
   * @param edges between the items' numbers, in either direction; distances are ignored. A
   *     partition that is computed again may hold other edges, but they must connect the same rows
   */
  public static <T> JavaRDD<Member> of(
      JavaRDD<Item> items, JavaRDD<Link> edges, PortableMetric<T> measure) {
    return of(items, edges, measure, RANGE_BYTES);
  }

  static <T> JavaRDD<Member> of(
      JavaRDD<Item> items, JavaRDD<Link> edges, PortableMetric<T> measure, long rangeBytes) {
    List<Stretch> stretches =
        items.mapPartitions(some -> RowRanges.stretches(some, rangeBytes)).collect();
    RowRanges ranges = RowRanges.of(stretches, rangeBytes, items.context().defaultParallelism());
    int tasks = ranges.count();
    JavaRDD<ObjectBatch> batches =
        MessageBuffer.shuffle(items.mapPartitions(some -> ObjectBatch.runs(some, ranges)), tasks);
    JavaRDD<LocalComponents> components =
        Contraction.of(edges, ranges, Math.toIntExact(rangeBytes / RowRanges.BYTES_PER_ROW));

    JavaRDD<RangeMembers> unnumbered = membersByRange(batches, components, new long[tasks]);
    List<Long> counts = unnumbered.map(RangeMembers::representatives).collect();
    long[] firstClusters = new long[tasks];
    for (int range = 1; range < tasks; range++) {
      firstClusters[range] = firstClusters[range - 1] + counts.get(range - 1);
    }
    JavaRDD<RangeMembers> numbered = membersByRange(batches, components, firstClusters);

    JavaRDD<Message> requests =
        MessageBuffer.shuffle(
            numbered.flatMap(members -> members.requests(ranges).messages()), tasks);
    JavaRDD<Answer> answers =
        MessageBuffer.shuffle(
            numbered.zipPartitions(requests, (own, all) -> answers(own.next(), all)), tasks);
    return numbered.zipPartitions(answers, (own, all) -> own.next().members(all, measure));
  }

  private static JavaRDD<RangeMembers> membersByRange(
      JavaRDD<ObjectBatch> batches, JavaRDD<LocalComponents> components, long[] firstClusters) {
    return batches.zipPartitions(
        components,
        (rows, own) -> List.of(new RangeMembers(rows, own.next(), firstClusters)).iterator());
  }

  /** Answers one range at a time, since the first ranges may get requests from all the others. */
  private static Iterator<Tuple2<Integer, Answer>> answers(
      RangeMembers members, Iterator<Message> requests) {
    return LazyIterators.map(
        requests, request -> new Tuple2<>(request.sender(), members.answer(request)));
  }
}
