package io.sextant.internal.filter.projection;

import static io.sextant.internal.kernel.code.BlockKernels.ROWS;

import io.sextant.internal.embed.CentredSample;
import io.sextant.internal.embed.Projection;
import io.sextant.internal.filter.BuiltFilter;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.filter.FittedFilter;
import io.sextant.internal.filter.Origins;
import io.sextant.internal.kernel.code.BlockKernels;
import io.sextant.internal.metric.Points;
import io.sextant.internal.metric.Store;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.pivot.Distances;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.Candidates;
import io.sextant.internal.storage.Column;
import io.sextant.internal.storage.Loader;
import io.sextant.internal.storage.Saver;
import java.util.stream.IntStream;

/**
 * A byte for each coordinate of each point, with the error of those bytes. Every query reads them
 * all, but a batch shares the reads. It needs no structure in the data, and is quick to build.
 *
 * @param projection only centres and scales
 */
public record BlockFilter<T>(
    Points<T> points, int rows, Projection projection, BlockLayout layout, Column blocks)
    implements FittedFilter<T> {
  /** Names this filter in a file. */
  public static final String TAG = "blocks";

  static <T> BuiltFilter<T> arrange(Store<T> store, Projection projection, Workers workers) {
    int rows = store.size();
    BlockLayout layout = BlockLayout.of(projection.axes());
    Column blocks = Column.allocate(layout.wordsAt(Math.ceilDiv(rows, ROWS), 0));
    BlockFilter<T> filter =
        new BlockFilter<>(store.points().orElseThrow(), rows, projection, layout, blocks);
    workers.forEach("indexing", filter.blockCount(), filter::encoder);
    return new BuiltFilter<>(IntStream.range(0, rows).toArray(), store, filter, 0);
  }

  int blockCount() {
    return Math.ceilDiv(rows, ROWS);
  }

  /** Returns a bit for each row that a block really has. */
  long occupied(int block) {
    return -1L >>> (ROWS - rowsIn(block));
  }

  private int rowsIn(int block) {
    return Math.min(ROWS, rows - block * ROWS);
  }

  private Workers.Steps encoder() {
    Points.Reader<T> reader = points.newReader();
    Projection.Tile tile = projection.new Tile(1);
    NarrowCode code = new NarrowCode(layout);
    short[] words = new short[layout.pairs() * ROWS];
    float[] measures = new float[BlockLayout.MEASURES];
    return (from, to) -> {
      for (int block = from; block < to; block++) {
        for (int row = 0; row < rowsIn(block); row++) {
          tile.set(0, reader.readRow(block * ROWS + row));
          code.encode(tile, 0);
          scatter(code.codes, words, BlockKernels.place(row));
          measures[row] = code.step;
          measures[ROWS + row] = code.square - code.error * code.error;
          measures[2 * ROWS + row] = code.error;
        }
        blocks.write(layout.wordsAt(block, 0), words, 0, words.length);
        blocks.write(layout.measuresAt(block), measures, 0, measures.length);
      }
    };
  }

  private static void scatter(int[] codes, short[] words, int place) {
    for (int pair = 0; pair < codes.length / 2; pair++) {
      words[pair * ROWS + place] = BlockKernels.word(codes[2 * pair], codes[2 * pair + 1]);
    }
  }

  @Override
  public Refit refit() {
    return Refit.CHEAP;
  }

  /** Only the choice of blocks is kept. A centre is quickly found, and one that fits codes best. */
  @Override
  public BuiltFilter<T> extendTo(Distances<T> distances, Origins<T> origins) {
    Store<T> store = distances.store();
    CentredSample sample =
        new CentredSample(store.points().orElseThrow(), store.size(), PointFilters.SMALL_SAMPLE);
    return TransformedFilter.around(
        arrange(store, Projection.unrotated(sample), distances.workers()));
  }

  @Override
  public void save(Saver out, StoreFormat<T> stores) {
    out.writePart(
        TAG,
        VERSION,
        () -> {
          projection.save(out);
          out.writeColumn(blocks);
        });
  }

  /** Reads the body of what {@link #save} wrote. */
  public static <T> Filter<T> open(Loader in, Store<T> store) {
    Points<T> points = PointFilters.pointsOf(store, in);
    Projection projection = Projection.open(in, points.dimensions());
    BlockLayout layout = BlockLayout.of(projection.axes());
    return TransformedFilter.around(
        new BlockFilter<>(points, store.size(), projection, layout, in.readColumn()), store);
  }

  @Override
  public Candidates<T> newCandidates() {
    return new BlockCandidates<>(this);
  }

  @Override
  public long bytes() {
    return projection.bytes() + blocks.bytes();
  }
}
