package io.sextant.internal.filter;

import static io.sextant.internal.kernel.CodeKernels.BOXES;
import static io.sextant.internal.kernel.CodeKernels.LEAF;

import io.sextant.internal.kernel.CodeKernels;
import io.sextant.internal.kernel.OrderKernels;

/**
 * Finds the few points of a {@link BoxTree} that are nearest to a query, in order, by their codes
 * alone. It goes depth first, and lowers its own limit as it goes, so it needs no queue and no true
 * distance. All distances are squared.
 *
 * <p>It lists exactly the points whose computed square is at most {@link #covered}. The kernels sum
 * a box's axes as they do a point's, so a box never comes out farther than a point inside it.
 */
final class NearestPoints {
  /** The most points that can be wanted. It leaves room in a leaf for those that nearly tie. */
  static final int MOST_WANTED = 24;

  private static final CodeKernels KERNELS = CodeKernels.best();
  private static final OrderKernels ORDER = OrderKernels.best();

  /** A leaf's worth of points kept, and another leaf. */
  private static final int ROOM = 2 * LEAF;

  /** How far past the last point wanted the limit lies, so that rounding seldom hides a hit. */
  private static final float MARGIN = 1 + 0x1p-13f;

  private final BoxTree tree;
  private final float[] query;
  private final float[][] boxSquares;
  private final float[] pointSquares = new float[2 * LEAF];

  /** Each point's square and row, as the halves of a long. */
  private long[] points = new long[ROOM];

  private long[] sorted = new long[ROOM];

  /** Each point's square, with its place in the lowest bits to make it unique. */
  private final int[] keys = new int[ROOM + OrderKernels.SPARE];

  private final int[] ranks = new int[keys.length];
  private int count;
  private int wanted;
  private float slack;
  private float limit;

  NearestPoints(BoxTree tree, float[] query) {
    this.tree = tree;
    this.query = query;
    boxSquares = new float[tree.rootLevel() + 1][BOXES];
  }

  /**
   * Searches within {@code most}, and returns how many points it lists: a leaf's worth at most.
   *
   * @param slack how far the distance between codes may be from the true one
   */
  int find(int wanted, float slack, float most, int[] rows, float[] squares) {
    this.wanted = wanted;
    this.slack = slack;
    limit = most;
    count = 0;
    visitNode(tree.rootLevel(), 0);
    int listed = 0;
    for (int i = 0; i < count; i++) {
      rows[listed] = (int) points[i];
      squares[listed] = Float.intBitsToFloat(bits(points[i]));
      listed += squares[listed] <= limit ? 1 : 0;
    }
    return listed;
  }

  /** Returns the square up to which points were listed. It is negative if too many tied. */
  float covered() {
    return limit;
  }

  private void visitNode(int level, int node) {
    float[] squares = boxSquares[level];
    KERNELS.toBoxes(query, tree.level(level), tree.start(level, node), limit, squares);
    int occupied = tree.occupied(level, node);
    for (int before = -1; ; ) {
      int key = ORDER.nextBox(squares, before);
      if (key <= before || Float.intBitsToFloat(key & -BOXES) > limit) {
        return;
      }
      int box = key & (BOXES - 1);
      if ((occupied >> box & 1) != 0) {
        if (level == 1) {
          visitLeaf(node * BOXES + box);
        } else {
          visitNode(level - 1, node * BOXES + box);
        }
      }
      before = key;
    }
  }

  private void visitLeaf(int leaf) {
    int near =
        KERNELS.toPoints(query, tree.level(0), tree.start(0, leaf), limit, pointSquares)
            & tree.occupied(0, leaf);
    if (near == 0) {
      return;
    }
    int size = count;
    for (; near != 0; near &= near - 1) {
      int point = Integer.numberOfTrailingZeros(near);
      int bits = Float.floatToRawIntBits(pointSquares[point]);
      keys[size] = (bits & -ROOM) | size;
      points[size++] = (long) bits << Integer.SIZE | (leaf * LEAF + point);
    }
    count = size;
    if (size >= wanted) {
      keepNearest();
    }
  }

  private void keepNearest() {
    int size = count;
    long[] before = points;
    long[] after = sorted;
    ORDER.rank(keys, size, ranks);
    for (int i = 0; i < size; i++) {
      after[ranks[i]] = before[i];
    }
    points = after;
    sorted = before;
    float last = (float) Math.sqrt(Float.intBitsToFloat(bits(after[wanted - 1])));
    float reach = last * MARGIN + 3 * slack;
    limit = reach * reach < limit ? reach * reach : limit;
    int most = Float.floatToRawIntBits(limit);
    int kept = 0;
    for (; kept < size && (bits(after[kept]) & -ROOM) <= most; kept++) {
      keys[kept] = (bits(after[kept]) & -ROOM) | kept;
    }
    count = kept;
    if (kept > LEAF) {
      count = 0;
      limit = -1;
    }
  }

  private static int bits(long point) {
    return (int) (point >>> Integer.SIZE);
  }
}
