package io.sextant.internal.filter.box;

import io.sextant.internal.metric.Points;
import io.sextant.internal.run.Workers;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A k-d tree of points in double. A node is cut at the middle of its widest side, so cells follow
 * the local scale of the data, and clusters are parted before any is cut. It needs no vector code,
 * and so runs well before the JIT has done much.
 */
public final class KdTree {
  /** The axes that loops handle without an inner loop. Shorter points are padded with zeros. */
  public static final int UNROLLED = 3;

  static final int LEAF = 16;

  private static final int SAMPLE = 8;
  private static final int SUBTREES = 32;
  private static final int SMALLEST_SHARED = 4096;

  /** Below this depth, cuts go through a random point, which bounds the depth on any data. */
  private static final int MOST_MIDPOINTS = 48;

  /** About what a row's number and its share of the nodes take. */
  private static final int BYTES_BESIDE_POINT = 24;

  /** The points from one place up to another. Those on the left are at most {@link #cut}. */
  static final class Node {
    final int from;
    final int to;
    final int depth;
    int axis;
    double cut;
    @Nullable Node left;
    @Nullable Node right;

    /** The least coordinates, and then the greatest. */
    final double[] box;

    Node(int from, int to, int depth, int stride) {
      this.from = from;
      this.to = to;
      this.depth = depth;
      box = new double[2 * stride];
    }
  }

  final int stride;
  final double[] coordinates;

  /** The row at each place. */
  public final int[] rows;

  final Node root;

  /** Builds the tree of some rows, and puts {@code rows} in the order of its leaves. */
  public KdTree(Points<?> points, int[] rows, Workers workers) {
    this.rows = rows;
    stride = Math.max(UNROLLED, points.dimensions());
    coordinates = new double[rows.length * stride];
    workers.splitWith(rows.length, () -> copier(points.newReader()));
    root = new Node(0, rows.length, 0, stride);
    int largest = Math.max(SMALLEST_SHARED, rows.length / SUBTREES);
    List<Node> top = new ArrayList<>();
    List<Node> subtrees = new ArrayList<>();
    for (List<Node> level = List.of(root); !level.isEmpty(); ) {
      int first = top.size();
      level.forEach(node -> (node.to - node.from > largest ? top : subtrees).add(node));
      workers.each(top.size() - first, i -> split(top.get(first + i)));
      level = new ArrayList<>();
      for (Node node : top.subList(first, top.size())) {
        level.add(node.left);
        level.add(node.right);
      }
    }
    workers.forEach(
        "indexing",
        subtrees.size(),
        () -> (from, to) -> subtrees.subList(from, to).forEach(this::divide));
    top.reversed().forEach(this::enclose);
  }

  /** Returns the memory that a tree takes. */
  public static long bytes(int rows, int dimensions) {
    return (long) rows * (Math.max(UNROLLED, dimensions) * Double.BYTES + BYTES_BESIDE_POINT);
  }

  /** Returns whether a tree fits its arrays and a quarter of the heap. */
  public static boolean fits(int rows, int dimensions) {
    long most = Math.min(Runtime.getRuntime().maxMemory() / 4, 8L * Integer.MAX_VALUE);
    return bytes(rows, dimensions) <= most;
  }

  private Workers.Steps copier(Points.Reader<?> reader) {
    return (from, to) -> {
      for (int place = from; place < to; place++) {
        double[] point = reader.readRow(rows[place]);
        System.arraycopy(point, 0, coordinates, place * stride, point.length);
      }
    };
  }

  private void divide(Node subtree) {
    List<Node> nodes = new ArrayList<>();
    for (List<Node> waiting = new ArrayList<>(List.of(subtree)); !waiting.isEmpty(); ) {
      Node node = waiting.removeLast();
      nodes.add(node);
      if (node.to - node.from > LEAF) {
        split(node);
        waiting.add(node.right);
        waiting.add(node.left);
      }
    }
    nodes.reversed().forEach(this::enclose);
  }

  /** Sets a node's box, once its children have theirs. */
  private void enclose(Node node) {
    Node left = node.left;
    Node right = node.right;
    if (left == null || right == null) {
      measure(node, 1);
      return;
    }
    for (int low = 0, high = stride; low < stride; low++, high++) {
      node.box[low] = Math.min(left.box[low], right.box[low]);
      node.box[high] = Math.max(left.box[high], right.box[high]);
    }
  }

  /** Sets a node's box to that of every {@code step}th point, and returns its widest axis. */
  private int measure(Node node, int step) {
    int widest = 0;
    double greatest = 0;
    for (int axis = 0; axis < stride; axis++) {
      // The JIT takes the least of two longs far more quickly than that of two doubles.
      long least = Long.MAX_VALUE;
      long most = Long.MIN_VALUE;
      for (int place = node.from; place < node.to; place += step) {
        long order = flipNegative(Double.doubleToRawLongBits(coordinates[place * stride + axis]));
        least = Math.min(least, order);
        most = Math.max(most, order);
      }
      double low = Double.longBitsToDouble(flipNegative(least));
      double high = Double.longBitsToDouble(flipNegative(most));
      node.box[axis] = low;
      node.box[stride + axis] = high;
      widest = high - low > greatest ? axis : widest;
      greatest = Math.max(greatest, high - low);
    }
    return widest;
  }

  /** Turns a double's bits into a long that sorts as the double does, and back. */
  private static long flipNegative(long bits) {
    return bits ^ (bits >> 63 >>> 1);
  }

  private void split(Node node) {
    int size = node.to - node.from;
    int axis = measure(node, size / SAMPLE);
    if (node.box[axis] == node.box[stride + axis]) {
      axis = measure(node, 1);
    }
    double low = node.box[axis];
    double high = node.box[stride + axis];
    double cut = (low + high) / 2;
    if (node.depth > MOST_MIDPOINTS) {
      long scatter = ((node.from + 31L * node.to) * 0x9E3779B97F4A7C15L) >>> Integer.SIZE;
      cut = coordinates[(node.from + (int) (scatter % size)) * stride + axis];
    }
    // Both sides get a point, unless all are equal. Adding zero removes a negative zero.
    node.cut = (low < high ? Math.clamp(cut, low, Math.nextDown(high)) : low) + 0.0;
    node.axis = axis;
    int middle = low < high ? partition(node.from, node.to, axis, node.cut) : node.from + size / 2;
    node.left = new Node(node.from, middle, node.depth + 1, stride);
    node.right = new Node(middle, node.to, node.depth + 1, stride);
  }

  /** Lomuto's partition. It swaps every point, since a branch would often be mispredicted. */
  private int partition(int from, int to, int axis, double cut) {
    int middle = from;
    for (int place = from; place < to; place++) {
      int at = place * stride;
      int other = middle * stride;
      int above = (int) (Double.doubleToRawLongBits(cut - coordinates[at + axis]) >>> 63);
      swap(at, other);
      swap(at + 1, other + 1);
      swap(at + 2, other + 2);
      for (int rest = UNROLLED; rest < stride; rest++) {
        swap(at + rest, other + rest);
      }
      int row = rows[place];
      rows[place] = rows[middle];
      rows[middle] = row;
      middle += 1 - above;
    }
    return middle;
  }

  private void swap(int at, int other) {
    double value = coordinates[at];
    coordinates[at] = coordinates[other];
    coordinates[other] = value;
  }
}
