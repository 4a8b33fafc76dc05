package io.sextant.internal.filter.mvp;

import io.sextant.internal.filter.BuiltFilter;
import io.sextant.internal.filter.Triangles;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.Violations;
import io.sextant.internal.pivot.Distances;
import io.sextant.internal.pivot.Samples;
import io.sextant.internal.pivot.Subset;
import io.sextant.internal.run.Workers;
import io.sextant.internal.storage.Column;
import io.sextant.internal.storage.Numbers;
import io.sextant.pivot.PivotSelector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Bulk-loads an MVP-tree a level at a time, checking the metric as it goes. */
public final class MvpTreeBuilder<T> {
  /**
   * Larger nodes are built in turn, with all threads measuring for each. Some selectors hold a
   * node's whole matrix of distances, and a large one for each thread would fill the heap.
   */
  private static final int MOST_ROWS_ON_ONE_THREAD = 4096;

  private static final int SAMPLED_SOURCES = 8;
  private static final int SAMPLED_TARGETS = 32;

  /** A run of {@link #order}. */
  private static final class Node {
    final int start;
    final int end;

    /** The least and greatest distance to each of the parent's pivots. */
    final double[] ranges;

    List<Node> children = List.of();

    Node(int start, int end, double[] ranges) {
      this.start = start;
      this.end = end;
      this.ranges = ranges;
    }

    int size() {
      return end - start;
    }
  }

  private final Distances<T> distances;
  private final Store<T> store;
  private final TreeShape shape;
  private final PivotSelector selector;
  private final long seed;
  private final int pivots;
  private final Triangles triangles;

  // Nodes of a level have separate runs, so threads never write to the same part of these.
  private final int[] order;
  private final Column toPivots;

  /** The rows of the current level that are done. Only the calling thread counts them. */
  private long done;

  private MvpTreeBuilder(
      Distances<T> distances, TreeShape shape, PivotSelector selector, boolean whole, long seed) {
    this.distances = distances;
    this.shape = shape;
    this.selector = selector;
    this.seed = seed;
    store = distances.store();
    pivots = Math.min(shape.pivots(), store.size());
    SplittableRandom random = new SplittableRandom(seed);
    int[] sources = Samples.draw(store.size(), SAMPLED_SOURCES, random);
    int[] targets = Samples.draw(store.size(), SAMPLED_TARGETS, random);
    triangles = Triangles.fit(distances.distances(sources, targets), whole);
    order = IntStream.range(0, store.size()).toArray();
    toPivots = Column.allocate(MvpTree.at(order.length, 0, pivots));
  }

  /**
   * Builds the tree over at least one row. It does not depend on the number of threads.
   *
   * @param whole whether all distances are whole numbers
   */
  public static <T> BuiltFilter<T> arrange(
      Distances<T> distances, TreeShape shape, PivotSelector selector, boolean whole, long seed) {
    return new MvpTreeBuilder<>(distances, shape, selector, whole, seed).build();
  }

  private BuiltFilter<T> build() {
    List<Node> nodes = new ArrayList<>();
    List<Node> level = List.of(new Node(0, order.length, new double[2 * pivots]));
    for (int depth = 1; !level.isEmpty(); depth++) {
      buildLevel("indexing level " + depth, level);
      nodes.addAll(level);
      level = level.stream().flatMap(node -> node.children.stream()).toList();
    }
    MvpTree<T> tree = flatten(nodes);
    return new BuiltFilter<>(order, tree.store(), tree, distances.calls());
  }

  private void buildLevel(String stage, List<Node> level) {
    Workers workers = distances.workers();
    long total = level.stream().mapToLong(Node::size).sum();
    done = 0;
    workers.report(stage, done, total);
    List<Node> small = new ArrayList<>();
    for (Node node : level) {
      if (level.size() > 1 && node.size() <= MOST_ROWS_ON_ONE_THREAD) {
        small.add(node);
      } else {
        done += buildNode(node, workers);
        workers.report(stage, done, total);
      }
    }
    Workers oneThread = workers.parallelIf(false);
    workers
        .silent()
        .<Integer>inOrder(
            stage,
            small.size(),
            () -> place -> buildNode(small.get(place), oneThread),
            (rows, _) -> {
              done += rows;
              workers.report(stage, done, total);
            });
  }

  /** Moves a node's pivots to the front of its run, arranges the rest, and returns its size. */
  private int buildNode(Node node, Workers workers) {
    int[] rows = Arrays.copyOfRange(order, node.start, node.end);
    if (rows.length < pivots) {
      return rows.length;
    }
    Subset<T> objects = new Subset<>(distances, rows, workers);
    int[] all = IntStream.range(0, rows.length).toArray();
    // No two nodes start at the same row.
    int[] chosen = selector.select(objects, pivots, new SplittableRandom(seed + node.start));
    double[][] matrix = objects.distances(chosen, all);
    check(rows, chosen, matrix);

    BitSet isPivot = new BitSet();
    Arrays.stream(chosen).forEach(isPivot::set);
    int[] others = Arrays.stream(all).filter(object -> !isPivot.get(object)).toArray();
    keepDistances(matrix, chosen, node.start);
    int next = place(rows, chosen, node.start);
    if (others.length <= shape.leafSize()) {
      keepDistances(matrix, others, next);
      place(rows, others, next);
    } else {
      node.children = new ArrayList<>();
      for (int[] child : new Splitter(matrix, shape).split(others)) {
        node.children.add(new Node(next, next + child.length, ranges(matrix, child)));
        next = place(rows, child, next);
      }
    }
    return rows.length;
  }

  /** Puts some of a node's objects in the order from {@code start} on, and returns their end. */
  private int place(int[] rows, int[] objects, int start) {
    for (int i = 0; i < objects.length; i++) {
      order[start + i] = rows[objects[i]];
    }
    return start + objects.length;
  }

  private void keepDistances(double[][] matrix, int[] objects, int start) {
    double[] lines = new double[Math.multiplyExact(objects.length, pivots)];
    Arrays.setAll(lines, i -> matrix[i % pivots][objects[i / pivots]]);
    toPivots.write(MvpTree.at(start, 0, pivots), lines, 0, lines.length);
  }

  private double[] ranges(double[][] matrix, int[] objects) {
    double[] ranges = new double[2 * pivots];
    for (int pivot = 0; pivot < pivots; pivot++) {
      ranges[2 * pivot] = Double.POSITIVE_INFINITY;
      for (int object : objects) {
        ranges[2 * pivot] = Math.min(ranges[2 * pivot], matrix[pivot][object]);
        ranges[2 * pivot + 1] = Math.max(ranges[2 * pivot + 1], matrix[pivot][object]);
      }
    }
    return ranges;
  }

  /** Checks each pivot against itself, against the next, and in their triangle with each object. */
  private void check(int[] rows, int[] chosen, double[][] matrix) {
    for (int a = 0; a < pivots; a++) {
      int b = (a + 1) % pivots;
      T first = store.get(rows[chosen[a]]);
      T second = store.get(rows[chosen[b]]);
      double apart = matrix[a][chosen[b]];
      if (triangles.differ(matrix[a][chosen[a]], 0)) {
        throw Violations.notZero(first, matrix[a][chosen[a]]);
      }
      if (triangles.differ(apart, matrix[b][chosen[a]])) {
        throw Violations.asymmetry(first, second, apart, matrix[b][chosen[a]]);
      }
      for (int object = 0; object < rows.length && a != b; object++) {
        double toFirst = matrix[a][object];
        double toSecond = matrix[b][object];
        if (object != chosen[a]
            && object != chosen[b]
            && triangles.isBroken(toFirst, toSecond, apart)) {
          throw Violations.triangle(
              first, store.get(rows[object]), second, toFirst, toSecond, apart);
        }
      }
    }
  }

  private MvpTree<T> flatten(List<Node> nodes) {
    Numbers.Writer runs = new Numbers.Writer(2L * nodes.size(), order.length);
    Numbers.Writer firstChildren = new Numbers.Writer(nodes.size() + 1L, nodes.size());
    Column ranges = Column.allocate(2 * MvpTree.at(nodes.size(), 0, pivots));
    int firstChild = MvpTree.ROOT + 1;
    for (int number = 0; number < nodes.size(); number++) {
      Node node = nodes.get(number);
      runs.add(node.start);
      runs.add(node.end);
      firstChildren.add(firstChild);
      firstChild += node.children.size();
      ranges.write(2 * MvpTree.at(number, 0, pivots), node.ranges, 0, node.ranges.length);
    }
    firstChildren.add(firstChild);
    return new MvpTree<>(
        store.select(order, distances.workers()),
        triangles,
        pivots,
        runs.finish(),
        firstChildren.finish(),
        ranges,
        toPivots);
  }
}
