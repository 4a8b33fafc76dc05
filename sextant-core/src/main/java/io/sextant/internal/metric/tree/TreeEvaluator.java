package io.sextant.internal.metric.tree;

import io.sextant.internal.kernel.align.ForestKernels;
import org.jspecify.annotations.Nullable;

/**
 * Measures a query against one tree at a time, along left or right paths. It is not thread-safe.
 */
final class TreeEvaluator {
  /** The first limit tried. It grows as needed, so large but similar trees stay quick. */
  private static final int FIRST_EDITS = 128;

  /** Smaller queries are quick without lanes, so a small job need not load the Vector API. */
  private static final int FEWEST_FOR_LANES = 16;

  private final Side left = new Side();
  private final Side right = new Side();
  private final MappingBand band = new MappingBand();
  private final ForestTable table = new ForestTable();

  /** Returns the buffer for the query. Call {@link #bind} once it is filled. */
  Tree query() {
    return left.query.tree;
  }

  /** Returns the buffer for the tree that {@link #distance} measures. */
  Tree other() {
    return left.other.tree;
  }

  void bind() {
    left.query.cut();
    right.query.cutMirrorOf(query());
    left.bindLanes();
    right.bindLanes();
  }

  /** Returns the distance, or a lower bound above {@code limit}. */
  int distance(double limit) {
    int gap = Math.abs(query().size - other().size);
    if (gap > limit) {
      return gap;
    }
    left.other.cut();
    right.other.cutMirrorOf(other());
    Side side = left.work() <= right.work() ? left : right;
    int most = (int) Math.min(limit, query().size + other().size);
    for (int edits = Math.min(most, gap + FIRST_EDITS); ; ) {
      int found = side.distance(edits);
      if (found <= edits || edits == most) {
        return Math.min(found, edits + 1);
      }
      // The distance is not above what was found, so that many edits are enough.
      edits = Math.min(Math.min(most, found), 4 * edits);
    }
  }

  /** Both trees as they are, or both mirrored. */
  private final class Side {
    final LeftPaths query = new LeftPaths();
    final LeftPaths other = new LeftPaths();
    private @Nullable ForestLanes lanes;

    void bindLanes() {
      int size = query.tree.size;
      lanes =
          size < FEWEST_FOR_LANES || size > ForestLanes.MOST_NODES
              ? null
              : ForestKernels.select()
                  .map(kernels -> new ForestLanes(kernels, query))
                  .filter(ForestLanes::fits)
                  .orElse(null);
    }

    private @Nullable ForestLanes usableLanes() {
      return other.tree.size <= ForestLanes.MOST_NODES ? lanes : null;
    }

    long work() {
      return other.work * (usableLanes() == null ? query.work : query.tree.size);
    }

    int distance(int edits) {
      if (!band.find(other.tree, query.tree, edits)) {
        return MappingBand.UNREACHED;
      }
      ForestLanes usable = usableLanes();
      return usable == null ? table.distance(other, query, band) : usable.distance(other, band);
    }
  }
}
