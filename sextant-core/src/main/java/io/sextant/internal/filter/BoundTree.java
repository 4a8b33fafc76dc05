package io.sextant.internal.filter;

import io.sextant.internal.algebra.LongHeap;
import io.sextant.internal.metric.Bounds;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.CandidateBatch;
import io.sextant.internal.search.Candidates;
import io.sextant.internal.storage.Column;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A balanced k-d tree over the {@linkplain Bounds#coordinates coordinates} of a store's bounds, so
 * that a query bounds only the rows in the boxes that it reaches. The root is node 1, and the
 * children of node i are 2i and 2i + 1.
 *
 * @param boxes for each node, the least of each coordinate and then the greatest
 */
public record BoundTree<T>(Bounds<T> bounds, int rows, Column boxes) implements Filter<T> {
  public static final String TAG = "bound-tree";

  /** The fewest rows in a leaf, which has up to twice as many. Saved trees depend on it. */
  private static final int LEAF = 16;

  private static final int BATCH = 16;

  /** So many rows are measured, which may lower the cut-off, before more boxes are opened. */
  private static final int LEAST_BATCH = 4;

  public static <T> BuiltFilter<T> arrange(Store<T> unordered, long calls, Workers workers) {
    Bounds<T> bounds = unordered.bounds().orElseThrow();
    int rows = unordered.size();
    int width = bounds.dimensions();
    int[] order = IntStream.range(0, rows).toArray();
    double[][] points = new double[rows][];
    Arrays.setAll(points, bounds::coordinates);
    Column boxes = Column.allocate(position(2 * leaves(rows), width));
    double[] box = new double[2 * width];
    long[] keys = new long[rows];
    for (int node = 1; node < 2 * leaves(rows); node++) {
      workers.checkCancelled();
      int from = edge(node, 0, rows);
      int to = edge(node, 1, rows);
      Arrays.fill(box, 0, width, Double.POSITIVE_INFINITY);
      Arrays.fill(box, width, 2 * width, Double.NEGATIVE_INFINITY);
      for (int row = from; row < to; row++) {
        double[] point = points[order[row]];
        for (int axis = 0; axis < width; axis++) {
          box[axis] = Math.min(box[axis], point[axis]);
          box[width + axis] = Math.max(box[width + axis], point[axis]);
        }
      }
      boxes.write(position(node, width), box, 0, box.length);
      if (node < leaves(rows)) {
        int widest = 0;
        for (int axis = 1; axis < width; axis++) {
          widest =
              box[width + axis] - box[axis] > box[width + widest] - box[widest] ? axis : widest;
        }
        // A float keeps the order of the gaps from one row, whatever the offset or the outliers.
        double origin = points[order[(from + to) >>> 1]][widest];
        for (int row = from; row < to; row++) {
          int bits = Float.floatToRawIntBits((float) (points[order[row]][widest] - origin));
          keys[row] = (long) (bits < 0 ? bits ^ Integer.MAX_VALUE : bits) << 32 | order[row];
        }
        Arrays.sort(keys, from, to);
        for (int row = from; row < to; row++) {
          order[row] = (int) keys[row];
        }
      }
    }
    Store<T> store = unordered.select(order, workers);
    return new BuiltFilter<>(
        order, store, new BoundTree<>(store.bounds().orElseThrow(), rows, boxes), calls);
  }

  public static <T> Filter<T> open(Loader in, Store<T> store) {
    Bounds<T> bounds = store.bounds().orElseThrow(() -> in.corrupt("its objects have no bounds"));
    Column boxes = in.readColumn();
    if (bounds.dimensions() == 0
        || boxes.bytes() < position(2 * leaves(store.size()), bounds.dimensions())) {
      throw in.corrupt("its boxes do not fit its objects");
    }
    return new BoundTree<>(bounds, store.size(), boxes);
  }

  private static int leaves(int rows) {
    return Integer.highestOneBit(Math.max(1, rows / LEAF));
  }

  /** Returns a node's first row, or with a {@code side} of 1 the row after its last. */
  private static int edge(int node, int side, int rows) {
    int first = Integer.highestOneBit(node);
    return (int) (((long) (node - first + side) * rows) >> Integer.numberOfTrailingZeros(first));
  }

  private static long position(int node, int width) {
    return 2L * node * width * Double.BYTES;
  }

  @Override
  public void save(Saver out, StoreFormat<T> stores) {
    out.writePart(TAG, VERSION, () -> out.writeColumn(boxes));
  }

  @Override
  public long bytes() {
    return bounds.bytes() + boxes.bytes();
  }

  @Override
  public Candidates<T> newCandidates() {
    return new BoundTreeCandidates();
  }

  /** Takes nodes and rows from one queue, least bound first. A node's item is its complement. */
  private final class BoundTreeCandidates implements Candidates<T> {
    private final Bounds.Reader<T> reader = bounds.newReader();
    private final int width = bounds.dimensions();
    private final double[] box = new double[2 * width];
    private final double[] run = new double[Bounds.RUN];
    private final LongHeap waiting = new LongHeap();
    private double[] query = {};
    private double slack;
    private int first;
    private int last;

    @Override
    public void start(T object, int wanted) {
      reader.bind(object);
      query = reader.coordinates();
      slack = Bounds.slack(query);
      narrow(0, rows);
      waiting.clear();
      waiting.add(LongHeap.entry(0, ~1));
    }

    @Override
    public void narrow(int from, int to) {
      first = from;
      last = to;
    }

    @Override
    public boolean next(double cutoff, CandidateBatch batch) {
      while (batch.size() < BATCH && !waiting.isEmpty() && waiting.leastKey() <= cutoff) {
        int item = LongHeap.item(waiting.peek());
        if (item < 0 && batch.size() >= LEAST_BATCH) {
          break;
        }
        float bound = LongHeap.key(waiting.poll());
        if (item >= 0) {
          batch.add(item, bound);
        } else if (~item < leaves(rows)) {
          admitNode(2 * ~item, cutoff);
          admitNode(2 * ~item + 1, cutoff);
        } else {
          admitRows(~item, cutoff);
          // A long search returns now and then, so that it can be cancelled.
          return true;
        }
      }
      return batch.size() > 0;
    }

    private void admitNode(int node, double cutoff) {
      if (edge(node, 1, rows) <= first || edge(node, 0, rows) >= last) {
        return;
      }
      boxes.read(position(node, width), box, box.length);
      double gap = 0;
      for (int axis = 0; axis < width; axis++) {
        gap = Math.max(gap, Math.max(box[axis] - query[axis], query[axis] - box[width + axis]));
      }
      admit(~node, Bounds.ofGap(gap, slack), cutoff);
    }

    private void admitRows(int leaf, double cutoff) {
      int from = edge(leaf, 0, rows);
      int count = edge(leaf, 1, rows) - from;
      reader.read(from, count, cutoff, run);
      for (int i = 0; i < count; i++) {
        admit(from + i, run[i], cutoff);
      }
    }

    private void admit(int item, double bound, double cutoff) {
      if (bound <= cutoff) {
        waiting.add(LongHeap.entry(bound, item));
      }
    }

    @Override
    public double remainingBound() {
      return waiting.leastKey();
    }
  }
}
