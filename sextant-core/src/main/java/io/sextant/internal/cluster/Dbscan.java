package io.sextant.internal.cluster;

import io.sextant.internal.search.NeighbourRows;
import java.util.Arrays;
import java.util.BitSet;

/** DBSCAN in three passes: count the neighbours, link the cores, and attach the borders. */
final class Dbscan {
  static final int PASSES = 3;

  private static final int NONE = -1;

  private final Graph<?> graph;
  private final Nodes nodes;
  private final int[] degrees;
  private final int minPoints;

  /** For each node that is no core, the id of its nearest core so far, and how far that is. */
  private final int[] nearestCore;

  private final double[] nearest;

  Dbscan(Graph<?> graph, int minPoints) {
    this.graph = graph;
    this.minPoints = minPoints;
    nodes = graph.nodes;
    degrees = Degrees.count(graph, minPoints - 1);
    nearestCore = new int[nodes.count()];
    Arrays.fill(nearestCore, NONE);
    nearest = new double[nodes.count()];
  }

  private boolean isCore(int node) {
    return degrees[node] >= minPoints - 1;
  }

  /** Returns the ids of the core objects. */
  BitSet cores() {
    BitSet cores = new BitSet();
    for (int id = 0; id < graph.index.objects(); id++) {
      cores.set(id, isCore(nodes.of(id)));
    }
    return cores;
  }

  int[] representatives() {
    Links links = new Links(graph);
    links.linkNeighbours(this::isCore);
    graph.passes.finishPass();
    attachBorders();
    graph.passes.finishPass();
    int[] representatives = links.firstIds();
    for (int id = 0; id < representatives.length; id++) {
      int core = nearestCore[nodes.of(id)];
      if (core != NONE) {
        representatives[id] = representatives[core];
      }
    }
    return representatives;
  }

  /** Searches from the side that has fewer nodes, if the direction makes no difference. */
  private void attachBorders() {
    boolean symmetric = graph.index.symmetric();
    int[] cores = graph.select(this::isCore);
    int[] others = graph.select(node -> !isCore(node) && (degrees[node] > 0 || !symmetric));
    boolean fromCores = !symmetric || cores.length < others.length;
    if (cores.length == 0 || others.length == 0) {
      return;
    }
    graph.visit(
        fromCores ? cores : others,
        () ->
            (node, probe) -> {
              NeighbourRows near = probe.near(0, row -> hasOpposite(node, row) ? 1 : 0);
              for (int i = 0; i < near.size(); i++) {
                int row = near.row(i);
                for (int other = nodes.start(row); other < nodes.start(row + 1); other++) {
                  if (areOpposite(node, other)) {
                    offer(fromCores ? node : other, fromCores ? other : node, near.distance(i));
                  }
                }
              }
            });
  }

  private boolean hasOpposite(int node, int row) {
    return nodes.start(row + 1) - nodes.start(row) > 1 || areOpposite(node, nodes.start(row));
  }

  private boolean areOpposite(int node, int other) {
    return isCore(node) != isCore(other) && nodes.allow(node, other);
  }

  private synchronized void offer(int core, int border, double distance) {
    int id = nodes.firstId(core);
    if (nearestCore[border] == NONE
        || distance < nearest[border]
        || (distance == nearest[border] && id < nearestCore[border])) {
      nearestCore[border] = id;
      nearest[border] = distance;
    }
  }
}
