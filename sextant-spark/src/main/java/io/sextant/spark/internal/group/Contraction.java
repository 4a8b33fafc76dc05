package io.sextant.spark.internal.group;

import io.sextant.spark.internal.group.MessageBuffer.Letter;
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

  /** Returns the settled pieces of each slice, one in each partition. The edges are read once. */
  static JavaRDD<LocalComponents> of(JavaRDD<Link> edges, RowRanges slices, int rowsPerTask) {
    ContractionRound zero = ContractionRound.ofEdges(slices);
    JavaRDD<LocalComponents> pieces =
        edges.mapPartitionsWithIndex(
            (task, links) -> List.of(LocalComponents.ofEdges(zero, task, links)).iterator(), false);
    return settled(pieces, ContractionRound.ofSlices(slices), rowsPerTask);
  }

  private static JavaRDD<LocalComponents> settled(
      JavaRDD<LocalComponents> earlier, ContractionRound round, int rowsPerTask) {
    JavaRDD<LocalComponents> pieces =
        MessageBuffer.deliver(earlier.flatMap(some -> some.forward(round)), round.tasks())
            .mapPartitionsWithIndex(
                (task, letters) ->
                    List.of(LocalComponents.ofLetters(round, task, letters)).iterator(),
                false);
    long openRows =
        round.tasks() == 1 ? 0 : pieces.map(LocalComponents::openRows).fold(0L, Long::sum);
    if (openRows == 0) {
      return pieces;
    }
    JavaRDD<LocalComponents> later =
        settled(pieces, round.next(openRows, rowsPerTask), rowsPerTask);
    JavaRDD<Letter> replies =
        MessageBuffer.deliver(later.flatMap(LocalComponents::back), round.tasks());
    return pieces.zipPartitions(
        replies, (own, letters) -> List.of(own.next().settle(letters)).iterator());
  }
}
