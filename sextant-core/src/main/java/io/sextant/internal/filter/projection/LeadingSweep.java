package io.sextant.internal.filter.projection;

import static io.sextant.internal.kernel.code.BlockKernels.QUERIES;
import static io.sextant.internal.kernel.code.BlockKernels.ROWS;

import io.sextant.internal.embed.Projection;
import io.sextant.internal.kernel.code.BlockKernels;
import io.sextant.internal.kernel.code.LeadingKernels;
import io.sextant.internal.metric.Points;
import io.sextant.internal.storage.Column;
import java.math.BigInteger;
import java.util.List;

/**
 * Tests several queries against each block of leading codes, and lists the rows whose byte codes
 * are near too. A search for the nearest takes the blocks in a scattered order, so that its cut-off
 * falls as quickly on sorted data as on any other.
 */
final class LeadingSweep<T> extends Sweep<T> {
  private static final LeadingKernels KERNELS = LeadingKernels.select();

  /** The queries' codes should stay in the second-level cache. */
  private static final int MOST_QUERY_BYTES = 700_000;

  private static final int MOST_QUERIES = 512;

  /** Queries that are projected together, and so share the reading of the axes. */
  private static final int TILE = 8;

  private final Column blocks;
  private final long blockBytes;
  private final int stride;
  private final int width;
  private final int words;
  private final double stepsPerUnit;
  private final Points.Reader<T> reader;
  private final Projection.Tile tile;
  private final LeadingCode code;
  private final ByteCode byteCode;

  // The current block.
  private final short[] leading;
  private final int[] bytes;
  private final float[] measures = new float[LeadingFilter.MEASURES];

  /** For each group of slots. */
  private final int[][] factors;

  /** A query's byte code, with its step, squared length and error. */
  private record QueryBytes(int[] words, double step, double square, double error) {}

  // For each slot: its byte code, its leading code's error in steps, and the rows that pass the
  // test.
  private final QueryBytes[] queryBytes;
  private final double[] errors;
  private final long[] near;

  LeadingSweep(LeadingFilter<T> filter) {
    super(filter.projection(), filter.points().dimensions(), filter.rows(), slotsFor(filter));
    blocks = filter.blocks();
    blockBytes = filter.blockBytes();
    stride = strideFor(blockCount);
    width = filter.width();
    words = ByteCode.length(filter.points().dimensions()) / Integer.BYTES;
    leading = new short[width * ROWS];
    bytes = new int[words * ROWS];
    stepsPerUnit = 1 / filter.step();
    byteCode = new ByteCode(filter.points().dimensions());
    reader = filter.points().newReader();
    tile = filter.projection().new Tile(TILE);
    code = new LeadingCode(filter.projection().axes(), filter.step());
    factors = new int[slots() / QUERIES][];
    queryBytes = new QueryBytes[slots()];
    errors = new double[slots()];
    near = new long[slots()];
  }

  private static int slotsFor(LeadingFilter<?> filter) {
    int bytes = filter.width() * Integer.BYTES + filter.points().dimensions() * Short.BYTES;
    return Math.min(MOST_QUERIES, MOST_QUERY_BYTES / bytes) & -TILE;
  }

  /** Returns a stride that reaches every block, and spreads any run of them evenly. */
  private static int strideFor(int blocks) {
    int stride = (int) (0.618 * blocks);
    while (!BigInteger.valueOf(stride).gcd(BigInteger.valueOf(blocks)).equals(BigInteger.ONE)) {
      stride++;
    }
    return stride;
  }

  @Override
  void set(List<? extends T> queries) {
    for (int first = 0; first < queries.size(); first += TILE) {
      int count = Math.min(TILE, queries.size() - first);
      for (int i = 0; i < count; i++) {
        tile.set(i, reader.readQuery(queries.get(first + i)));
      }
      tile.project(count);
      for (int i = 0; i < count; i++) {
        set(first + i, i);
      }
    }
  }

  private void set(int slot, int place) {
    if (factors[slot / QUERIES] == null) {
      factors[slot / QUERIES] = new int[(width + 1) * QUERIES];
    }
    int[] packed = queryBytes[slot] == null ? new int[2 * words] : queryBytes[slot].words;
    byteCode.encode(tile, place);
    byteCode.writeQuery(packed);
    double step = byteCode.step;
    queryBytes[slot] = new QueryBytes(packed, step, step * step * byteCode.square, byteCode.error);
    code.encode(tile, place);
    errors[slot] = code.error;
    for (int axis = 0; axis < width; axis++) {
      factors[slot / QUERIES][axis * QUERIES + slot % QUERIES] =
          BlockKernels.factor(code.factor(axis));
    }
    open(slot).setQuery(tile.length(place), 0);
  }

  @Override
  long productsPerBlock() {
    return (long) width * ROWS;
  }

  @Override
  void visit(int turn, boolean ranked) {
    int block = ranked ? (int) ((long) turn * stride % blockCount) : turn;
    long at = block * blockBytes;
    blocks.read(at + blockBytes - (long) measures.length * Float.BYTES, measures, measures.length);
    blocks.read(at, leading, leading.length);
    long occupied = occupied(block);
    setLimits();
    readBytes(at + (long) leading.length * Short.BYTES, test() & occupied);
    for (int i = 0; i < activeCount; i++) {
      long rows = near[active[i]] & occupied;
      if (rows != 0) {
        measure(active[i], block * ROWS, rows);
      }
    }
  }

  private void setLimits() {
    for (int i = 0; i < activeCount; i++) {
      int slot = active[i];
      int limit =
          LeadingCode.limit(
              list(slot).reach * stepsPerUnit
                  + errors[slot]
                  + measures[LeadingFilter.LEADING_ERROR]);
      factors[slot / QUERIES][width * QUERIES + slot % QUERIES] = BlockKernels.factor(limit);
    }
  }

  /** Tests the block against each active query, and returns the rows that pass for any. */
  private long test() {
    long any = 0;
    for (int i = 0, done = -1; i < activeCount; i++) {
      int group = active[i] / QUERIES;
      if (group != done) {
        KERNELS.test(factors[group], leading, width, near, group * QUERIES);
        done = group;
      }
      any |= near[active[i]];
    }
    return any;
  }

  /** Reads the byte codes of some rows, with one copy for each run of them. */
  private void readBytes(long at, long rows) {
    while (rows != 0) {
      int first = Long.numberOfTrailingZeros(rows);
      long past = rows + Long.lowestOneBit(rows);
      int count = Long.numberOfTrailingZeros(past) - first;
      blocks.read(at + (long) first * words * Integer.BYTES, bytes, first * words, count * words);
      rows &= past;
    }
  }

  private void measure(int slot, int first, long rows) {
    BlockMatches list = list(slot);
    QueryBytes query = queryBytes[slot];
    for (; rows != 0; rows &= rows - 1) {
      int row = Long.numberOfTrailingZeros(rows);
      int product = KERNELS.product(query.words, bytes, row * words);
      double step = measures[LeadingFilter.STEPS + row];
      double square =
          query.square
              + step * (step * measures[LeadingFilter.SQUARES + row] - 2 * query.step * product);
      double error = query.error + measures[LeadingFilter.ERRORS + row];
      if (square <= (list.reach + error) * (list.reach + error)) {
        list.add(first + row, square, error);
      }
    }
  }
}
