package io.sextant.internal.filter.projection;

import static io.sextant.internal.kernel.code.BlockKernels.ROWS;

import io.sextant.internal.embed.Projection;
import io.sextant.internal.filter.Filter;
import io.sextant.internal.metric.Points;
import io.sextant.internal.metric.ProductPoints.Directions;
import io.sextant.internal.metric.StoreFormat;
import io.sextant.internal.run.Workers;
import io.sextant.internal.search.Candidates;
import io.sextant.internal.storage.Column;
import io.sextant.internal.storage.Saver;
import io.sextant.run.Execution;
import java.util.Arrays;
import java.util.List;

/**
 * A scan over leading principal coordinates, for points whose axes are too weak for a tree. Every
 * query is tested against each row's {@link LeadingCode}, and measured against the {@link ByteCode}
 * of the few rows that pass. A batch shares the reads.
 *
 * @param points for an inner product, they may be {@link Directions}
 * @param step what a unit of a leading code stands for
 * @param pieces runs of {@link #PIECE} blocks. Fresh memory is slow to clear, so each is allocated
 *     by the thread that fills it. They hold, for each block of rows, their leading codes, their
 *     byte codes, the steps, squares and errors of those, and in a cache line of its own the
 *     greatest error of the leading codes
 */
record LeadingFilter<T>(
    Points<T> points, int rows, Projection projection, double step, List<Column> pieces)
    implements Filter<T> {
  /** Beyond this, byte codes whose products fit 16 bits would be too coarse. */
  static final int MOST_DIMENSIONS = 4096;

  /** The blocks of one column. */
  private static final int PIECE = 16;

  // Where the floats that end a block begin, and their number.
  static final int STEPS = 0;
  static final int SQUARES = ROWS;
  static final int ERRORS = 2 * ROWS;
  static final int LEADING_ERROR = 3 * ROWS;
  static final int MEASURES = LEADING_ERROR + 16;

  static <T> LeadingFilter<T> of(
      Points<T> points, int rows, Projection projection, double step, Workers workers) {
    List<Column> pieces = Arrays.asList(new Column[Math.ceilDiv(rows, PIECE * ROWS)]);
    LeadingFilter<T> filter = new LeadingFilter<>(points, rows, projection, step, pieces);
    workers.forEach("indexing", pieces.size(), () -> new Encoder(filter));
    return filter;
  }

  long blockBytes() {
    return (long) width() * ROWS * Short.BYTES
        + (long) ROWS * ByteCode.length(points.dimensions())
        + MEASURES * Float.BYTES;
  }

  Column columnOf(int block) {
    return pieces.get(block / PIECE);
  }

  /** Returns where a block starts in its column. */
  long startOf(int block) {
    return block % PIECE * blockBytes();
  }

  /** Returns the numbers of a leading code. */
  int width() {
    return projection.axes() + LeadingCode.EXTRA;
  }

  private static final class Encoder implements Workers.Steps {
    private final LeadingFilter<?> filter;
    private final Points.Reader<?> reader;
    private final Projection.Tile tile;
    private final LeadingCode leading;
    private final ByteCode bytes;
    private final short[] codes;
    private final int[] words;
    private final float[] measures = new float[MEASURES];

    Encoder(LeadingFilter<?> filter) {
      this.filter = filter;
      reader = filter.points.newReader();
      tile = filter.projection.new Tile(ROWS);
      leading = new LeadingCode(filter.projection.axes(), filter.step);
      bytes = new ByteCode(filter.points.dimensions());
      codes = new short[filter.width() * ROWS];
      words = new int[ByteCode.length(filter.points.dimensions()) / Integer.BYTES * ROWS];
    }

    @Override
    public void run(int from, int to) {
      int end = Math.min(to * PIECE, Math.ceilDiv(filter.rows, ROWS));
      for (int block = from * PIECE; block < end; block++) {
        if (block % PIECE == 0) {
          long size = Math.min(PIECE, end - block) * filter.blockBytes();
          filter.pieces.set(block / PIECE, Column.allocate(size));
        }
        // The last block is filled up with copies.
        for (int row = 0; row < ROWS; row++) {
          tile.set(row, reader.readRow(Math.min(block * ROWS + row, filter.rows - 1)));
        }
        tile.project(ROWS);
        measures[LEADING_ERROR] = 0;
        for (int row = 0; row < ROWS; row++) {
          encode(row);
        }
        Column column = filter.columnOf(block);
        long at = filter.startOf(block);
        column.write(at, codes, 0, codes.length);
        at += (long) codes.length * Short.BYTES;
        column.write(at, words, 0, words.length);
        column.write(at + (long) words.length * Integer.BYTES, measures, 0, MEASURES);
      }
    }

    private void encode(int row) {
      leading.encode(tile, row);
      leading.writeRow(codes, row, ROWS);
      measures[LEADING_ERROR] =
          Math.max(measures[LEADING_ERROR], Math.nextUp((float) leading.error));
      bytes.encode(tile, row);
      bytes.writeRow(words, row * (words.length / ROWS));
      measures[STEPS + row] = bytes.step;
      measures[SQUARES + row] = (float) bytes.square;
      measures[ERRORS + row] = bytes.error;
    }
  }

  /** It is quickly built again when a batch needs it, so a file gets the plain blocks. */
  @Override
  public void save(Saver out, StoreFormat<T> stores) {
    Workers workers = new Workers(Execution.defaults().withThreads(1));
    BlockFilter.of(
            points instanceof Directions<T> sorted ? sorted.unsorted() : points, rows, workers)
        .save(out, stores);
  }

  @Override
  public Candidates<T> newCandidates() {
    return new BlockCandidates<>(new LeadingSweep<>(this));
  }

  @Override
  public long bytes() {
    long order = points instanceof Directions<T> sorted ? sorted.bytes() : 0;
    return projection.bytes() + pieces.stream().mapToLong(Column::bytes).sum() + order;
  }
}
