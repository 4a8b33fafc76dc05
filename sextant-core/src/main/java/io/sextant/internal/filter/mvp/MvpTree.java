package io.sextant.internal.filter.mvp;

import io.sextant.internal.filter.Filter;
import io.sextant.internal.filter.Triangles;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.search.Candidates;
import io.sextant.internal.storage.Column;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Numbers;
import io.sextant.internal.storage.Saver;

/**
 * The MVP-tree of Bozkaya and Özsoyoğlu (1999), laid flat. A node is a run of rows: its own pivots,
 * then its children's runs or, in a leaf, its other objects. Nodes are numbered level by level from
 * the root, which is 0, so that a node's children are a run too.
 *
 * @param pivots the pivots of a node that has as many rows
 * @param runs for each node, its first row and its end
 * @param firstChildren for each node, and one more: a node's children end where the next one's
 *     start
 * @param ranges for each node, the least and greatest distance to each of its parent's pivots
 * @param toPivots for each row, its distances to the pivots of the deepest node that holds it
 */
public record MvpTree<T>(
    Store<T> store,
    Triangles triangles,
    int pivots,
    Numbers runs,
    Numbers firstChildren,
    Column ranges,
    Column toPivots)
    implements Filter<T> {
  /** Names this filter in a file. */
  public static final String TAG = "mvp";

  static final int ROOT = 0;

  int start(int node) {
    return (int) runs.get(2L * node);
  }

  int end(int node) {
    return (int) runs.get(2L * node + 1);
  }

  int endOfPivots(int node) {
    return start(node) + Math.min(pivots, end(node) - start(node));
  }

  int firstChild(int node) {
    return (int) firstChildren.get(node);
  }

  int endOfChildren(int node) {
    return firstChild(node + 1);
  }

  double low(int node, int pivot) {
    return ranges.getDouble(2 * at(node, pivot, pivots));
  }

  double high(int node, int pivot) {
    return ranges.getDouble(2 * at(node, pivot, pivots) + Double.BYTES);
  }

  double toPivot(int row, int pivot) {
    return toPivots.getDouble(at(row, pivot, pivots));
  }

  /** Returns the position of a double in a column that has one for each pivot. */
  static long at(int line, int pivot, int pivots) {
    return ((long) line * pivots + pivot) * Double.BYTES;
  }

  @Override
  public void save(Saver out, StoreFormat<T> stores) {
    out.writePart(
        TAG,
        VERSION,
        () -> {
          triangles.save(out);
          out.writeInt(pivots);
          out.writeNumbers(runs);
          out.writeNumbers(firstChildren);
          out.writeColumn(ranges);
          out.writeColumn(toPivots);
        });
  }

  /** Reads the body of what {@link #save} wrote. */
  public static <T> Filter<T> open(Loader in, Store<T> store) {
    return new MvpTree<>(
        store,
        Triangles.open(in),
        in.readInt(1, store.size()),
        in.readNumbers(),
        in.readNumbers(),
        in.readColumn(),
        in.readColumn());
  }

  @Override
  public Candidates<T> newCandidates() {
    return new MvpCandidates<>(this);
  }

  @Override
  public long bytes() {
    return runs.bytes() + firstChildren.bytes() + ranges.bytes() + toPivots.bytes();
  }
}
