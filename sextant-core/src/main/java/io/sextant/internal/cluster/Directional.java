package io.sextant.internal.cluster;

import io.sextant.internal.search.NeighbourRows;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntPredicate;

/**
 * The directional rule, in one pass once equal objects are pooled.
 *
 * <p>An edge leads from weight a to weight b if a >= 2b - 1. It runs both ways only between weights
 * of 1, which are linked into sets as the pools are. All other edges fall from one band of weights
 * (2^k, 2^(k+1)] to a lower one. So band by band, from the top, each set's representative is final
 * and is passed down, in any order.
 */
final class Directional {
  private final Graph<?> graph;
  private final Nodes nodes;
  private final long[] weights;
  private final Links links;

  /** For each set, the id of the best representative that has reached it. */
  private final AtomicIntegerArray best;

  private Directional(Graph<?> graph, long[] weights) {
    this.graph = graph;
    this.weights = weights;
    nodes = graph.nodes;
    links = new Links(graph);
    best = new AtomicIntegerArray(nodes.count());
  }

  /** Returns for each object the sum of its pool's counts. */
  static long[] weights(int[] pools, long[] counts) {
    long[] sums = new long[pools.length];
    for (int id = 0; id < pools.length; id++) {
      sums[pools[id]] += counts[id];
      if (sums[pools[id]] < 0) {
        throw new IllegalArgumentException(
            "the counts of item " + id + " and its equals add up to more than " + Long.MAX_VALUE);
      }
    }
    return Arrays.stream(pools).mapToLong(pool -> sums[pool]).toArray();
  }

  /**
   * Returns each object's representative.
   *
   * @param pools for each object the first id of its pool
   */
  static int[] representatives(Graph<?> graph, int[] pools, long[] weights) {
    return new Directional(graph, weights).run(pools);
  }

  private int[] run(int[] pools) {
    for (int id = 0; id < pools.length; id++) {
      if (pools[id] != id) {
        links.link(nodes.of(id), nodes.of(pools[id]));
      }
    }
    for (int row = 0; row < graph.index.rows(); row++) {
      links.noteIfUnited(row);
    }
    links.linkNeighbours(node -> weight(node) == 1);
    int[] representatives = links.firstIds();
    for (int node = 0; node < nodes.count(); node++) {
      best.set(links.find(node), representatives[nodes.firstId(node)]);
    }
    long least = Arrays.stream(weights).min().orElse(1);
    int[] heavy = graph.select(node -> weight(node) > least && leads(weight(node), least));
    for (int band = Long.SIZE; band > 0; band--) {
      int bits = band;
      graph.visit(
          Arrays.stream(heavy).filter(node -> band(node) == bits).toArray(), () -> this::passDown);
    }
    graph.passes.finishPass();
    for (int id = 0; id < representatives.length; id++) {
      int reached = best.get(links.find(nodes.of(id)));
      if (weights[reached] > weights[id]) {
        representatives[id] = reached;
      }
    }
    return representatives;
  }

  private void passDown(int node, Graph.Probe probe) {
    long weight = weight(node);
    int representative = best.get(links.find(node));
    IntPredicate gains =
        other ->
            leads(weight, weight(other)) && outranks(representative, best.get(links.find(other)));
    NeighbourRows near = probe.near(0, row -> links.anyPartner(node, row, gains) ? 1 : 0);
    for (int i = 0; i < near.size(); i++) {
      links.eachPartner(
          node,
          near.row(i),
          other -> {
            if (gains.test(other)) {
              best.accumulateAndGet(
                  links.find(other), representative, (a, b) -> outranks(a, b) ? a : b);
            }
          });
    }
  }

  private long weight(int node) {
    return weights[nodes.firstId(node)];
  }

  private int band(int node) {
    return Long.SIZE - Long.numberOfLeadingZeros(weight(node) - 1);
  }

  /** Tests from >= 2 * to - 1 without overflow. */
  private static boolean leads(long from, long to) {
    return from - to >= to - 1;
  }

  private boolean outranks(int id, int other) {
    return weights[id] > weights[other] || (weights[id] == weights[other] && id < other);
  }
}
