package io.sextant.internal.filter.box;

import static io.sextant.internal.filter.box.KdWalk.PLACE;

import io.sextant.internal.filter.box.KdTree.Node;
import java.util.Arrays;
import java.util.Objects;

/**
 * Lists the rows that are near a tree's own rows, for one thread of a self-join. The rows of a leaf
 * share one walk, which gathers the points around the leaf's box, so they are best asked for in
 * order. It may decline a row, which then needs an ordinary search.
 *
 * <p>The tree has at most three dimensions, and its places are the rows. Keys and their rounding
 * are those of {@link KdWalk}.
 */
public final class KdNeighbourhood {
  /** The most rows that are listed. More would be far from most of a leaf, or else mostly hits. */
  public static final int MOST_POINTS = 1024;

  private final KdIndex<?> index;
  private final double[] coordinates;

  /** The limit for the join's radius. */
  private final long widest;

  /** The nodes from the root down to the current leaf, which is at {@link #depth}. */
  private Node[] path = new Node[64];

  private int depth;

  /** The limit that the gathered points cover, or -1 if they were too many. */
  private long reach;

  /** The first place of the leaf that they were gathered for. */
  private int gatheredFor = -1;

  private final double[] xs = new double[MOST_POINTS + KdTree.LEAF];
  private final double[] ys = new double[xs.length];
  private final double[] zs = new double[xs.length];
  private final int[] places = new int[xs.length];
  private int points;

  private final long[] keys = new long[xs.length];
  private final NearestKeys nearest = new NearestKeys();

  /** A running mean of the keys of recent cut-offs, which is about that of their logarithms. */
  private long usual = -1;

  /** Prepares for a join within {@code radius}, which asks either for later rows or the nearest. */
  public KdNeighbourhood(KdIndex<?> index, double radius) {
    this.index = index;
    coordinates = index.tree.coordinates;
    widest = index.limitFor(radius);
    path[0] = index.tree.root;
  }

  /** Lists the later rows that may be within the radius, and returns their number, or -1. */
  public int later(int row) {
    Node leaf = leafOf(row);
    if (gatheredFor != leaf.from) {
      gather(leaf, widest, leaf.from);
    }
    return reach < 0 ? -1 : list(row, row - leaf.from + 1);
  }

  /**
   * Lists the rows that are likely to hold the {@code wanted} nearest, the nearest first, and
   * returns their number. {@link #settles} then says whether they did.
   */
  public int nearest(int row, int wanted) {
    Node leaf = leafOf(row);
    if (gatheredFor != leaf.from) {
      // A farther reach is seldom short, but slows every row. More neighbours vary less.
      double margin = 0.4 + 1.8 / Math.sqrt(wanted);
      gather(leaf, Math.min(widest, (usual + (long) (margin * KdWalk.DOUBLING)) | PLACE), 0);
    }
    nearest.start(wanted, reach);
    nearest.add(keys, reach < 0 ? 0 : list(row, 0));
    return nearest.finish(keys);
  }

  /** Takes a row's cut-off, and returns whether {@link #nearest} listed all rows within that. */
  public boolean settles(double cutoff) {
    return index.limitFor(cutoff) <= nearest.limit();
  }

  /** Takes a row's final cut-off, from which it guesses those of the next leaves. */
  public void learn(double cutoff) {
    long limit = index.limitFor(cutoff);
    usual = usual < 0 ? limit : usual + ((limit - usual) >> 3);
  }

  /** Returns one of the listed rows. */
  public int row(int rank) {
    return (int) (keys[rank] & PLACE);
  }

  private Node leafOf(int place) {
    while (place < path[depth].from || place >= path[depth].to) {
      depth--;
    }
    for (Node left; (left = path[depth].left) != null; depth++) {
      if (depth + 1 == path.length) {
        path = Arrays.copyOf(path, 2 * path.length);
      }
      path[depth + 1] = place < left.to ? left : Objects.requireNonNull(path[depth].right);
    }
    return path[depth];
  }

  /** Gathers the leaf's own points, and then those from {@code first} on that are near its box. */
  private void gather(Node leaf, long limit, int first) {
    gatheredFor = leaf.from;
    reach = limit;
    points = 0;
    double[] box = leaf.box;
    addPoints(leaf, box);
    for (int level = depth - 1; level >= 0 && reach >= 0; level--) {
      Node parent = path[level];
      boolean onLeft = path[level + 1].to < parent.to;
      double gap = parent.cut - box[onLeft ? KdTree.UNROLLED + parent.axis : parent.axis];
      if (Double.doubleToRawLongBits(gap * gap) <= limit && (onLeft || first == 0)) {
        addAll(Objects.requireNonNull(onLeft ? parent.right : parent.left), box);
      }
    }
  }

  private void addAll(Node node, double[] box) {
    double[] own = node.box;
    if (between(box, own[0], own[1], own[2], own[3], own[4], own[5]) > reach) {
      return;
    }
    if (node.left != null && node.right != null) {
      addAll(node.left, box);
      addAll(node.right, box);
    } else {
      addPoints(node, box);
    }
  }

  private void addPoints(Node leaf, double[] box) {
    int count = points;
    for (int place = leaf.from; place != leaf.to; place++) {
      double x = coordinates[KdTree.UNROLLED * place];
      double y = coordinates[KdTree.UNROLLED * place + 1];
      double z = coordinates[KdTree.UNROLLED * place + 2];
      xs[count] = x;
      ys[count] = y;
      zs[count] = z;
      places[count] = place;
      count += (int) (~(reach - between(box, x, y, z, x, y, z)) >>> 63);
    }
    points = count;
    reach = count > MOST_POINTS ? -1 : reach;
  }

  /** Returns the bits of the squared distance between a box and one with the given corners. */
  private static long between(
      double[] box,
      double lowX,
      double lowY,
      double lowZ,
      double highX,
      double highY,
      double highZ) {
    return Double.doubleToRawLongBits(
        KdWalk.gapSquare(lowX - box[3], box[0] - highX)
            + KdWalk.gapSquare(lowY - box[4], box[1] - highY)
            + KdWalk.gapSquare(lowZ - box[5], box[2] - highZ));
  }

  /** Lists the keys of the gathered points from {@code first} on that are in a row's reach. */
  private int list(int row, int first) {
    double x = coordinates[KdTree.UNROLLED * row];
    double y = coordinates[KdTree.UNROLLED * row + 1];
    double z = coordinates[KdTree.UNROLLED * row + 2];
    long limit = reach;
    int count = 0;
    for (int i = first; i != points; i++) {
      double square =
          KdWalk.square(xs[i] - x) + KdWalk.square(ys[i] - y) + KdWalk.square(zs[i] - z);
      long key = (Double.doubleToRawLongBits(square) & ~PLACE) | places[i];
      keys[count] = key;
      count += (int) (~(limit - key) >>> 63);
    }
    return count;
  }
}
