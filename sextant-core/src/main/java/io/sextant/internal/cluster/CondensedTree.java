package io.sextant.internal.cluster;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * HDBSCAN's clusters, from a spanning forest (Campello, Moulavi and Sander, 2013). The edges are
 * added in rising order, and a component becomes a cluster once it is large enough. Edges of equal
 * weight are added together, so the result is the same for every minimum spanning forest.
 */
final class CondensedTree {
  static final int NOISE = -1;

  /** An edge between two objects. */
  record Edge(int one, int other, double weight) {}

  /** A component for as long as no other large one joins it. Density is 1 / weight. */
  private static final class Cluster {
    @Nullable Cluster parent;

    /** The sum, over the objects, of the density at which each joined. */
    double densities;

    /** The most stability that the clusters inside this one have together. */
    double inside;

    boolean beatsInside;

    /** The outermost cluster around this one, or itself, that beats those inside it. */
    int chosen = NOISE;
  }

  private final int least;
  private final UnionFind sets;

  /** By a component's root: its size before the edges that are being added. */
  private final int[] sizes;

  /** By a component's root: its cluster, if it is large. */
  private final @Nullable Cluster[] clusterOf;

  /** Links the objects of each small component in a ring. */
  private final int[] next;

  /** The innermost cluster that each object is in. */
  private final @Nullable Cluster[] owners;

  private final List<Cluster> clusters = new ArrayList<>();

  private CondensedTree(int objects, int least) {
    this.least = least;
    sets = new UnionFind(objects);
    next = IntStream.range(0, objects).toArray();
    sizes = new int[objects];
    Arrays.fill(sizes, 1);
    clusterOf = new Cluster[objects];
    owners = new Cluster[objects];
  }

  /**
   * Returns a number for each object's cluster, or {@link #NOISE}. It sorts and extends the list.
   */
  static int[] labels(int objects, List<Edge> forest, int minClusterSize) {
    CondensedTree tree = new CondensedTree(objects, minClusterSize);
    forest.sort(Comparator.comparingDouble(Edge::weight));
    for (int from = 0, to = 0; from < forest.size(); from = to) {
      while (to < forest.size() && forest.get(to).weight == forest.get(from).weight) {
        to++;
      }
      tree.join(forest.subList(from, to));
    }
    // The forest's trees meet at a density of 0.
    tree.join(
        IntStream.range(0, objects)
            .filter(id -> tree.sets.find(id) == id && id != tree.sets.find(0))
            .mapToObj(id -> new Edge(0, id, Double.POSITIVE_INFINITY))
            .toList());
    return tree.chooseByExcessOfMass();
  }

  /** Adds edges of one weight. */
  private void join(List<Edge> edges) {
    if (edges.size() == 1) {
      int one = sets.find(edges.getFirst().one);
      int other = sets.find(edges.getFirst().other);
      sets.link(one, other);
      unite(sets.find(one), new int[] {one, other}, densityOf(edges));
      return;
    }
    int[] roots = new int[2 * edges.size()];
    Arrays.setAll(
        roots, i -> sets.find(i % 2 == 0 ? edges.get(i / 2).one : edges.get(i / 2).other));
    for (Edge edge : edges) {
      sets.link(edge.one, edge.other);
    }
    // Sorted, each new root is followed by the old ones that it now holds.
    long[] pairs = new long[roots.length];
    Arrays.setAll(pairs, i -> (long) sets.find(roots[i]) << Integer.SIZE | roots[i]);
    Arrays.sort(pairs);
    for (int from = 0, count = 0; from < pairs.length; from++) {
      if (from == 0 || pairs[from] != pairs[from - 1]) {
        roots[count++] = (int) pairs[from];
      }
      int root = (int) (pairs[from] >>> Integer.SIZE);
      if (from + 1 == pairs.length || pairs[from + 1] >>> Integer.SIZE != root) {
        unite(root, Arrays.copyOf(roots, count), densityOf(edges));
        count = 0;
      }
    }
  }

  /** The sum makes -0 into 0. */
  private static double densityOf(List<Edge> level) {
    return 1 / (level.getFirst().weight + 0.0);
  }

  /** Takes note that the components {@code parts} have become that of {@code root}. */
  private void unite(int root, int[] parts, double density) {
    int size = 0;
    int large = 0;
    Cluster cluster = null;
    int fresh = 0;
    for (int part : parts) {
      size += sizes[part];
      fresh += clusterOf[part] == null ? sizes[part] : 0;
      if (clusterOf[part] != null) {
        large++;
        cluster = clusterOf[part];
      }
    }
    if (size >= least && large != 1) {
      cluster = start(parts, large, density);
      fresh = size;
    }
    for (int part : parts) {
      if (cluster == null && part != root) {
        int ring = next[part];
        next[part] = next[root];
        next[root] = ring;
      } else if (cluster != null && clusterOf[part] == null) {
        for (int id = part; owners[id] == null; id = next[id]) {
          owners[id] = cluster;
        }
      }
    }
    if (cluster != null) {
      cluster.densities += fresh * density;
    }
    sizes[root] = size;
    clusterOf[root] = cluster;
  }

  /** Starts a cluster, and ends the {@code large} ones among its parts. */
  private Cluster start(int[] parts, int large, double density) {
    Cluster cluster = new Cluster();
    clusters.add(cluster);
    double[] scores = new double[large];
    int count = 0;
    for (int part : parts) {
      Cluster inner = clusterOf[part];
      if (inner != null) {
        double stability = inner.densities - sizes[part] * density;
        inner.parent = cluster;
        // Rounding must not make a cluster with none inside lose.
        inner.beatsInside = inner.inside == 0 || stability >= inner.inside;
        scores[count++] = Math.max(stability, inner.inside);
      }
    }
    // The order of the parts depends on the forest, and must not reach the sum's last bit.
    Arrays.sort(scores);
    cluster.inside = Arrays.stream(scores).sum();
    return cluster;
  }

  /** The cluster of all objects has not ended, and so is never chosen. */
  private int[] chooseByExcessOfMass() {
    for (int number = clusters.size() - 1; number >= 0; number--) {
      Cluster cluster = clusters.get(number);
      int outer = cluster.parent == null ? NOISE : cluster.parent.chosen;
      cluster.chosen = outer == NOISE && cluster.beatsInside ? number : outer;
    }
    return Arrays.stream(owners).mapToInt(owner -> owner == null ? NOISE : owner.chosen).toArray();
  }
}
