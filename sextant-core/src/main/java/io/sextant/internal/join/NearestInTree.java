package io.sextant.internal.join;

import io.sextant.internal.filter.box.KdNeighbourhood;
import io.sextant.internal.index.segment.AccessPath;
import io.sextant.internal.metric.Scorer;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.CandidateBatch;
import io.sextant.internal.search.Candidates;

/**
 * One thread's part in a self-join by a small k over a k-d tree, with no keys. The tree answers so
 * quickly that the general loop, and compiling it, would take longer than the search. This one
 * sorts a query's few candidates straight into its answer.
 */
final class NearestInTree<T> implements Workers.Steps {
  /** Insertion is quicker than a heap up to this many partners. */
  private static final int MOST = 32;

  private final JoinIndex<T> index;
  private final NearestSlots slots;
  private final int firstId;
  private final int endId;
  private final Scorer<T> scorer;
  private final Candidates<T> candidates;
  private final KdNeighbourhood neighbourhood;
  private final CandidateBatch batch = new CandidateBatch();
  private final int k;
  private final int[] ids;
  private final double[] distances;
  private int size;
  private long calls;

  /** Prepares to fill the slots with the partners of the ids from one up to another. */
  NearestInTree(JoinIndex<T> index, NearestSlots slots, int firstId, int endId) {
    this.index = index;
    this.slots = slots;
    this.firstId = firstId;
    this.endId = endId;
    AccessPath<T> path = index.parts.list.getFirst().path();
    scorer = path.store.newScorer();
    candidates = path.filter.newCandidates();
    candidates.settleTiesBy(path.ids());
    neighbourhood = index.newNeighbourhood();
    k = (int) index.goal.k();
    ids = new int[k];
    distances = new double[k];
  }

  static boolean serves(JoinIndex<?> index) {
    return index.isOneTree() && index.goal.k() <= MOST && index.goal.factor() == 1;
  }

  @Override
  public void run(int fromRow, int toRow) {
    for (int row = fromRow; row < toRow; row++) {
      serve(row);
    }
    index.calls.add(calls);
    calls = 0;
  }

  private void serve(int row) {
    for (int copy = 0; copy < index.copies(row); copy++) {
      int id = index.id(row, copy);
      if (id >= firstId && id < endId) {
        scorer.bindRow(row);
        if (!searchNearby(row, id)) {
          search(scorer.get(row), id);
        }
        neighbourhood.learn(cutoff());
        slots.put(id - firstId, ids, distances, size);
      }
    }
  }

  /** Returns whether the points around the row's leaf have given the whole answer. */
  private boolean searchNearby(int row, int id) {
    size = 0;
    // The nearest point is the row's own.
    for (int i = 0, count = neighbourhood.nearest(row, k + 1); i < count; i++) {
      offer(neighbourhood.row(i), id);
    }
    return neighbourhood.settles(cutoff());
  }

  private void search(T query, int id) {
    candidates.start(query, k);
    size = 0;
    batch.clear();
    while (!isSettled() && candidates.next(cutoff(), batch)) {
      for (int i = 0; i < batch.size(); i++) {
        offer(batch.row(i), id);
      }
      batch.clear();
    }
  }

  private double cutoff() {
    return size == k ? distances[k - 1] : index.goal.radius();
  }

  /** Among rows that tie at 0, the lowest ids win. */
  private boolean isSettled() {
    return size == k && distances[k - 1] == 0 && ids[k - 1] < candidates.leastIdToCome();
  }

  private void offer(int row, int itself) {
    int copies = index.copies(row);
    if (copies == 1 && index.id(row, 0) == itself) {
      return;
    }
    calls++;
    double cutoff = cutoff();
    double distance = scorer.distance(row, cutoff);
    for (int copy = 0; copy < Math.min(copies, k + 1) && distance <= cutoff; copy++) {
      if (index.id(row, copy) != itself) {
        insert(index.id(row, copy), distance);
      }
    }
  }

  private void insert(int id, double distance) {
    int rank = size;
    for (; rank > 0 && precedes(id, distance, rank - 1); rank--) {
      if (rank < k) {
        ids[rank] = ids[rank - 1];
        distances[rank] = distances[rank - 1];
      }
    }
    if (rank < k) {
      ids[rank] = id;
      distances[rank] = distance;
      size = Math.min(size + 1, k);
    }
  }

  private boolean precedes(int id, double distance, int rank) {
    return distance < distances[rank] || (distance == distances[rank] && id < ids[rank]);
  }
}
