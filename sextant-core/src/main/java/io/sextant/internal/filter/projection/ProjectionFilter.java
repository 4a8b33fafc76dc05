package io.sextant.internal.filter.projection;

import static io.sextant.internal.kernel.code.CodeKernels.LEAF;
import static io.sextant.internal.kernel.code.CodeKernels.LINE;

import io.sextant.internal.embed.CentredSample;
import io.sextant.internal.embed.Projection;
import io.sextant.internal.filter.BuiltFilter;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.filter.FittedFilter;
import io.sextant.internal.filter.Origins;
import io.sextant.internal.filter.box.BoxTree;
import io.sextant.internal.filter.box.TreeOrder;
import io.sextant.internal.metric.Points;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.pivot.Distances;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.Candidates;
import io.sextant.internal.storage.Column;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Ever longer codes of each point, whose distances bound the true one: boxes, then heads, then one
 * stage after another. In few dimensions it is a k-d tree with SIMD leaves.
 *
 * @param lines for each stage, a line for each row
 */
public record ProjectionFilter<T>(
    Points<T> points, Cascade cascade, BoxTree tree, List<Column> lines)
    implements FittedFilter<T> {
  /** Names this filter in a file. */
  public static final String TAG = "cascade";

  /** Builds the filter for a store that has rows and points. */
  public static <T> BuiltFilter<T> arrange(Store<T> store, Workers workers) {
    Points<T> points = store.points().orElseThrow();
    CentredSample sample = new CentredSample(points, store.size());
    return arrange(store, Cascade.fit(points, sample, workers), workers);
  }

  static <T> BuiltFilter<T> arrange(Store<T> unordered, Cascade cascade, Workers workers) {
    int rows = unordered.size();
    Points<T> points = unordered.points().orElseThrow();
    float[][] heads = new float[cascade.headLength()][rows];
    Column[] lines = new Column[cascade.stages().size()];
    workers.each(lines.length, stage -> lines[stage] = Column.allocate((long) rows * LINE));
    int tile = cascade.projection().tileSize();
    workers.forEach(
        "indexing",
        Math.ceilDiv(rows, tile),
        () -> encoder(points.newReader(), cascade, tile, heads, lines));

    int[] order = TreeOrder.of(rows, heads.length, (axis, row) -> heads[axis][row], LEAF, workers);
    // Fresh memory is cleared by the thread that asks for it, so the copies are made side by side.
    AtomicReference<Store<T>> ordered = new AtomicReference<>();
    BoxTree[] tree = new BoxTree[1];
    workers.each(
        2 + lines.length,
        job -> {
          switch (job) {
            case 0 -> ordered.set(unordered.select(order, workers));
            case 1 -> tree[0] = new BoxTree(heads, order);
            default -> lines[job - 2] = lines[job - 2].select(order, LINE, workers);
          }
        });
    Store<T> store = Objects.requireNonNull(ordered.get());
    ProjectionFilter<T> filter =
        new ProjectionFilter<>(store.points().orElseThrow(), cascade, tree[0], List.of(lines));
    return new BuiltFilter<>(order, store, filter, 0);
  }

  private static Workers.Steps encoder(
      Points.Reader<?> reader, Cascade cascade, int size, float[][] heads, Column[] lines) {
    Projection.Tile tile = cascade.projection().new Tile(size);
    ByteBuffer line = ByteBuffer.allocate(LINE).order(Column.ORDER);
    return (from, to) -> {
      for (int step = from; step < to; step++) {
        int first = step * size;
        int count = Math.min(size, heads[0].length - first);
        for (int slot = 0; slot < count; slot++) {
          tile.set(slot, reader.readRow(first + slot));
        }
        tile.project(count);
        for (int slot = 0; slot < count; slot++) {
          for (int axis = 0; axis < heads.length; axis++) {
            heads[axis][first + slot] = cascade.head(tile, slot, axis);
          }
          double error = 0;
          for (int stage = 0; stage < lines.length; stage++) {
            error = cascade.stages().get(stage).encode(tile, slot, error, line);
            lines[stage].write((long) (first + slot) * LINE, line.array(), 0, LINE);
          }
        }
      }
    };
  }

  @Override
  public Refit refit() {
    return Refit.CHEAP;
  }

  /** Coding a row again takes no distance, and far less time than finding the axes. */
  @Override
  public BuiltFilter<T> extendTo(Distances<T> distances, Origins<T> origins) {
    return TransformedFilter.around(arrange(distances.store(), cascade, distances.workers()));
  }

  /** A head that is the whole point suits any data. */
  @Override
  public double apart(int row, int other) {
    return cascade.projection().isRotated() ? tree.square(row, other) : 0;
  }

  @Override
  public void save(Saver out, StoreFormat<T> stores) {
    out.writePart(
        TAG,
        VERSION,
        () -> {
          cascade.save(out);
          tree.save(out);
          lines.forEach(out::writeColumn);
        });
  }

  /** Reads the body of what {@link #save} wrote. */
  public static <T> Filter<T> open(Loader in, Store<T> store) {
    Points<T> points = PointFilters.pointsOf(store, in);
    Cascade cascade = Cascade.open(in, points.dimensions());
    BoxTree tree = BoxTree.open(in, store.size(), cascade.headLength());
    List<Column> lines = cascade.stages().stream().map(_ -> in.readColumn()).toList();
    return TransformedFilter.around(new ProjectionFilter<>(points, cascade, tree, lines), store);
  }

  @Override
  public Candidates<T> newCandidates() {
    return new ProjectionCandidates<>(this);
  }

  @Override
  public long bytes() {
    return cascade.projection().bytes()
        + tree.bytes()
        + lines.stream().mapToLong(Column::bytes).sum();
  }
}
