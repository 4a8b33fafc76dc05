package io.sextant.internal.filter.projection;

import static io.sextant.internal.kernel.code.BlockKernels.QUERIES;
import static io.sextant.internal.kernel.code.BlockKernels.ROWS;

import io.sextant.internal.kernel.code.BlockKernels;
import io.sextant.internal.storage.Column;
import java.util.Arrays;

/** Multiplies several queries with each block of codes, and lists the rows that each may match. */
final class BlockSweep {
  private static final BlockKernels KERNELS = BlockKernels.select();

  /** About the products between two chances to cancel. */
  private static final long STRIDE = 1 << 26;

  /** These bytes should stay in the second-level cache, beside the queries. */
  private static final long FETCHED_BYTES = 1 << 17;

  private static final int CACHE_LINE = 64;

  private final BlockFilter<?> filter;
  private final BlockLayout layout;
  private final Column blocks;
  private final int blocksPerFetch;
  private final short[] unpacked;
  private final float[] measures = new float[BlockLayout.MEASURES];

  private BlockMatches[] lists = {};

  // For each group of slots.
  private int[][] factors = {};
  private short[][] sums = {};

  /** The slots that take part in the current pass, in rising order. */
  private int[] active = {};

  private int activeCount;

  /** Keeps the JIT from dropping reads that only serve to fill the cache. */
  @SuppressWarnings("unused")
  private int fetched;

  BlockSweep(BlockFilter<?> filter) {
    this.filter = filter;
    layout = filter.layout();
    blocks = filter.blocks();
    blocksPerFetch = (int) Math.ceilDiv(FETCHED_BYTES, layout.wordsAt(1, 0));
    unpacked = new short[2 * layout.pairsPerRun() * ROWS];
  }

  BlockMatches list(int slot) {
    return lists[slot];
  }

  /**
   * Puts a query in a slot, at most one past those used so far, and returns its list of matches.
   */
  BlockMatches set(int slot, NarrowCode code, double length) {
    if (slot == lists.length) {
      addGroup();
    }
    int[] group = factors[slot / QUERIES];
    for (int axis = 0; axis < code.codes.length; axis++) {
      group[axis * QUERIES + slot % QUERIES] = BlockKernels.factor(code.codes[axis]);
    }
    lists[slot].setQuery(code, length);
    return lists[slot];
  }

  private void addGroup() {
    int group = factors.length;
    factors = Arrays.copyOf(factors, group + 1);
    factors[group] = new int[2 * layout.pairs() * QUERIES];
    sums = Arrays.copyOf(sums, group + 1);
    sums[group] = new short[layout.runs() * QUERIES * ROWS];
    lists = Arrays.copyOf(lists, (group + 1) * QUERIES);
    for (int slot = group * QUERIES; slot < lists.length; slot++) {
      lists[slot] = new BlockMatches(filter.projection());
    }
    active = new int[lists.length];
  }

  /**
   * Advances the query in {@code first}, and those before {@code end} that are at the same block.
   */
  void advance(int first, int end) {
    int block = lists[first].nextBlock;
    activeCount = 0;
    for (int slot = first; slot < end; slot++) {
      if (lists[slot].nextBlock == block && !lists[slot].isFull()) {
        active[activeCount++] = slot;
      }
    }
    long stride = Math.ceilDiv(STRIDE, 2L * layout.pairs() * ROWS * activeCount);
    int last = (int) Math.min(filter.blockCount(), block + stride);
    for (int fetchedTo = block; block < last && !lists[first].isFull(); block++) {
      if (block == fetchedTo) {
        fetchedTo = Math.min(last, block + blocksPerFetch);
        fetch(layout.wordsAt(block, 0), layout.wordsAt(fetchedTo, 0));
      }
      if (activeCount == 1) {
        multiplyOne(block, first);
      } else {
        multiplyGroups(block);
      }
      measure(block);
    }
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

  /** Lists each active query's near rows, and deactivates the queries whose lists are full. */
  private void measure(int block) {
    blocks.read(layout.measuresAt(block), measures, measures.length);
    long occupied = filter.occupied(block);
    int kept = 0;
    for (int turn = 0; turn < activeCount; turn++) {
      int slot = active[turn];
      BlockMatches list = lists[slot];
      short[] products = sums[slot / QUERIES];
      int from = slot % QUERIES * ROWS;
      long near = KERNELS.within(products, from, measures, list.step, list.square, list.reach);
      for (near &= occupied; near != 0; near &= near - 1) {
        int row = Long.numberOfTrailingZeros(near);
        double error = measures[2 * ROWS + row];
        double cross = 2.0 * list.step * measures[row] * BlockKernels.product(products, from, row);
        double square = measures[ROWS + row] + error * error + list.square - cross;
        list.add(block * ROWS + row, square, error);
      }
      list.nextBlock++;
      if (!list.isFull()) {
        active[kept++] = slot;
      }
    }
    activeCount = kept;
  }
}
