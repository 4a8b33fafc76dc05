package io.sextant.internal.cluster;

import io.sextant.internal.join.JoinIndex;
import io.sextant.internal.search.NeighbourRows;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntUnaryOperator;

/** Counts neighbours, for the rules that go by density. */
final class Degrees {
  /** Stopping early costs other rows a second search, so only long searches do. */
  private static final int SPARE_ROWS = 64;

  private Degrees() {}

  /**
   * Returns for each node how many other objects are neighbours of one of its own. One pass.
   *
   * @param enough a number that is at least this may be too low
   */
  static int[] count(Graph<?> graph, int enough) {
    int[] degrees = new int[graph.nodes.count()];
    int rows = (int) Math.min(Integer.MAX_VALUE, (long) enough + SPARE_ROWS);
    boolean labelled = graph.index.restrictions().hasLabels();
    boolean halves = graph.index.symmetric() && !labelled;
    if (!halves || !countEachPairOnce(graph, degrees, rows)) {
      JoinIndex<?> index = graph.index;
      graph.visit(
          graph.select(node -> degrees[node] < enough),
          () ->
              (node, probe) -> {
                int id = graph.nodes.firstId(node);
                IntUnaryOperator allowed = labelled ? row -> index.copiesFrom(row, 0, id) : null;
                degrees[node] = sum(graph, node, probe.some(0, allowed, rows));
              });
    }
    graph.passes.finishPass();
    return degrees;
  }

  /**
   * Returns whether all searches ran to their end, which makes all degrees exact. Without labels
   * each row is one node, of the same number.
   */
  private static boolean countEachPairOnce(Graph<?> graph, int[] degrees, int enoughRows) {
    AtomicBoolean exact = new AtomicBoolean(true);
    // A tally for each thread, since in a dense cluster all would contend for the same counters.
    Queue<int[]> tallies = new ConcurrentLinkedQueue<>();
    graph.visit(
        graph.select(_ -> true),
        () -> {
          int[] tally = new int[degrees.length];
          tallies.add(tally);
          return (row, probe) -> {
            NeighbourRows later = probe.some(row, null, enoughRows);
            if (later.size() >= enoughRows) {
              exact.set(false);
            }
            int copies = graph.index.copies(row);
            int own = 0;
            for (int i = 0; i < later.size(); i++) {
              int other = later.row(i);
              tally[other] += other == row ? -1 : copies;
              own += graph.index.copies(other);
            }
            tally[row] += own;
          };
        });
    tallies.forEach(tally -> Arrays.setAll(degrees, row -> degrees[row] + tally[row]));
    return exact.get();
  }

  private static int sum(Graph<?> graph, int node, NeighbourRows near) {
    JoinIndex<?> index = graph.index;
    int id = graph.nodes.firstId(node);
    int ownRow = index.restrictions().hasLabels() ? -1 : graph.nodes.row(node);
    int sum = 0;
    for (int i = 0; i < near.size(); i++) {
      int row = near.row(i);
      sum += index.copiesFrom(row, 0, id) - (row == ownRow ? 1 : 0);
    }
    return sum;
  }
}
