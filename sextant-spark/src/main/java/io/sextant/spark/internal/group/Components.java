package io.sextant.spark.internal.group;

import io.sextant.spark.internal.group.MessageBuffer.Letter;
import io.sextant.spark.internal.group.RangeMembers.Answer;
import io.sextant.spark.internal.group.RowRanges.Stretch;
import io.sextant.spark.internal.item.Item;
import io.sextant.spark.internal.item.Link;
import io.sextant.spark.internal.measure.PortableMetric;
import java.util.Iterator;
import java.util.List;
import java.util.Spliterators;
import java.util.stream.StreamSupport;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/**
 * The clusters that one machine's {@code components} rule finds. A task holds one slice of the
 * rows, however large a cluster is, and the driver holds a few numbers for each slice.
 */
@SuppressWarnings("serial") // Spark sends its lambdas only to its own executors.
public final class Components {
  private static final long SLICE_BYTES = 32 << 20;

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
    return of(items, edges, measure, SLICE_BYTES);
  }

  static <T> JavaRDD<Member> of(
      JavaRDD<Item> items, JavaRDD<Link> edges, PortableMetric<T> measure, long sliceBytes) {
    List<Stretch> stretches =
        items.mapPartitions(some -> RowRanges.stretches(some, sliceBytes)).collect();
    RowRanges slices = RowRanges.of(stretches, sliceBytes, items.context().defaultParallelism());
    int tasks = slices.count();
    JavaRDD<ObjectBatch> batches =
        MessageBuffer.deliver(items.mapPartitions(some -> ObjectBatch.runs(some, slices)), tasks);
    JavaRDD<LocalComponents> pieces =
        Contraction.of(edges, slices, Math.toIntExact(sliceBytes / RowRanges.BYTES_PER_ROW));

    JavaRDD<RangeMembers> unnumbered = rolls(batches, pieces, new long[tasks]);
    List<Long> counts = unnumbered.map(RangeMembers::representatives).collect();
    long[] firstClusters = new long[tasks];
    for (int slice = 1; slice < tasks; slice++) {
      firstClusters[slice] = firstClusters[slice - 1] + counts.get(slice - 1);
    }
    JavaRDD<RangeMembers> rolls = rolls(batches, pieces, firstClusters);

    JavaRDD<Letter> questions =
        MessageBuffer.deliver(rolls.flatMap(roll -> roll.questions(slices).letters()), tasks);
    JavaRDD<Answer> answers =
        MessageBuffer.deliver(
            rolls.zipPartitions(questions, (own, all) -> answers(own.next(), all)), tasks);
    return rolls.zipPartitions(answers, (own, all) -> own.next().members(all, measure));
  }

  private static JavaRDD<RangeMembers> rolls(
      JavaRDD<ObjectBatch> batches, JavaRDD<LocalComponents> pieces, long[] firstClusters) {
    return batches.zipPartitions(
        pieces,
        (rows, own) -> List.of(new RangeMembers(rows, own.next(), firstClusters)).iterator());
  }

  /** Answers one slice at a time, since the first slices may be asked by all the others. */
  private static Iterator<Tuple2<Integer, Answer>> answers(
      RangeMembers roll, Iterator<Letter> questions) {
    return StreamSupport.stream(Spliterators.spliteratorUnknownSize(questions, 0), false)
        .map(question -> new Tuple2<>(question.sender(), roll.answer(question)))
        .iterator();
  }
}
