package io.sextant.internal.filter.projection;

import io.sextant.internal.embed.CentredSample;
import io.sextant.internal.embed.Projection;
import io.sextant.internal.filter.BuiltFilter;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.filter.box.BoxTree;
import io.sextant.internal.filter.box.KdIndex;
import io.sextant.internal.filter.box.KdTree;
import io.sextant.internal.metric.Points;
import io.sextant.internal.metric.ProductPoints;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.Candidates;
import io.sextant.internal.storage.Saver;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A k-d tree in double, for a job that asks about as many queries as there are rows, in at most
 * three dimensions. It is built in a fraction of the cascade's time.
 */
public record KdFilter<T>(Store<T> store, KdIndex<T> index) implements Filter<T> {
  /** Returns whether this filter suits a store that has points, and so many queries. */
  public static boolean suits(Store<?> store, long queries) {
    Points<?> points = store.points().orElseThrow();
    int dimensions = points.dimensions();
    return !(points instanceof ProductPoints)
        && dimensions <= KdTree.UNROLLED
        && queries >= store.size() / 2
        && KdTree.fits(store.size(), dimensions);
  }

  public static <T> BuiltFilter<T> arrange(Store<T> unordered, Workers workers) {
    int[] order = IntStream.range(0, unordered.size()).toArray();
    KdTree tree = new KdTree(unordered.points().orElseThrow(), order, workers);
    Store<T> store = unordered.select(order, workers);
    KdIndex<T> index = new KdIndex<>(store.points().orElseThrow(), tree);
    return new BuiltFilter<>(order, store, new KdFilter<>(store, index), 0);
  }

  @Override
  public Candidates<T> newCandidates() {
    return index.newCandidates();
  }

  @Override
  public long bytes() {
    return KdTree.bytes(store.size(), store.points().orElseThrow().dimensions());
  }

  /** Writes a cascade over the rows as they lie, which opens with no pass over them. */
  @Override
  public void save(Saver out, StoreFormat<T> stores) {
    Points<T> points = store.points().orElseThrow();
    Projection projection = Projection.unrotated(new CentredSample(points, store.size()));
    Projection.Tile tile = projection.new Tile(1);
    Points.Reader<T> reader = points.newReader();
    float[][] heads = new float[points.dimensions()][store.size()];
    for (int row = 0; row < store.size(); row++) {
      tile.set(0, reader.readRow(row));
      for (int axis = 0; axis < heads.length; axis++) {
        heads[axis][row] = tile.coordinate(0, axis);
      }
    }
    BoxTree tree = new BoxTree(heads, IntStream.range(0, store.size()).toArray());
    Cascade cascade = new Cascade(projection, heads.length, List.of());
    new ProjectionFilter<>(points, cascade, tree, List.of()).save(out, stores);
  }
}
