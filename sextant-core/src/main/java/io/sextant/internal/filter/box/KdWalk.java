package io.sextant.internal.filter.box;

import static io.sextant.internal.filter.box.KdTree.UNROLLED;

import io.sextant.internal.filter.box.KdTree.Node;
import java.util.Arrays;

/**
 * One thread's depth-first walk through a {@link KdTree}, nearer side first.
 *
 * <p>A point's <em>key</em> is the bits of its squared distance, with its place in the lowest ones,
 * so keys sort as distances do. Squares of cuts, boxes and points are summed in the same order.
 * Rounding is monotonic, so no node's square is above that of a point in it, at any scale.
 */
final class KdWalk {
  /** The bits of a key that hold the place. They are all set in a limit. */
  static final long PLACE = Integer.MAX_VALUE;

  /** Added to a key, this doubles its square. */
  static final long DOUBLING = 1L << 52;

  /** The keys that the latest leaf gave. */
  final long[] keys = new long[KdTree.LEAF];

  /** The query, which the caller writes before each walk. */
  final double[] query;

  /** Nodes that end at or before this place are left out. */
  int firstPlace;

  private double[] coordinates = {};
  private Node[] stack = new Node[64];
  private long[] cutSquares = new long[stack.length];
  private int stacked;

  KdWalk(int stride) {
    query = new double[stride];
  }

  void start(KdTree tree) {
    coordinates = tree.coordinates;
    stack[0] = tree.root;
    cutSquares[0] = 0;
    stacked = 1;
  }

  /**
   * Visits the next leaf, and lists its keys that are above {@code floor} and at most {@code
   * limit}. Returns their number, or -1 if no leaf is left.
   */
  int next(long floor, long limit) {
    while (stacked > 0) {
      Node node = stack[--stacked];
      if (cutSquares[stacked] <= limit && node.to > firstPlace && toBox(node.box) <= limit) {
        return list(descend(node, limit), floor, limit);
      }
    }
    return -1;
  }

  private Node descend(Node start, long limit) {
    Node node = start;
    int top = stacked;
    while (node.left != null && node.right != null) {
      if (top == stack.length) {
        stack = Arrays.copyOf(stack, 2 * top);
        cutSquares = Arrays.copyOf(cutSquares, 2 * top);
      }
      double gap = query[node.axis] - node.cut;
      Node far = gap <= 0 ? node.right : node.left;
      node = gap <= 0 ? node.left : node.right;
      long square = Double.doubleToRawLongBits(gap * gap);
      stack[top] = far;
      cutSquares[top] = square;
      top += (int) (~(limit - square) >>> 63);
    }
    stacked = top;
    return node;
  }

  private long toBox(double[] box) {
    double square = outside(box, 0) + outside(box, 1) + outside(box, 2);
    for (int axis = UNROLLED; axis < query.length; axis++) {
      square += outside(box, axis);
    }
    return Double.doubleToRawLongBits(square);
  }

  private double outside(double[] box, int axis) {
    return gapSquare(box[axis] - query[axis], query[axis] - box[query.length + axis]);
  }

  /** Squares whichever is positive, of which there is at most one. */
  static double gapSquare(double below, double above) {
    // x + |x| is twice the positive part without a branch.
    double gap = ((below + Math.abs(below)) + (above + Math.abs(above))) * 0.5;
    return gap * gap;
  }

  private int list(Node leaf, long floor, long limit) {
    double[] all = coordinates;
    int stride = query.length;
    double x = query[0];
    double y = query[1];
    double z = query[2];
    int count = 0;
    for (int place = leaf.from, at = place * stride; place != leaf.to; place++, at += stride) {
      double square = square(all[at] - x) + square(all[at + 1] - y) + square(all[at + 2] - z);
      for (int axis = UNROLLED; axis < stride; axis++) {
        square += square(all[at + axis] - query[axis]);
      }
      long key = (Double.doubleToRawLongBits(square) & ~PLACE) | place;
      keys[count] = key;
      count += (int) (((floor - key) & ~(limit - key)) >>> 63);
    }
    return count;
  }

  static double square(double value) {
    return value * value;
  }
}
