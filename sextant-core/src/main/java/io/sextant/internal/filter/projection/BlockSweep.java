package io.sextant.internal.filter.projection;

import static io.sextant.internal.kernel.code.BlockKernels.QUERIES;
import static io.sextant.internal.kernel.code.BlockKernels.ROWS;

import io.sextant.internal.embed.Projection;
import io.sextant.internal.kernel.code.BlockKernels;
import io.sextant.internal.metric.Points;
import io.sextant.internal.storage.Column;
import java.util.List;

/** Multiplies several queries with each block of codes, and lists the rows that each may match. */
final class BlockSweep<T> extends Sweep<T> {
  private static final BlockKernels KERNELS = BlockKernels.select();

  private static final int MOST_QUERIES = 128;

  /** The queries' factors should stay in the second-level cache. */
  private static final int MOST_FACTORS = 1 << 16;

  /** These bytes should stay in the second-level cache, beside the queries. */
  private static final long FETCHED_BYTES = 1 << 17;

  private static final int CACHE_LINE = 64;

  private final BlockLayout layout;
  private final Column blocks;
  private final Points.Reader<T> reader;
  private final Projection.Tile tile;
  private final NarrowCode code;
  private final int blocksPerFetch;
  private final short[] unpacked;
  private final float[] measures = new float[BlockLayout.MEASURES];

  // For each group of slots.
  private final int[][] factors;
  private final short[][] sums;

  // For each slot, its code's measures.
  private final float[] steps;
  private final float[] squares;

  /** Keeps the JIT from dropping reads that only serve to fill the cache. */
  @SuppressWarnings("unused")
  private int fetched;

  BlockSweep(BlockFilter<T> filter) {
    super(filter.projection(), filter.layout().axes(), filter.rows(), slotsFor(filter.layout()));
    layout = filter.layout();
    blocks = filter.blocks();
    reader = filter.points().newReader();
    tile = filter.projection().new Tile(1);
    code = new NarrowCode(layout);
    blocksPerFetch = (int) Math.ceilDiv(FETCHED_BYTES, layout.wordsAt(1, 0));
    unpacked = new short[2 * layout.pairsPerRun() * ROWS];
    factors = new int[slots() / QUERIES][];
    sums = new short[factors.length][];
    steps = new float[slots()];
    squares = new float[slots()];
  }

  private static int slotsFor(BlockLayout layout) {
    return Math.clamp(MOST_FACTORS / layout.axes() & -QUERIES, 2 * QUERIES, MOST_QUERIES);
  }

  @Override
  void set(List<? extends T> queries) {
    for (int slot = 0; slot < queries.size(); slot++) {
      int group = slot / QUERIES;
      if (factors[group] == null) {
        factors[group] = new int[2 * layout.pairs() * QUERIES];
        sums[group] = new short[layout.runs() * QUERIES * ROWS];
      }
      tile.set(0, reader.readQuery(queries.get(slot)));
      code.encode(tile, 0);
      for (int axis = 0; axis < code.codes.length; axis++) {
        factors[group][axis * QUERIES + slot % QUERIES] = BlockKernels.factor(code.codes[axis]);
      }
      steps[slot] = code.step;
      squares[slot] = code.square;
      open(slot).setQuery(tile.length(0), code.error);
    }
  }

  @Override
  long productsPerBlock() {
    return 2L * layout.pairs() * ROWS;
  }

  @Override
  void visit(int block, boolean ranked) {
    if (block % blocksPerFetch == 0) {
      int end = Math.min(blockCount, block + blocksPerFetch);
      fetch(layout.wordsAt(block, 0), layout.wordsAt(end, 0));
    }
    if (activeCount == 1) {
      multiplyOne(block, active[0]);
    } else {
      multiplyGroups(block);
    }
    measure(block);
  }

  /** Four streams of reads fill the cache far quicker than the kernels' one. */
  private void fetch(long from, long to) {
    int quarter = (int) ((to - from) / 4);
    int sum = 0;
    for (int i = 0; i < quarter; i += CACHE_LINE) {
      sum += blocks.touch(from + i) + blocks.touch(from + quarter + i);
      sum += blocks.touch(from + 2L * quarter + i) + blocks.touch(from + 3L * quarter + i);
    }
    fetched += sum;
  }

  private void multiplyOne(int block, int slot) {
    int group = slot / QUERIES;
    for (int pair = 0, run = 0; pair < layout.pairs(); pair += layout.pairsPerRun(), run++) {
      KERNELS.multiplyOne(
          factors[group],
          2 * pair * QUERIES + slot % QUERIES,
          blocks,
          layout.wordsAt(block, pair),
          layout.pairsFrom(pair),
          sums[group],
          (run * QUERIES + slot % QUERIES) * ROWS);
    }
  }

  private void multiplyGroups(int block) {
    for (int pair = 0, run = 0; pair < layout.pairs(); pair += layout.pairsPerRun(), run++) {
      int pairs = layout.pairsFrom(pair);
      KERNELS.unpack(blocks, layout.wordsAt(block, pair), pairs, unpacked);
      for (int turn = 0, done = -1; turn < activeCount; turn++) {
        int group = active[turn] / QUERIES;
        if (group != done) {
          int from = 2 * pair * QUERIES;
          int to = run * QUERIES * ROWS;
          KERNELS.multiplyGroup(factors[group], from, unpacked, 2 * pairs, sums[group], to);
          done = group;
        }
      }
    }
  }

  private void measure(int block) {
    blocks.read(layout.measuresAt(block), measures, measures.length);
    long occupied = occupied(block);
    for (int turn = 0; turn < activeCount; turn++) {
      int slot = active[turn];
      BlockMatches list = list(slot);
      short[] products = sums[slot / QUERIES];
      int from = slot % QUERIES * ROWS;
      long near = KERNELS.within(products, from, measures, steps[slot], squares[slot], list.reach);
      for (near &= occupied; near != 0; near &= near - 1) {
        int row = Long.numberOfTrailingZeros(near);
        double error = measures[2 * ROWS + row];
        double cross =
            2.0 * steps[slot] * measures[row] * BlockKernels.product(products, from, row);
        double square = measures[ROWS + row] + error * error + squares[slot] - cross;
        list.add(block * ROWS + row, square, error);
      }
    }
  }
}
