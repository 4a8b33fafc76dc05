package io.sextant.spark.internal.group;

import io.sextant.spark.internal.group.Mail.Letter;
import io.sextant.spark.internal.join.Link;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;

/**
 * Runs the rounds of {@link Pieces}: forward until no row is open, and then back. A round costs one
 * job and a shuffle each way, and the open rows shrink by a constant factor on average.
 *
 * <p>Nothing is cached or checkpointed. Each round reads a shuffle, which is where a task's lineage
 * ends, and Spark can make a lost one again. It deletes them once the result is unreachable.
 */
@SuppressWarnings("serial") // Spark sends its lambdas only to its own executors.
final class Contraction {
  private Contraction() {}

  /** Returns the settled pieces of each slice, one in each partition. The edges are read once. */
  static JavaRDD<Pieces> of(JavaRDD<Link> edges, Slices slices, int rowsPerTask) {
    Round zero = Round.ofEdges(slices);
    JavaRDD<Pieces> pieces =
        edges.mapPartitionsWithIndex(
            (task, links) -> List.of(Pieces.ofEdges(zero, task, links)).iterator(), false);
    return settled(pieces, Round.ofSlices(slices), rowsPerTask);
  }

  private static JavaRDD<Pieces> settled(JavaRDD<Pieces> earlier, Round round, int rowsPerTask) {
    JavaRDD<Pieces> pieces =
        Mail.deliver(earlier.flatMap(some -> some.forward(round)), round.tasks())
            .mapPartitionsWithIndex(
                (task, letters) -> List.of(Pieces.ofLetters(round, task, letters)).iterator(),
                false);
    long openRows = round.tasks() == 1 ? 0 : pieces.map(Pieces::openRows).fold(0L, Long::sum);
    if (openRows == 0) {
      return pieces;
    }
    JavaRDD<Pieces> later = settled(pieces, round.next(openRows, rowsPerTask), rowsPerTask);
    JavaRDD<Letter> replies = Mail.deliver(later.flatMap(Pieces::back), round.tasks());
    return pieces.zipPartitions(
        replies, (own, letters) -> List.of(own.next().settle(letters)).iterator());
  }
}
