package io.sextant.internal.filter.projection;

import static io.sextant.internal.kernel.code.BlockKernels.QUERIES;
import static io.sextant.internal.kernel.code.BlockKernels.ROWS;

import io.sextant.internal.embed.Projection;
import io.sextant.internal.kernel.code.BlockKernels;
import io.sextant.internal.kernel.code.LeadingKernels;
import io.sextant.internal.metric.Points;
import io.sextant.internal.metric.ProductPoints.Directions;
import io.sextant.internal.storage.Column;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tests several queries against each block of leading codes, and lists the rows whose byte codes
 * are near too. A search for the nearest takes the blocks in a scattered order, so that its cut-off
 * falls as quickly on sorted data as on any other. {@link Directions} are taken in their order, the
 * longest first.
 */
final class LeadingSweep<T> extends Sweep<T> {
  private static final LeadingKernels KERNELS = LeadingKernels.select();

  /** The queries' codes should stay in the second-level cache. */
  private static final int MOST_QUERY_BYTES = 700_000;

  private static final int MOST_QUERIES = 512;

  /** Queries that are projected together, and so share the reading of the axes. */
  private static final int TILE = 8;

  /** Survivors are listed so many at a time, maybe too many: few repeats are easy to predict. */
  private static final int UNROLLED = 4;

  /** How often cut-offs are predicted while the blocks passed double. */
  private static final int PREDICTIONS = 8;

  private final LeadingFilter<T> filter;
  private final long blockBytes;
  private final int stride;
  private final int width;
  private final int words;
  private final double stepsPerUnit;
  private final Points.Reader<T> reader;
  private final Projection.Tile tile;
  private final LeadingCode code;
  private final ByteCode byteCode;
  private final @Nullable Directions<T> directions;
  private final int rowCount;

  // The current block.
  private final short[] leading;
  private final int[] bytes;
  private final float[] measures = new float[LeadingFilter.MEASURES];
  private final double[] lengths = new double[ROWS];
  private double shortest;
  private double longest;

  /**
   * The pairs that have passed the test, each as its slot times the rows of a block plus its row.
   */
  private final int[] survivors;

  private final int[] products;

  /** For each group of slots. */
  private final int[][] factors;

  // For each slot: its byte code, with that code's step, squared length and error.
  private final int[] queryBytes;
  private final double[] querySteps;
  private final double[] querySquares;
  private final double[] queryErrors;

  // For each slot: its leading code's error in steps, and the rows that pass the test.
  private final double[] errors;
  private final long[] near;

  /** For each slot, its reach in the current block. It is negative if that has no row for it. */
  private final double[] reaches;

  LeadingSweep(LeadingFilter<T> filter) {
    super(filter.projection(), filter.points().dimensions(), filter.rows(), slotsFor(filter));
    this.filter = filter;
    blockBytes = filter.blockBytes();
    directions = filter.points() instanceof Directions<T> sorted ? sorted : null;
    rowCount = filter.rows();
    stride = directions == null ? strideFor(blockCount) : 1;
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
    queryBytes = new int[slots() * 2 * words];
    querySteps = new double[slots()];
    querySquares = new double[slots()];
    queryErrors = new double[slots()];
    errors = new double[slots()];
    near = new long[slots()];
    reaches = new double[slots()];
    survivors = new int[slots() * ROWS + UNROLLED];
    products = new int[survivors.length];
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
    byteCode.encode(tile, place);
    byteCode.writeQuery(queryBytes, slot * 2 * words);
    querySteps[slot] = byteCode.step;
    querySquares[slot] = querySteps[slot] * querySteps[slot] * byteCode.square;
    queryErrors[slot] = byteCode.error;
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
  boolean isInRowOrder() {
    return directions == null;
  }

  @Override
  void visit(int turn, boolean ranked) {
    int block = ranked ? (int) ((long) turn * stride % blockCount) : turn;
    Column blocks = filter.columnOf(block);
    long at = filter.startOf(block);
    blocks.read(at + blockBytes - (long) measures.length * Float.BYTES, measures, measures.length);
    if (directions != null) {
      readLengths(directions, block * ROWS);
    }
    if (ranked
        && directions == null
        && turn % Math.max(1, Integer.highestOneBit(turn) / PREDICTIONS) == 0) {
      for (int i = 0; i < activeCount; i++) {
        list(active[i]).predict((double) turn / blockCount);
      }
    }
    if (setLimits()) {
      blocks.read(at, leading, leading.length);
      long occupied = occupied(block);
      readBytes(blocks, at + (long) leading.length * Short.BYTES, test() & occupied);
      measure(listSurvivors(occupied), block * ROWS);
    }
  }

  private void readLengths(Directions<T> sorted, int first) {
    shortest = 1;
    longest = 0;
    for (int row = 0; row < Math.min(ROWS, rowCount - first); row++) {
      lengths[row] = sorted.length(first + row);
      shortest = Math.min(shortest, lengths[row]);
      longest = Math.max(longest, lengths[row]);
    }
  }

  /** Returns whether any query may have a row in the block. */
  private boolean setLimits() {
    boolean any = false;
    for (int i = 0; i < activeCount; i++) {
      int slot = active[i];
      BlockMatches list = list(slot);
      double reach = directions == null ? list.reach : list.reachOfDirections(shortest, longest);
      double error = errors[slot] + measures[LeadingFilter.LEADING_ERROR];
      factors[slot / QUERIES][width * QUERIES + slot % QUERIES] =
          BlockKernels.factor(LeadingCode.limit(reach * stepsPerUnit + error));
      reaches[slot] = reach;
      any |= reach >= 0;
    }
    return any;
  }

  /** Tests the block against each active query, and returns the rows that pass for any. */
  private long test() {
    long any = 0;
    for (int i = 0, done = -1; i < activeCount; i++) {
      int slot = active[i];
      if (reaches[slot] >= 0 && slot / QUERIES != done) {
        done = slot / QUERIES;
        KERNELS.test(factors[done], leading, width, near, done * QUERIES);
      }
      any |= reaches[slot] >= 0 ? near[slot] : 0;
    }
    return any;
  }

  /** One flat list lets the processor work on several survivors at once. */
  private int listSurvivors(long occupied) {
    int count = 0;
    for (int i = 0; i < activeCount; i++) {
      int slot = active[i];
      long rows = reaches[slot] >= 0 ? near[slot] & occupied : 0;
      int end = count + Long.bitCount(rows);
      do {
        for (int each = 0; each < UNROLLED; each++, rows &= rows - 1) {
          survivors[count++] = slot * ROWS + Long.numberOfTrailingZeros(rows);
        }
      } while (rows != 0);
      count = end;
    }
    return count;
  }

  /** Reads the byte codes of some rows, with one copy for each run of them. */
  private void readBytes(Column blocks, long at, long rows) {
    while (rows != 0) {
      int first = Long.numberOfTrailingZeros(rows);
      long past = rows + Long.lowestOneBit(rows);
      int count = Long.numberOfTrailingZeros(past) - first;
      blocks.read(at + (long) first * words * Integer.BYTES, bytes, first * words, count * words);
      rows &= past;
    }
  }

  private void measure(int count, int first) {
    // The kernel takes two pairs at a time.
    survivors[count] = 0;
    KERNELS.products(queryBytes, bytes, words, survivors, count + count % 2, products);
    for (int i = 0; i < count; i++) {
      int slot = survivors[i] / ROWS;
      int row = survivors[i] % ROWS;
      double step = measures[LeadingFilter.STEPS + row];
      double square =
          querySquares[slot]
              + step
                  * (step * measures[LeadingFilter.SQUARES + row]
                      - 2 * querySteps[slot] * products[i]);
      double error = queryErrors[slot] + measures[LeadingFilter.ERRORS + row];
      if (square > (reaches[slot] + error) * (reaches[slot] + error)) {
        continue;
      }
      if (directions == null) {
        list(slot).add(first + row, square, error);
      } else {
        list(slot).addDirection(directions.row(first + row), lengths[row], square, error);
      }
    }
  }
}
