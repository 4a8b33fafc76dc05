package io.sextant.internal.cluster;

import io.sextant.internal.join.Members;
import io.sextant.internal.search.Neighbours;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Counts neighbours, for the rules that go by density. */
final class Degrees {
  private Degrees() {}

  /** Returns for each node how many other objects are neighbours of one of its own. One pass. */
  static int[] count(Graph<?> graph) {
    int[] degrees = new int[graph.nodes.count()];
    if (graph.members.symmetric() && graph.members.restrictions().different() == null) {
      countEachPairOnce(graph, degrees);
    } else {
      graph.visit(
          graph.select(_ -> true),
          () -> (node, probe) -> degrees[node] = sum(graph, node, probe.near(0, null)));
    }
    graph.passes.finishPass();
    return degrees;
  }

  /** Without labels each row is one node, of the same number. */
  private static void countEachPairOnce(Graph<?> graph, int[] degrees) {
    // A tally for each thread, since in a dense cluster all would fight over the same counters.
    Queue<int[]> tallies = new ConcurrentLinkedQueue<>();
    graph.visit(
        graph.select(_ -> true),
        () -> {
          int[] tally = new int[degrees.length];
          tallies.add(tally);
          return (row, probe) -> {
            Neighbours later = probe.near(row, null);
            int copies = graph.members.copies(row);
            for (int i = 0; i < later.size(); i++) {
              tally[later.row(i)] += later.row(i) == row ? 0 : copies;
            }
            tally[row] += sum(graph, row, later);
          };
        });
    tallies.forEach(tally -> Arrays.setAll(degrees, row -> degrees[row] + tally[row]));
  }

  private static int sum(Graph<?> graph, int node, Neighbours near) {
    Members<?> members = graph.members;
    int label = graph.nodes.label(node);
    int ownRow = label < 0 ? graph.nodes.row(node) : -1;
    int sum = 0;
    for (int i = 0; i < near.size(); i++) {
      int row = near.row(i);
      sum += members.copiesFrom(row, 0, label) - (row == ownRow ? 1 : 0);
    }
    return sum;
  }
}
