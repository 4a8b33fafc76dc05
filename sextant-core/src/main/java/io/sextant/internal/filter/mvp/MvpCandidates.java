package io.sextant.internal.filter.mvp;

import io.sextant.internal.algebra.LongHeap;
import io.sextant.internal.filter.Triangles;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.metric.Violations;
import io.sextant.internal.search.CandidateBatch;
import io.sextant.internal.search.CheckedCandidates;
import io.sextant.internal.search.RejectedRows;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Walks the tree in rising order of bound. Where the nearest rows are wanted first, the leaves'
 * rows queue with the nodes, so that none is measured before its turn.
 */
final class MvpCandidates<T> implements CheckedCandidates<T> {
  private static final int NO_LEAF = -1;

  private final MvpTree<T> tree;
  private final Triangles triangles;
  private final Scorer<T> scorer;
  private final boolean reliesOnUser;
  private final RejectedRows rejected = new RejectedRows();

  /** Rows, and the complements of nodes' numbers, which sort after rows of the same bound. */
  private final LongHeap queue = new LongHeap();

  /** The query's distances to the pivots of the node that was opened last. */
  private final double[] toPivots;

  private @Nullable T query;
  private int wanted;
  private long calls;

  /** The bound of the node that was opened last. */
  private double opened;

  /**
   * That node, if it is a leaf whose rows are still to come: they cannot share its pivots' batch.
   */
  private int leaf;

  /**
   * Whether a count may take rows of that node unmeasured, which needs a pivot within the radius.
   */
  private boolean mayAccept;

  MvpCandidates(MvpTree<T> tree) {
    this.tree = tree;
    triangles = tree.triangles();
    scorer = tree.store().newScorer();
    reliesOnUser = tree.store().callsUserCode();
    toPivots = new double[tree.pivots()];
  }

  @Override
  public void start(T query, int wanted) {
    this.query = query;
    this.wanted = wanted;
    scorer.bind(query);
    leaf = NO_LEAF;
    queue.clear();
    rejected.clear();
    enqueue(~MvpTree.ROOT, 0);
  }

  @Override
  public boolean next(double cutoff, CandidateBatch batch) {
    if (leaf != NO_LEAF) {
      offerLeaf(cutoff, batch);
    } else if (queue.isEmpty() || remainingBound() > cutoff) {
      return false;
    } else if (isRowNext()) {
      while (batch.size() < Scorer.MAX_WIDTH && isRowNext()) {
        double bound = queue.leastKey();
        batch.add(LongHeap.item(queue.poll()), bound);
      }
    } else {
      opened = remainingBound();
      open(~LongHeap.item(queue.poll()), cutoff, batch);
    }
    return true;
  }

  private boolean isRowNext() {
    return !queue.isEmpty() && LongHeap.item(queue.peek()) >= 0;
  }

  private void enqueue(int item, double bound) {
    queue.add(LongHeap.entry(bound, item));
  }

  /** Offers a node's pivots, and any rows that are sure to count. */
  private void open(int node, double cutoff, CandidateBatch batch) {
    int start = tree.start(node);
    int endOfPivots = tree.endOfPivots(node);
    mayAccept = false;
    for (int row = start; row < endOfPivots; row++) {
      calls++;
      double distance = scorer.distance(row, Double.POSITIVE_INFINITY);
      refined(row, opened, distance);
      toPivots[row - start] = distance;
      batch.addMeasured(row, distance);
      mayAccept |= wanted == ONLY_COUNT && distance <= cutoff;
    }
    if (endOfPivots - start == toPivots.length) {
      checkPivots(start);
    }
    int endOfChildren = tree.endOfChildren(node);
    if (tree.firstChild(node) == endOfChildren) {
      leaf = node;
      for (int row = endOfPivots; mayAccept && row < tree.end(node); row++) {
        if (isSurelyWithin(row, cutoff)) {
          batch.addWithin(row);
        }
      }
    }
    for (int child = tree.firstChild(node); child < endOfChildren; child++) {
      offerChild(child, cutoff, batch);
    }
  }

  /** Checks the query's triangle with each pivot and the next, whose sides are all known. */
  private void checkPivots(int start) {
    for (int pivot = 1; pivot < toPivots.length; pivot++) {
      int row = start + pivot;
      check(row - 1, row, toPivots[pivot - 1], tree.toPivot(row, pivot - 1), toPivots[pivot]);
    }
  }

  private void check(int pivot, int row, double toPivot, double apart, double toRow) {
    if (triangles.isBroken(toPivot, apart, toRow)) {
      throw Violations.triangle(
          Objects.requireNonNull(query), scorer.get(pivot), scorer.get(row), toPivot, apart, toRow);
    }
  }

  private void offerChild(int child, double cutoff, CandidateBatch batch) {
    double widest = 0;
    boolean within = false;
    for (int pivot = 0; pivot < toPivots.length; pivot++) {
      double high = tree.high(child, pivot);
      double gap = triangles.gap(toPivots[pivot], tree.low(child, pivot), high);
      widest = gap > widest ? gap : widest;
      within |= mayAccept && triangles.upperBound(toPivots[pivot], high) <= cutoff;
    }
    double bound = Math.max(opened, triangles.lowerBound(widest));
    if (within) {
      for (int row = tree.start(child); row < tree.end(child); row++) {
        batch.addWithin(row);
      }
    } else if (bound <= cutoff) {
      enqueue(~child, bound);
    } else if (reliesOnUser) {
      rejected.add(tree.start(child), bound, cutoff);
    }
  }

  private void offerLeaf(double cutoff, CandidateBatch batch) {
    int end = tree.end(leaf);
    for (int row = tree.endOfPivots(leaf); row < end; row++) {
      double widest = 0;
      for (int pivot = 0; pivot < toPivots.length; pivot++) {
        double side = tree.toPivot(row, pivot);
        double gap = triangles.gap(toPivots[pivot], side, side);
        widest = gap > widest ? gap : widest;
      }
      double bound = Math.max(opened, triangles.lowerBound(widest));
      if (bound > cutoff) {
        if (reliesOnUser) {
          rejected.add(row, bound, cutoff);
        }
      } else if (wanted > 0) {
        enqueue(row, bound);
      } else if (!mayAccept || !isSurelyWithin(row, cutoff)) {
        batch.add(row, bound);
      }
    }
    leaf = NO_LEAF;
  }

  private boolean isSurelyWithin(int row, double cutoff) {
    for (int pivot = 0; pivot < toPivots.length; pivot++) {
      if (triangles.upperBound(toPivots[pivot], tree.toPivot(row, pivot)) <= cutoff) {
        return true;
      }
    }
    return false;
  }

  @Override
  public double remainingBound() {
    return leaf == NO_LEAF ? queue.leastKey() : opened;
  }

  @Override
  public boolean reliesOnUser() {
    return reliesOnUser;
  }

  @Override
  public RejectedRows rejected(double cutoff) {
    for (int place = 0; place < queue.size(); place++) {
      int item = LongHeap.item(queue.get(place));
      rejected.add(item < 0 ? tree.start(~item) : item, LongHeap.key(queue.get(place)), cutoff);
    }
    return rejected;
  }

  @Override
  public void refined(int row, double bound, double distance) {
    if (distance < bound) {
      findBrokenTriangle(row, distance);
    }
  }

  /** Throws for the pivot whose bound was false. It is one of those on the way down to the row. */
  private void findBrokenTriangle(int row, double distance) {
    Scorer<T> fromPivot = tree.store().newScorer();
    for (int node = MvpTree.ROOT; ; ) {
      for (int pivot = tree.start(node); pivot < Math.min(row, tree.endOfPivots(node)); pivot++) {
        fromPivot.bind(scorer.get(pivot));
        calls += 2;
        double toPivot = scorer.distance(pivot, Double.POSITIVE_INFINITY);
        check(pivot, row, toPivot, fromPivot.distance(row, Double.POSITIVE_INFINITY), distance);
      }
      int child = tree.firstChild(node);
      if (child == tree.endOfChildren(node) || row < tree.start(child)) {
        return;
      }
      for (node = child; row >= tree.end(node); node++) {}
    }
  }

  @Override
  public long takeCalls() {
    long made = calls;
    calls = 0;
    return made;
  }
}
