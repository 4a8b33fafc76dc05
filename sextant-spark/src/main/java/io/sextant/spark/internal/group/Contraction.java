package io.sextant.spark.internal.group;

import io.sextant.spark.internal.group.MessageBuffer.Message;
import io.sextant.spark.internal.item.Link;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;

/**
 * Runs the rounds of {@link LocalComponents}: forward until no row is open, and then back. A round
 * costs one job and a shuffle each way, and the open rows shrink by a constant factor on average.
 *
 * <p>Nothing is cached or checkpointed. Each round reads a shuffle, which is where a task's lineage
 * ends, and Spark can make a lost one again. It deletes them once the result is unreachable.
 */
@SuppressWarnings("serial") // Spark sends its lambdas only to its own executors.
final class Contraction {
  private Contraction() {}

  /**
   * Returns the local components, with their final totals, of each range, one in each partition.
   * The edges are read once.
   */
  static JavaRDD<LocalComponents> of(JavaRDD<Link> edges, RowRanges ranges, int rowsPerTask) {
    ContractionRound zero = ContractionRound.ofEdges(ranges);
    JavaRDD<LocalComponents> components =
        edges.mapPartitionsWithIndex(
            (task, links) -> List.of(LocalComponents.ofEdges(zero, task, links)).iterator(), false);
    return settled(components, ContractionRound.ofRanges(ranges), rowsPerTask);
  }

  private static JavaRDD<LocalComponents> settled(
      JavaRDD<LocalComponents> earlier, ContractionRound round, int rowsPerTask) {
    JavaRDD<LocalComponents> components =
        MessageBuffer.shuffle(earlier.flatMap(some -> some.forward(round)), round.tasks())
            .mapPartitionsWithIndex(
                (task, messages) ->
                    List.of(LocalComponents.ofMessages(round, task, messages)).iterator(),
                false);
    long openRows =
        round.tasks() == 1 ? 0 : components.map(LocalComponents::openRows).fold(0L, Long::sum);
    if (openRows == 0) {
      return components;
    }
    JavaRDD<LocalComponents> later =
        settled(components, round.next(openRows, rowsPerTask), rowsPerTask);
    JavaRDD<Message> replies =
        MessageBuffer.shuffle(later.flatMap(LocalComponents::back), round.tasks());
    return components.zipPartitions(
        replies, (own, messages) -> List.of(own.next().settle(messages)).iterator());
  }
}
