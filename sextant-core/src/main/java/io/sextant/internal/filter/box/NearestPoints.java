package io.sextant.internal.filter.box;

import static io.sextant.internal.kernel.code.CodeKernels.BOXES;
import static io.sextant.internal.kernel.code.CodeKernels.LEAF;

import io.sextant.internal.kernel.code.CodeKernels;
import io.sextant.internal.kernel.code.OrderKernels;

/**
 * Finds the few points of a {@link BoxTree} that are nearest to a query, in order, by their codes
 * alone. It goes depth first, and lowers its own limit as it goes, so it needs no queue and no true
 * distance. All distances are squared.
 *
 * <p>It lists exactly the points whose computed square is at most {@link #covered}.
 */
final class NearestPoints {
  /** The most points that can be wanted. It leaves room in a leaf for those that nearly tie. */
  static final int MOST_WANTED = 24;

  private static final CodeKernels KERNELS = CodeKernels.select();
  private static final OrderKernels ORDER = OrderKernels.select();

  /** A leaf's worth of points kept, and another leaf. */
  private static final int ROOM = 2 * LEAF;

  /** How far past the last point wanted the limit lies, so that rounding seldom hides a hit. */
  private static final float MARGIN = 1 + 0x1p-13f;

  /** The kernels may round a box's square up, and that of a point inside it down. */
  private static final float BOX_ROUNDING = 1 + 0x1p-16f;

  private static final int NO_BOX = -1;

  private final BoxTree tree;
  private final float[] query;

  // For each level, the boxes of the node that the walk is in, and the one that it takes next.
  private final float[][] boxSquares;
  private final int[] nextKeys;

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
    nextKeys = new int[boxSquares.length];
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
    walk();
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

  /**
   * A loop, since the JIT would copy the kernels into a recursion until it could inline no more.
   */
  private void walk() {
    int root = tree.rootLevel();
    int level = root;
    int node = 0;
    int key = enter(level, node);
    while (true) {
      if (key == NO_BOX || Float.intBitsToFloat(key & -BOXES) > limit * BOX_ROUNDING) {
        if (level == root) {
          return;
        }
        node /= BOXES;
        key = nextKeys[++level];
        continue;
      }
      // Found before the visit, the next box is ready when the branch on it comes.
      int next = ORDER.nextBox(boxSquares[level], key);
      nextKeys[level] = next > key ? next : NO_BOX;
      int box = key & (BOXES - 1);
      if ((tree.occupied(level, node) >> box & 1) == 0) {
        key = nextKeys[level];
      } else if (level == 1) {
        visitLeaf(node * BOXES + box);
        key = nextKeys[level];
      } else {
        node = node * BOXES + box;
        key = enter(--level, node);
      }
    }
  }

  /** Measures a node's boxes, and returns the key of the nearest. */
  private int enter(int level, int node) {
    KERNELS.toBoxes(query, tree.level(level), tree.start(level, node), limit, boxSquares[level]);
    return ORDER.nextBox(boxSquares[level], NO_BOX);
  }

  private void visitLeaf(int leaf) {
    int near =
        KERNELS.toPoints(query, tree.level(0), tree.start(0, leaf), limit, pointSquares)
            & tree.occupied(0, leaf);
    if (near == 0) {
      return;
    }
    if (wanted < OrderKernels.RUN) {
      near = thinned(near);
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

  /** Lowers the limit by quickselect, until a leaf's points within it are few enough to rank. */
  private int thinned(int near) {
    for (int untried = near; untried != 0 && Integer.bitCount(near) > OrderKernels.RUN; ) {
      // Neighbours in a leaf are in no order, so the first is as good a trial as any.
      float trial = pointSquares[Integer.numberOfTrailingZeros(untried)];
      int within = ORDER.within(pointSquares, trial) & near;
      boolean enough = Integer.bitCount(within) > wanted;
      untried &= (untried - 1) & (enough ? within : ~within);
      near = enough ? within : near;
      limit = enough ? trial : limit;
    }
    return near;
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
