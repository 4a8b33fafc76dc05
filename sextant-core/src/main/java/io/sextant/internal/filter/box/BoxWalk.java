package io.sextant.internal.filter.box;

import static io.sextant.internal.kernel.code.CodeKernels.BOXES;
import static io.sextant.internal.kernel.code.CodeKernels.LEAF;

import io.sextant.internal.algebra.LongHeap;
import io.sextant.internal.kernel.code.CodeKernels;

/** One thread's walk through the boxes of a {@link BoxTree}. All distances are squared. */
public final class BoxWalk {
  private static final CodeKernels KERNELS = CodeKernels.select();
  private static final int LEVEL_SHIFT = 27;
  private static final int LEAF_BITS = Integer.numberOfTrailingZeros(LEAF);
  private static final int BOX_BITS = Integer.numberOfTrailingZeros(BOXES);

  /** In place of a leaf: the points that {@link #startWithNearest} finds. */
  private static final int OPENING = -1;

  private final BoxTree tree;

  /** The query, which the caller writes before each walk. */
  public final float[] query;

  /** Leaves and nodes to visit, by distance. */
  private final LongHeap waiting = new LongHeap();

  /** Leaves and nodes to visit, the next on top, when there is no order to keep. */
  private final int[] stack;

  private final NearestPoints nearest;
  private final int[] nearestRows = new int[LEAF];
  private final float[] squares = new float[2 * LEAF];
  private int stacked;
  private boolean ordered;
  private int leaf;
  private int firstRow;

  /** How many nearest points the first step must find, or 0 if the walk has no such step. */
  private int wanted;

  private float slack;

  /** Points up to this square have been given, or a negative number. */
  private float covered;

  public BoxWalk(BoxTree tree) {
    this.tree = tree;
    query = new float[tree.axes];
    stack = new int[tree.rootLevel() * BOXES];
    nearest = new NearestPoints(tree, query);
  }

  /** Starts at the root, to go from the nearest box on if {@code ordered}. */
  public void start(boolean ordered) {
    this.ordered = ordered;
    wanted = 0;
    covered = -1;
    firstRow = 0;
    stacked = 0;
    waiting.clear();
    add(0, tree.rootLevel() << LEVEL_SHIFT);
  }

  /**
   * Starts an ordered walk that opens with the {@code wanted} nearest points, in order, as if they
   * were one leaf. Where codes are the whole points, nothing more is then needed as a rule. {@link
   * #squareButLast} is not given for those points.
   *
   * @param slack how far the distance between codes may be from the true one
   */
  public void startWithNearest(int wanted, float slack) {
    start(true);
    this.wanted = wanted <= NearestPoints.MOST_WANTED ? wanted : 0;
    this.slack = slack;
  }

  /** Leaves out of this walk the boxes whose points all lie before {@code row}. */
  public void skipTo(int row) {
    firstRow = row;
  }

  /** Returns whether a box within {@code limit} is still to be visited. */
  public boolean hasNext(float limit) {
    return ordered
        ? limit > covered && !waiting.isEmpty() && waiting.leastKey() <= limit
        : stacked > 0;
  }

  /** Returns a lower bound for the points that are still to come. */
  public float remainingSquare() {
    return stacked > 0 ? 0 : Math.max(covered, waiting.leastKey());
  }

  /** Visits the next box. If it is a leaf, returns a bit for each point within {@code limit}. */
  public int next(float limit) {
    if (wanted > 0) {
      return open(limit);
    }
    int item = ordered ? LongHeap.item(waiting.poll()) : stack[--stacked];
    int level = item >>> LEVEL_SHIFT;
    int node = item & ((1 << LEVEL_SHIFT) - 1);
    if (level > 0) {
      visitNode(level, node, limit);
      return 0;
    }
    leaf = node;
    int near =
        KERNELS.toPoints(query, tree.level(0), tree.start(0, leaf), limit, squares)
            & tree.occupied(0, leaf);
    return covered < 0 ? near : notCovered(near);
  }

  private int open(float limit) {
    int count = nearest.find(wanted, slack, limit, nearestRows, squares);
    covered = nearest.covered();
    wanted = 0;
    leaf = OPENING;
    return (int) ((1L << count) - 1);
  }

  private int notCovered(int near) {
    int fresh = 0;
    for (; near != 0; near &= near - 1) {
      int point = Integer.numberOfTrailingZeros(near);
      fresh |= squares[point] > covered ? 1 << point : 0;
    }
    return fresh;
  }

  private void visitNode(int level, int node, float limit) {
    int near = KERNELS.toBoxes(query, tree.level(level), tree.start(level, node), limit, squares);
    if (firstRow > 0) {
      int firstBox = firstRow >>> (LEAF_BITS + (level - 1) * BOX_BITS);
      near &= (int) (-1L << Math.clamp(firstBox - node * BOXES, 0, BOXES));
    }
    // From the last box down, so that a stack gives them in the order of memory.
    for (near &= tree.occupied(level, node); near != 0; ) {
      int box = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(near);
      near ^= 1 << box;
      add(squares[box], (level - 1) << LEVEL_SHIFT | (node * BOXES + box));
    }
  }

  private void add(float square, int item) {
    if (ordered) {
      waiting.add(LongHeap.entry(square, item));
    } else {
      stack[stacked++] = item;
    }
  }

  /** Returns the row of a point of the latest leaf. */
  public int row(int point) {
    return leaf == OPENING ? nearestRows[point] : leaf * LEAF + point;
  }

  /** Returns the distance to a point of the latest leaf. */
  public float square(int point) {
    return squares[point];
  }

  /** Returns that distance without its last axis. */
  public float squareButLast(int point) {
    return squares[LEAF + point];
  }
}
