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

  /** Enough rows to find a centre and a scale. */
  private static final int SMALL_SAMPLE = 128;

  static <T> BlockFilter<T> of(Points<T> points, int rows, Workers workers) {
    return of(points, rows, new CentredSample(points, rows, SMALL_SAMPLE), workers);
  }

  static <T> BlockFilter<T> of(Points<T> points, int rows, CentredSample sample, Workers workers) {
    BlockLayout layout = BlockLayout.of(points.dimensions());
    Column blocks = Column.allocate(layout.wordsAt(Math.ceilDiv(rows, ROWS), 0));
    BlockFilter<T> filter =
        new BlockFilter<>(points, rows, Projection.unrotated(sample), layout, blocks);
    workers.forEach("indexing", Math.ceilDiv(rows, ROWS), filter::encoder);
    return filter;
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
    Filter<T> filter = of(store.points().orElseThrow(), store.size(), distances.workers());
    return TransformedFilter.around(PointFilters.inPlace(store, filter));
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
    return new BlockCandidates<>(new BlockSweep<>(this));
  }

  @Override
  public long bytes() {
    return projection.bytes() + blocks.bytes();
  }
}
