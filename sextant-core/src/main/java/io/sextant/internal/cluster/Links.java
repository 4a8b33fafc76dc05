package io.sextant.internal.cluster;

import io.sextant.internal.search.NeighbourRows;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;

/**
 * Sets of linked nodes: a union-find that all threads change at once, so no edge is ever held. The
 * sets do not depend on the order of the links. The flags are only ever set, never cleared, so a
 * thread that reads one late only does more work.
 */
final class Links {
  /** So few searches go first, since in a dense cloud they link everything. */
  private static final int FIRST_ROUND = 64;

  private final Graph<?> graph;
  private final Nodes nodes;
  private final AtomicIntegerArray parents;
  private final AtomicInteger unions = new AtomicInteger();

  /**
   * Whether a node has a link, if only to itself. Until then each of its duplicates is a set of its
   * own.
   */
  private final boolean[] linked;

  /** Whether all of a row's nodes are in one set, so that any stands for the others. */
  private final boolean[] united;

  Links(Graph<?> graph) {
    this.graph = graph;
    nodes = graph.nodes;
    parents = new AtomicIntegerArray(graph.select(_ -> true));
    linked = new boolean[nodes.count()];
    united = new boolean[graph.index.rows()];
  }

  /** Returns the node that stands for a node's set. */
  int find(int node) {
    int at = node;
    for (int parent = parents.get(at); parent != at; parent = parents.get(at)) {
      int above = parents.get(parent);
      if (above != parent) {
        parents.compareAndSet(at, parent, above);
      }
      at = above;
    }
    return at;
  }

  void link(int node, int other) {
    linked[node] = true;
    linked[other] = true;
    for (int a = find(node), b = find(other); a != b; a = find(a), b = find(b)) {
      if (parents.compareAndSet(Math.max(a, b), Math.max(a, b), Math.min(a, b))) {
        unions.incrementAndGet();
      }
    }
  }

  /** Links all neighbours among the eligible nodes, none of which has a link yet. */
  void linkNeighbours(IntPredicate eligible) {
    int[] queries = graph.select(eligible);
    int complete = unions.get() + queries.length - 1;
    boolean symmetric = graph.index.symmetric();
    Graph.Visit visit =
        (node, probe) -> {
          IntPredicate apart = other -> eligible.test(other) && areApart(node, other);
          IntConsumer linking =
              other -> {
                if (apart.test(other)) {
                  link(node, other);
                }
              };
          int fromRow = symmetric ? nodes.row(node) : 0;
          NeighbourRows near = probe.near(fromRow, row -> anyPartner(node, row, apart) ? 1 : 0);
          for (int i = 0; i < near.size(); i++) {
            eachPartner(node, near.row(i), linking);
            noteIfUnited(near.row(i));
          }
        };
    for (int from = 0; from < queries.length && (from == 0 || unions.get() < complete); ) {
      int to = (int) Math.min(queries.length, FIRST_ROUND + 8L * from);
      graph.visit(Arrays.copyOfRange(queries, from, to), () -> visit);
      from = to;
    }
  }

  private boolean areApart(int node, int other) {
    return node == other ? nodes.hasDuplicates(node) && !linked[node] : find(node) != find(other);
  }

  /** Tests a row's nodes that the labels let {@code node} match, or one that stands for all. */
  boolean anyPartner(int node, int row, IntPredicate test) {
    for (int other = nodes.start(row); other < nodes.start(row + 1); other++) {
      if (nodes.allow(node, other)) {
        // Read first: it may be set while the test runs, and then says nothing of the result.
        boolean standsForAll = united[row];
        if (test.test(other)) {
          return true;
        } else if (standsForAll) {
          return false;
        }
      }
    }
    return false;
  }

  /** Hands over the nodes that {@link #anyPartner} would test. */
  void eachPartner(int node, int row, IntConsumer action) {
    anyPartner(
        node,
        row,
        other -> {
          action.accept(other);
          return false;
        });
  }

  void noteIfUnited(int row) {
    int first = nodes.start(row);
    int end = nodes.start(row + 1);
    if (end - first > 1 && !united[row]) {
      int other = first + 1;
      while (other < end && find(other) == find(first)) {
        other++;
      }
      if (other == end) {
        united[row] = true;
      }
    }
  }

  /** Returns for each object the first id of its set. */
  int[] firstIds() {
    int[] firstOfSet = new int[nodes.count()];
    Arrays.fill(firstOfSet, -1);
    int[] firsts = new int[graph.index.objects()];
    for (int id = 0; id < firsts.length; id++) {
      int set = find(nodes.of(id));
      if (firstOfSet[set] < 0) {
        firstOfSet[set] = id;
      }
      firsts[id] = linked[nodes.of(id)] ? firstOfSet[set] : id;
    }
    return firsts;
  }

  /** Returns for each object the first id of its connected component. One pass. */
  static int[] components(Graph<?> graph) {
    Links links = new Links(graph);
    links.linkNeighbours(_ -> true);
    graph.passes.finishPass();
    return links.firstIds();
  }
}
